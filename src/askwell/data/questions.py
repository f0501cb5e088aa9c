"""Read questions about images, from tables in any form and from VQA files."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import FailFast, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.data.cache import read_cached
from askwell.data.cells import is_blank, texts_in
from askwell.data.fields import Id, Question, validate
from askwell.data.formats import detect_format
from askwell.data.report import Report
from askwell.data.rows import DATASET, QUESTION_COLUMNS, Row, from_rows, is_dataset
from askwell.data.tables import LONE_QUESTIONS, Entry, read_table
from askwell.data.text import existing_file, read_json, read_lines, read_start

if TYPE_CHECKING:
    from datasets import Dataset

_PLAIN_CHARACTERS = str.maketrans("\u2018\u2019\u201c\u201d\u201e", '\'\'"""', "\0\u200b\ufeff")
_LIST_OF_TEXTS = re.compile(r'\s*\[\s*"')
_LIST_MARK = re.compile(r"^(\(?\d{1,4}[.):]|[-*+\u2022\u2013]) ")


class _VqaQuestion(TypedDict):
    image_id: Id
    question: Question


class _VqaFile(TypedDict):
    questions: Annotated[list[_VqaQuestion], FailFast()]


_VQA_FILE = TypeAdapter(_VqaFile)


def read_questions(path: AnyPath | Dataset) -> Dataset:
    """One row for each image of a table, a dataset or a VQA file: `image_id`, `questions` and `captions`."""
    if is_dataset(path):
        report = Report(format="question-table")
        return from_rows(_group_by_image(read_table(path, report), DATASET, report), QUESTION_COLUMNS, report)
    file, found = existing_file(path), detect_format(path)
    readers: dict[str, Callable[[Path, Report], Iterator[Entry]]] = {"question-table": read_table, "vqa": _read_vqa}
    if found not in readers:
        raise InputError(f"{path}: is in the {found} format; give a table of questions or a VQA questions file")
    return read_cached(
        file, found, QUESTION_COLUMNS, lambda file, report: _group_by_image(readers[found](file, report), file, report)
    )


def read_lone_questions(path: AnyPath) -> list[str]:
    """Questions without images: the lines of a .txt file, a JSON list of texts, or a table's column of questions.

    The marks of a list, such as "1. " and "- ", are dropped.
    """
    file, report = existing_file(path), Report(format="questions")
    if file.name.lower().removesuffix(".gz").endswith(".txt"):
        entries = [Entry(f"line {number}", "", [line], []) for number, line in read_lines(file) if line.strip()]
    elif _LIST_OF_TEXTS.match(read_start(file)):
        entries = [Entry(f"item {number}", "", [text], []) for number, text in enumerate(read_json(file), 1)]
    else:
        entries = list(read_table(file, report, LONE_QUESTIONS))
    texts = (text for entry in entries for text in tidy_questions(entry.texts, path, entry.place, report))
    texts = (_LIST_MARK.sub("", text) for text in texts)
    if not (questions := [text for text in texts if any(map(str.isalnum, text))]):  # Not a rule or a code fence.
        raise InputError(f"{path}: holds no question")
    report.log(file)
    return questions


def tidy_questions(cells: list[Any], path: AnyPath, place: str, report: Report) -> list[str]:
    """The questions in one row's `cells`. A row with none is reported, and an overlong question refused."""
    if not (questions := _tidy(cells, f"{path}, {place}")):
        report.skip("row without a question", place)
    check_length(questions, f"{path}, {place}")
    return questions


def check_length(questions: list[str], source: str) -> None:
    """Refuse a question that is longer than the limit."""
    if any(len(question) > MAX_QUESTION_CHARACTERS for question in questions):
        raise InputError(f"{source}: a question is longer than the limit of {MAX_QUESTION_CHARACTERS:,} characters")


def _read_vqa(path: Path, report: Report) -> Iterator[Entry]:
    for index, item in enumerate(validate(_VQA_FILE, read_json(path), path)["questions"]):
        yield Entry(f"questions[{index}]", str(item["image_id"]), [item["question"]], [])


def _group_by_image(entries: Iterator[Entry], path: AnyPath, report: Report) -> list[Row]:
    rows: dict[str, Row] = {}
    for place, image_id, texts, captions in entries:
        if not (questions := tidy_questions(texts, path, place, report)):
            continue
        row = rows.setdefault(image_id, {"image_id": image_id, "questions": [], "captions": []})
        row["questions"] += questions
        row["captions"] += [
            caption for caption in _tidy(captions, f"{path}, {place}") if caption not in row["captions"]
        ]
    if "caption" in (header := report.columns.get("questions", [""])[0]).lower():
        report.note("no column of questions, so the captions are read as questions", header)
    return list(rows.values())


def _tidy(cells: list[Any], source: str) -> list[str]:
    """The texts that aren't empty, with straight quotes, composed accents and single spaces."""
    texts = (text for cell in cells for text in texts_in(cell, source))
    tidied = (" ".join(unicodedata.normalize("NFC", text).translate(_PLAIN_CHARACTERS).split()) for text in texts)
    return [text for text in tidied if not is_blank(text)]
