"""Join questions to the annotations and photos of their images."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from askwell.data.cache import QUESTION_COLUMNS, SCENE_COLUMNS, Row
from askwell.data.errors import InputError
from askwell.data.files import AnyPath, progress
from askwell.data.orientation import upright_scene
from askwell.data.photos import find_photos, measure_photo, image_id_of, relative_name
from askwell.data.records import Scene
from askwell.data.report import Report

if TYPE_CHECKING:
    from datasets import Dataset


class ImageIndex:
    """Finds the image that a table means by `9`, `000000000009`, `Dog.JPG`, `dog` or `photos/dog.jpg`."""

    def __init__(self, images: Iterable[tuple[str, str]]) -> None:
        """Index each image's id and file name."""
        self._positions: dict[tuple[str, str], set[int]] = defaultdict(set)
        for position, (image_id, file_name) in enumerate(images):
            self._positions["id", image_id].add(position)
            self._positions["number", _number(image_id)].add(position)
            for key in _name_keys(file_name) if file_name else ():
                self._positions[key].add(position)

    def find(self, name: str) -> int | None:
        """The position of the image that fits `name` most exactly. It is an error if several fit equally."""
        for key in (("id", name), *_name_keys(name), ("number", _number(image_id_of(name)))):
            if positions := self._positions.get(key):
                if len(positions) > 1:
                    raise InputError(f"{name!r} could mean {len(positions)} images; give its path and extension")
                return min(positions)
        return None


def _name_keys(name: str) -> list[tuple[str, str]]:
    path = unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
    return [("path", path), ("file", path.rpartition("/")[2].casefold()), ("stem", image_id_of(path).casefold())]


def _number(name: str) -> str:
    """A whole number without the leading zeros or the `.0` that a spreadsheet adds or drops. Other names stay."""
    return number[1] if (number := re.fullmatch(r"0*([0-9]+)(?:\.0+)?", name)) else name


def join_scenes(questions: Dataset, annotations: Dataset | None = None, photos: AnyPath | None = None) -> Dataset:
    """Give each row of `questions` the columns of its scene, from `annotations` or else from its photo in `photos`.

    A row takes the id of the image that it matched, and rows that match one image become one. Rows that match none
    are left out and reported. With neither source, as when features stand in for photos, every scene is empty.
    """
    from datasets import Dataset

    sources, report = _Sources(annotations, photos), Report(format="questions")
    joined: dict[str, Row] = {}
    for row in progress(questions.to_list(), "Joining questions to images"):
        if scene := sources.scene(row["image_id"], report):
            merged = joined.setdefault(scene["image_id"], scene | {"questions": [], "captions": []})
            merged["questions"] += row["questions"]
            merged["captions"] += row["captions"]
    if not joined:
        raise InputError("; ".join(["no row of the questions has annotations or a photo", *report.lines()]))
    report.log(f"questions on {len(questions):,} images")
    return Dataset(pa.Table.from_pylist(list(joined.values()), pa.schema(SCENE_COLUMNS | QUESTION_COLUMNS)))


class _Sources:
    """The annotated scenes and the photos that questions may refer to."""

    def __init__(self, annotations: Dataset | None, photos: AnyPath | None) -> None:
        self.absent = annotations is None and photos is None
        self.scenes = [] if annotations is None else annotations.select_columns(list(SCENE_COLUMNS)).to_list()
        self.root = Path(photos or "").expanduser()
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
        return upright_scene(Scene.from_row(annotated), width, height, orientation).to_row()
