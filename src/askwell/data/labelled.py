"""Read a table of questions that are labelled as having some attribute, or not."""

import reprlib

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.questions import tidy_questions
from askwell.data.report import Report
from askwell.data.tables import LABELLED, read_table
from askwell.data.text import existing_file

_LABELS = {"1": 1, "yes": 1, "true": 1, "0": 0, "no": 0, "false": 0}


def read_labelled(path: AnyPath, report: Report) -> list[tuple[str, int]]:
    """Each question with its label, 1 or 0. What is skipped goes to `report`."""
    labelled = []
    for place, label, texts, _ in read_table(existing_file(path), report, LABELLED):
        if label.lower() not in _LABELS:
            raise InputError(f"{path}, {place}: the label must be 1 or 0, not {reprlib.repr(label)}")
        labelled += [(question, _LABELS[label.lower()]) for question in tidy_questions(texts, path, place, report)]
    return labelled
