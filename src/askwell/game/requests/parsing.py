"""From a request's tagged words to what it says of the object, of its landmark, and of what the object is not."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from askwell.models.pretrained.requests.parser import DIRECTIONS, ORDINALS, RELATIONS, TaggedWord

PARSER = "request_parser"
"""The role of a `RequestParserModel` in a checkpoint."""
_SEEN_TOGETHER = ("has", "on")
"""With these relations the landmark shows in the object's own box, as in "the man with a bat"."""
_NO_NAME = "object"


@dataclass(frozen=True)
class Description:
    """What is said of one object. Whatever isn't said is empty.

    Attributes:
        look: The words about its colour, clothes, pose and the like.
        use: What it is for.
        phrase: Its name and look in the speaker's order, for an image-text model.
        ordinal: 0 for the first object in its direction, 1 for the second, 2 for the third.
    """

    name: str = ""
    look: str = ""
    use: str = ""
    phrase: str = ""
    directions: tuple[str, ...] = ()
    ordinal: int = 0
    relation: str = ""
    landmark: "Description | None" = None

    def __bool__(self) -> bool:
        return bool(self.name or self.look or self.use or self.directions or self.landmark)


@dataclass(frozen=True)
class Request:
    """The thing that is `meant`, and one that is `excluded`. It is false if it describes neither."""

    meant: Description = Description()
    excluded: Description = Description()

    def __bool__(self) -> bool:
        return bool(self.meant or self.excluded)


def request_of(words: Sequence[TaggedWord]) -> Request:
    """One side lends the other its name in "the horse, not the white one" and "not the red car, the other one"."""
    own, denied = ([word for word in words if not word.role or word.excluded == side] for side in (False, True))
    meant, excluded = _described(own), _described(denied)
    if excluded and not excluded.name:
        excluded = _described(denied, meant.name)
    elif not meant.name and any(word.role in ("other", "one") for word in own) and excluded.name:
        is_one_of_its_kind = excluded != Description(excluded.name, phrase=excluded.name)
        if is_one_of_its_kind or any(word.role == "other" for word in own):
            meant = _described(own, excluded.name)
    return Request(meant, excluded)


def _described(words: Sequence[TaggedWord], lent_name: str = "") -> Description:
    own, other = ([word for word in words if not word.role or word.of_landmark == side] for side in (False, True))
    described, landmark = _plain(own, lent_name), _plain(other)
    if not landmark:
        return described
    relation = next((word for word in own if word.role in RELATIONS), TaggedWord("", "held"))
    if relation.role in _SEEN_TOGETHER and landmark.phrase:
        described = replace(described, phrase=f"{described.phrase or _NO_NAME} {relation.text} {landmark.phrase}")
    return replace(described, relation=relation.role, landmark=landmark)


def _plain(words: Sequence[TaggedWord], lent_name: str = "") -> Description:
    """A description without a landmark. Of several names the first counts."""
    runs = [(role, _joined(run)) for role, run in groupby(words, lambda word: word.role)]
    said = next((text for role, text in runs if role == "name"), "")
    name, look, use = said or lent_name, *(" ".join(text for role, text in runs if role == r) for r in ("look", "use"))
    head = next((at for at, (role, _) in enumerate(runs) if role == ("name" if said else "one")), len(runs))
    before, after = ([text for role, text in part if role == "look"] for part in (runs[:head], runs[head:]))
    phrase = " ".join([*before, name or _NO_NAME, *after]) if name or look else ""
    roles = [role for role, _ in runs]
    directions = tuple(dict.fromkeys(role for role in roles if role in DIRECTIONS))
    ordinal = next((ORDINALS.index(role) + 1 for role in roles if role in ORDINALS), 0)
    return Description(name, look, use, phrase, directions, ordinal)


def _joined(words: Iterable[TaggedWord]) -> str:
    return re.sub(r" ([-']) ", r"\1", " ".join(word.text for word in words))
