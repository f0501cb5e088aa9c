"""Read YOLO data sets: class names, photos, and a text file of boxes for each photo."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.data.boxes import AnnotatedImage, scene_rows
from askwell.data.cache import content_stamp, read_cached, stamp
from askwell.data.photos import list_files, list_photos, measure_photo, name_photos, relative_name
from askwell.data.report import Report
from askwell.data.rows import SCENE_COLUMNS, Row
from askwell.data.splits import named_split, splits_by_folder
from askwell.data.text import existing_file
from askwell.data.yolo.description import Description, find_description, read_description
from askwell.data.yolo.label_files import LabelFiles
from askwell.data.yolo.label_lines import read_labels
from askwell.data.yolo.splits import find_splits

if TYPE_CHECKING:
    from datasets import Dataset


def read_yolo(path: AnyPath, split: str | None = None) -> Dataset:
    """One row for each photo of a YOLO folder, or of its data.yaml or names file, in the form of `Scene.to_row`.

    `split` names one of its splits. By default all are read.
    """
    given = user_path(path).resolve()
    files = list_files(given) if given.is_dir() else []
    if not (file := find_description(given, files) if given.is_dir() else existing_file(path)):
        raise InputError(f"{path}: a YOLO data set needs its class names, in a data.yaml or one a line in classes.txt")
    description = read_description(file, given if given.is_dir() else given.parent)
    root, splits = description.root, find_splits(description)
    everything = [photo for found in splits.values() for photo in found or ()] if splits else list_photos(root)
    photos, layout = name_photos(everything, root), Report(format="yolo")
    for name in (name for name, found in splits.items() if found is None):
        layout.skip(f"split whose photos aren't where {file.name} says", name)
    labels = LabelFiles(everything, root)
    labels.describe(set(everything), files, layout)

    splits_of: dict[Path, list[str]] = defaultdict(list)
    for name, found in (splits or splits_by_folder(everything, root)).items():
        for photo in set(found or ()):
            splits_of[photo].append(name)
    stamps = [description, layout, [(name, splits_of[photo]) for name, photo in photos.items()]]
    stamps += [stamp(photo) for photo in photos.values() if photo.exists()]
    stamps += [content_stamp(labels.of[photo]) for photo in photos.values() if photo in labels.of]
    parse = partial(_parse, photos, labels.of, splits_of, description, layout)
    return named_split(read_cached(given, "yolo", SCENE_COLUMNS, parse, stamps), split, path)


def _parse(
    photos: Mapping[str, Path],
    labels: Mapping[Path, Path],
    splits_of: Mapping[Path, list[str]],
    description: Description,
    layout: Report,
    path: Path,
    report: Report,
) -> Iterator[Row]:
    def images() -> Iterator[AnnotatedImage]:
        for image_id, photo in photos.items():
            try:
                width, height, _ = measure_photo(photo)
            except InputError as error:
                report.skip("photo that can't be read", str(error))
                continue
            name = relative_name(photo, description.root)
            annotations = read_labels(labels[photo], description, width, height) if photo in labels else []
            yield AnnotatedImage(image_id, name, width, height, name, annotations, splits_of[photo])

    report.skipped, report.noted = layout.skipped, layout.noted
    return scene_rows(images(), path, report)
