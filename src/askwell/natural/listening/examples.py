"""The model-written examples from which the classifiers learn, and their split."""

import re
from pathlib import Path
from random import Random

from askwell.training.text_classifier import LabelledText

_FOLDER = Path(__file__).with_name("written")
_TEST_SHARE = 0.1


def labelled_lines(name: str) -> list[LabelledText]:
    """The lines of each file in the folder `name`. A file's name is the label of its lines."""
    return [
        LabelledText(line, path.stem, group=" ".join(re.findall(r"\w+", line.casefold().replace("'", ""))) or line)
        for path in sorted((_FOLDER / name).glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def told_pairs() -> list[LabelledText]:
    """Pairs of a question and an earlier text.

    In the file, a line that starts with `-` has questions that the text above it answers or rules out, and one that
    starts with `+` has questions that are still open.
    """
    pairs, text = [], ""
    for line in (_FOLDER / "told.txt").read_text(encoding="utf-8").splitlines():
        if label := {"- ": "told", "+ ": "open"}.get(line[:2]):
            pairs += [LabelledText(text, label, f"{each.strip()}?", text) for each in line[2:].split("?")[:-1]]
        else:
            text = line
    return pairs


def is_test(example: LabelledText) -> bool:
    """Whether an example is kept for the final measurement, and so from both training and validation."""
    return Random(f"test {example.group}").random() < _TEST_SHARE
