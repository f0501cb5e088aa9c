"""How many of people's free-text replies to yes/no questions are read, beside the fixed spellings that files may hold.

python benchmarks/replies.py data/dialogue/visdial.jsonl.gz [--split test]
"""

import argparse
import gzip
import json
import re
from collections import Counter

from askwell.core.errors import InputError
from askwell.core.records import FORMAT_VERSION
from askwell.data.answers import parse_answer
from askwell.data.replies import read_reply

YES_OR_NO = re.compile(r"(?!.* or )(is|are|does|do) (it|he|she|they|the|this)\b")


def is_spelling(text: str) -> bool:
    """Whether the text is one of the fixed spellings."""
    try:
        return bool(parse_answer(text))
    except InputError:
        return False


def main() -> None:
    """Print the shares as JSON."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dialogues")
    parser.add_argument("--split", default="test")
    settings = parser.parse_args()
    with gzip.open(settings.dialogues) as file:
        turns = [turn for row in map(json.loads, file) if row["split"] == settings.split for turn in row["dialog"]]
    texts = [turn["answer"] for turn in turns if YES_OR_NO.match(turn["question"])]
    counts = Counter(reply.answer for reply in map(read_reply, texts))
    counts |= {
        "with_hint": sum(bool(read_reply(text).hint) for text in texts),
        "fixed_spelling": sum(map(is_spelling, texts)),
    }
    shares = {name: round(count / len(texts), 3) for name, count in counts.items()}
    print(
        json.dumps({"split": settings.split, "replies": len(texts), "shares": shares, "format_version": FORMAT_VERSION})
    )


if __name__ == "__main__":
    main()
