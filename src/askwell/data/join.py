"""Join questions to the annotations and photos of their images."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pyarrow as pa

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress, user_path
from askwell.core.records import Scene
from askwell.data.image_index import ImageIndex
from askwell.data.orientation import upright_scene
from askwell.data.photos import find_photos, measure_photo, relative_name
from askwell.data.questions import read_questions
from askwell.data.report import Report
from askwell.data.rows import QUESTION_COLUMNS, SCENE_COLUMNS, Row, as_dataset, has_columns

if TYPE_CHECKING:
    from datasets import Dataset


def join_scenes(questions: Dataset, annotations: Dataset | None = None, photos: AnyPath | None = None) -> Dataset:
    """Give each row of `questions` the columns of its scene, from `annotations` or else from its photo in `photos`.

    A row takes the id of the image that it matched, and rows that match one image become one. Rows that match none
    are left out and reported. With neither source, as when features stand in for photos, every scene is empty.
    """
    questions = questions if has_columns(questions, QUESTION_COLUMNS) else read_questions(questions)
    sources, report = _Sources(annotations, photos), Report(format="questions")
    joined: dict[str, Row] = {}
    for row in progress(questions.to_list(), "Joining questions to images"):
        if scene := sources.scene(row["image_id"], report):
            if scene["image_id"] in joined:
                report.note("another name for an image of an earlier row, merged with it", row["image_id"])
            merged = joined.setdefault(scene["image_id"], scene | {"questions": [], "captions": []})
            merged["questions"] += row["questions"]
            merged["captions"] += row["captions"]
    if not joined:
        raise InputError("; ".join(["no row of the questions has annotations or a photo", *report.lines()]))
    report.log(f"questions on {len(questions):,} images")
    return as_dataset(pa.Table.from_pylist(list(joined.values()), pa.schema(SCENE_COLUMNS | QUESTION_COLUMNS)), report)


class _Sources:
    """The annotated scenes and the photos that questions may refer to."""

    def __init__(self, annotations: Dataset | None, photos: AnyPath | None) -> None:
        self.absent = annotations is None and photos is None
        self.scenes = [] if annotations is None else annotations.select_columns(list(SCENE_COLUMNS)).to_list()
        self.root = user_path(photos or "")
        self.photos = [] if photos is None else list(find_photos(photos).items())
        self.scene_index = ImageIndex((scene["image_id"], scene["file_name"]) for scene in self.scenes)
        self.photo_index = ImageIndex((name, relative_name(path, self.root)) for name, path in self.photos)

    def scene(self, name: str, report: Report) -> Row | None:
        """The row of the scene that `name` means, or None, with the reason in `report`."""
        if self.absent:
            return Scene(1, 1, image_id=name).to_row()
        position = self.scene_index.find(name)
        annotated = None if position is None else self.scenes[position]
        position = self.photo_index.find((annotated["file_name"] or annotated["image_id"]) if annotated else name)
        if position is None:
            if annotated is None:
                report.skip("row with neither annotations nor a photo", name)
            return annotated
        image_id, path = self.photos[position]
        try:
            width, height, orientation = measure_photo(path)
        except InputError as error:
            report.skip("photo that can't be read", str(error))
            return annotated
        if annotated is None:
            return Scene(width, height, (), image_id, relative_name(path, self.root)).to_row()
        return upright_scene(Scene.from_row(annotated), width, height, orientation, report, name).to_row()
