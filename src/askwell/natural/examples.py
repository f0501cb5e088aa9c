"""Images with the questions that people asked about them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.records import Scene
from askwell.data.image_index import ImageIndex
from askwell.data.join import join_scenes
from askwell.data.questions import read_questions
from askwell.data.report import Report
from askwell.data.scenes import read_scenes

Value = TypeVar("Value")


class Example(NamedTuple):
    """An image, and what people wrote about it."""

    scene: Scene
    questions: list[str]
    captions: list[str]


def load_examples(
    questions: AnyPath,
    annotations: AnyPath | None = None,
    detections: Mapping[str, Scene] | None = None,
    features: Mapping[str, np.ndarray] | None = None,
    photos: AnyPath | None = None,
) -> list[Example]:
    """Join a file of questions to its images. Detected objects, where there are any, replace annotated ones.

    A row is left out, and counted in the log, if it lacks annotations or, when none are given, is in neither cache.
    With no source at all, every scene is empty.
    """
    rows = join_scenes(read_questions(questions), read_scenes(annotations) if annotations else None, photos).to_list()
    scenes = [Scene.from_row(row) for row in rows]
    needs_cache = annotations is None and (detections is not None or features is not None)
    examples, report = [], Report(format="questions")
    for row, scene, detected, vector in zip(
        rows, scenes, _looked_up(scenes, detections), _looked_up(scenes, features), strict=True
    ):
        if needs_cache and detected is None and vector is None:
            report.skip("row with neither detections nor features", scene.image_id)
        else:
            seen = replace(detected or scene, image_id=scene.image_id, features=vector)
            examples.append(Example(seen, row["questions"], row["captions"]))
    if not examples:
        raise InputError(f"{questions}: none of its {len(rows):,} images is among the detections or the features")
    report.log(str(questions))
    return examples


def _looked_up(scenes: Iterable[Scene], cache: Mapping[str, Value] | None) -> list[Value | None]:
    if not cache:
        return [None for _ in scenes]
    values, index = list(cache.values()), ImageIndex((name, name) for name in cache)
    places = (index.find(scene.file_name or scene.image_id) for scene in scenes)
    return [None if place is None else values[place] for place in places]
