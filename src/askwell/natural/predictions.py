"""Predictions files: one line of `{"image_id": ..., "question": ...}` for each image."""

import json
from collections.abc import Mapping

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path
from askwell.core.records import FORMAT_VERSION
from askwell.data.fields import Id, Question
from askwell.data.lines import read_records


class _Prediction(TypedDict):
    image_id: Id
    question: Question


_PREDICTION = TypeAdapter(_Prediction)


def read_predictions(path: AnyPath) -> dict[str, str]:
    """Each image's question by image id."""
    predictions: dict[str, str] = {}
    for place, record in read_records(path, _PREDICTION):
        image_id = str(record["image_id"])
        if image_id in predictions:
            raise InputError(f"{place}: a second question for image {image_id}; give one for each image")
        predictions[image_id] = record["question"]
    if not predictions:
        raise InputError(f"{path}: holds no predictions")
    return predictions


def write_predictions(predictions: Mapping[str, str], path: AnyPath) -> None:
    """The inverse of `read_predictions`."""
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8") as file:
        for image_id, question in predictions.items():
            print(json.dumps({"image_id": image_id, "question": question, "format_version": FORMAT_VERSION}), file=file)
