"""The name in an object's label."""

import re

_ARTICLE = re.compile(r"^(?:an?|the) (?=\w)")


def plain(label: str) -> str:
    """A label as models read it: `Teddy_Bear` and `a teddy bear.` are both `teddy bear`."""
    words = " ".join(label.lower().replace("_", " ").split())
    return _ARTICLE.sub("", words.rstrip(". ")) or words
