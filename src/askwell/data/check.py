"""Say what the readers understand of a file or folder."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.compute as pc

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress, user_path
from askwell.data.coco import read_coco
from askwell.data.formats import detect_format
from askwell.data.games import read_games
from askwell.data.labelled import read_labelled
from askwell.data.photos import find_photos, list_files, load_with_orientation
from askwell.data.questions import read_questions
from askwell.data.report import Report, unreported
from askwell.data.rows import report_of
from askwell.data.scenes import categories_of
from askwell.data.tables import LABELLED, QUESTIONS, has_layout
from askwell.data.text import read_lines
from askwell.data.voc import read_voc
from askwell.data.yolo import read_yolo

if TYPE_CHECKING:
    from datasets import Dataset

_DATA_SUFFIXES = (".json", ".jsonl", ".gz", ".csv", ".tsv", ".parquet", ".xml", ".txt")
_READERS = {
    "guesswhat": read_games,
    "coco": read_coco,
    "yolo": read_yolo,
    "voc": read_voc,
    "vqa": read_questions,
    "question-table": read_questions,
}


def check_data(path: AnyPath) -> tuple[dict[str, Any], Report]:
    """Read all of `path`. Return its counts, `records` first, and the report of what was skipped or repaired."""
    file, found = user_path(path), detect_format(path)
    if found == "photos":
        return _check_photos(file)
    if found == "question-table" and not has_layout(file, QUESTIONS):
        if has_layout(file, LABELLED):
            return _check_labelled(file)
        if file.suffix == ".txt":
            return {"records": sum(not line.isspace() for _, line in read_lines(file))}, Report(format="question-list")
    with unreported():  # The report is the result here, not a warning.
        dataset = _READERS[found](path)
    report = report_of(dataset)
    splits = {"splits": {name: len(rows) for name, rows in report.splits.items()}} if report.splits else {}
    return {"records": len(dataset), **splits, **_counts(dataset), "first": dataset[0]}, report


def _counts(dataset: Dataset) -> dict[str, Any]:
    table, counts = dataset.data.table, dict[str, Any]()
    if "objects" in table.column_names:
        counts["objects"] = len(pc.list_flatten(pc.struct_field(table["objects"], "label")))
        counts["categories"] = len(categories_of(dataset))
    for column in ("questions", "captions"):
        if column in table.column_names:
            counts[column] = len(pc.list_flatten(table[column]))
    if "status" in table.column_names:
        counts["images"] = pc.count_distinct(table["image_id"]).as_py()
        counts["answers"] = _tally(pc.list_flatten(table["answers"]))
        counts["status"] = _tally(table["status"])
    return counts


def _tally(column: Any) -> dict[str, int]:
    return dict(sorted((item["values"], item["counts"]) for item in pc.value_counts(column).to_pylist()))


def _check_labelled(path: Path) -> tuple[dict[str, Any], Report]:
    report = Report(format="labelled-questions")
    if not (labels := [label for _, label in read_labelled(path, report)]):
        raise InputError("; ".join([f"{path}: holds no labelled question", *report.lines()]))
    return {"records": len(labels), "labels": {"1": labels.count(1), "0": labels.count(0)}}, report


def _check_photos(path: Path) -> tuple[dict[str, Any], Report]:
    report, readable = Report(format="photos"), 0
    for photo in progress(list(find_photos(path).values()) if path.is_dir() else [path], "Checking photos"):
        try:
            _, orientation = load_with_orientation(photo)
        except InputError as error:
            if photo == path:
                raise
            report.skip("photo that can't be read", str(error))
            continue
        readable += 1
        if orientation != 1:
            report.note("photo turned upright by its EXIF tag", str(photo))
    for file in list_files(path) if path.is_dir() else ():
        if file.suffix.lower() in _DATA_SUFFIXES:
            report.note("file that may hold annotations or questions; check it by its own path", str(file))
    if not readable:
        raise InputError("; ".join([f"{path}: holds no usable photos", *report.lines()]))
    return {"records": readable}, report
