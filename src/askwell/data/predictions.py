"""Predictions: one question for each image. askwell writes lines of `{"image_id": ..., "question": ...}`."""

import json
from collections.abc import Mapping

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path
from askwell.core.records import FORMAT_VERSION
from askwell.data.cells import texts_in
from askwell.data.questions import check_length
from askwell.data.report import Report
from askwell.data.tables import PREDICTIONS, is_parquet, read_table
from askwell.data.text import existing_file, read_start


def read_predictions(path: AnyPath) -> dict[str, str]:
    """Each image's question by image id, from any form of table. An empty question is kept, and scores 0."""
    file, report = existing_file(path), Report(format="predictions")
    predictions: dict[str, str] = {}
    for place, image_id, cells, _ in (
        read_table(file, report, PREDICTIONS) if is_parquet(file) or read_start(file) else ()
    ):
        source = f"{path}, {place}"
        if not (questions := [text for cell in cells for text in texts_in(cell, source, separated=False)]):
            raise InputError(f"{source}: question is missing")
        if len(questions) > 1 or image_id in predictions:
            raise InputError(f"{source}: a second question for image {image_id}; give one for each image")
        check_length(questions, source)
        predictions[image_id] = questions[0]
    if not predictions:
        raise InputError(f"{path}: holds no predictions")
    report.log(file)
    return predictions


def write_predictions(predictions: Mapping[str, str], path: AnyPath) -> None:
    """The inverse of `read_predictions`."""
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8") as file:
        for image_id, question in predictions.items():
            print(json.dumps({"image_id": image_id, "question": question, "format_version": FORMAT_VERSION}), file=file)
