"""Read YOLO data sets: a data.yaml, photos under images/, and a text file of boxes for each under labels/."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.data.boxes import Annotation, check_object_count, fit_objects
from askwell.data.cache import SCENE_COLUMNS, Row, content_stamp, read_cached, stamp
from askwell.data.photos import list_photos, measure_photo, name_photos, relative_name
from askwell.data.report import Report
from askwell.data.text import existing_file, read_lines

if TYPE_CHECKING:
    from datasets import Dataset

_CONFIG_NAMES = ("data.yaml", "data.yml", "dataset.yaml", "dataset.yml")
_SPLITS = ("train", "val", "valid", "test")
_LARGEST_FRACTION = 2
"""A coordinate above this is not a box past the edge: it is in pixels."""


@dataclass(frozen=True)
class _Classes:
    names: dict[int, str]
    have_keypoints: bool


def read_yolo(path: AnyPath, split: str | None = None) -> Dataset:
    """One row for each photo of a YOLO folder or its data.yaml, in the form of `Scene.to_row`.

    `split` names one of the splits in data.yaml. By default all are read.
    """
    given = user_path(path)
    config_file = existing_file((find_config(given) or given / "data.yaml") if given.is_dir() else given)
    config, root = _read_config(config_file), config_file.resolve().parent
    splits = {name: _split_photos(config, name, config_file) for name in _SPLITS if config.get(name)}
    if split is not None and split not in splits:
        raise InputError(f"{config_file}: has no split {split!r}; it has {', '.join(splits) or 'none'}")
    everything = [photo for found in splits.values() for photo in found or ()] if splits else list_photos(root)
    chosen = set(everything if split is None else splits[split] or ())
    photos = {name: photo for name, photo in name_photos(everything, root).items() if photo in chosen}
    absent = [name for name, found in splits.items() if found is None and split in (None, name)]
    folders = {_label_file(photo).parent for photo in chosen}
    labels = sorted(label for folder in folders for label in folder.glob("*.txt") if label.is_file())
    orphans = sorted(set(labels) - set(map(_label_file, everything)))
    parse = partial(_parse, photos, _classes(config, config_file), absent, orphans)
    stamps = [list(photos), absent, *(stamp(each) for each in photos.values() if each.exists())]
    return read_cached(config_file, "yolo", SCENE_COLUMNS, parse, [*stamps, *map(content_stamp, labels)], split)


def find_config(folder: Path) -> Path | None:
    """The folder's data.yaml, if it is a YOLO data set."""
    return next((folder / name for name in _CONFIG_NAMES if (folder / name).is_file()), None)


def _read_config(path: Path) -> dict[str, Any]:
    text = "".join(line for _, line in read_lines(path))
    try:
        config = yaml.load(text, yaml.BaseLoader)  # Every value stays text: a class may be called "no" or "007".
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict) or "names" not in config:
        raise InputError(f"{path}: is not a YOLO data.yaml: names is missing")
    return {key: value for key, value in config.items() if value not in ("null", "~")}


def _classes(config: Mapping[str, Any], path: Path) -> _Classes:
    names = config.get("names")
    numbered = {str(index): name for index, name in enumerate(names)} if isinstance(names, list) else names
    if not isinstance(numbered, dict) or not all(
        key.isdecimal() and isinstance(name, str) and name.strip() for key, name in numbered.items()
    ):
        raise InputError(f"{path}: names should be a list of class names, or a mapping from numbers to names")
    return _Classes({int(key): name.strip() for key, name in numbered.items()}, "kpt_shape" in config)


def _split_photos(config: Mapping[str, Any], split: str, path: Path) -> list[Path] | None:
    """The photos in a split's folders, or in its text files of paths. None if one of these isn't there."""
    entries = config[split] if isinstance(config[split], list) else [config[split]]
    if not all(isinstance(entry, str) for entry in (*entries, config.get("path", ""))):
        raise InputError(f"{path}: path and {split} should be paths")
    photos = []
    for entry in entries:
        source = _locate(entry, config.get("path", ""), path.resolve().parent)
        if source is None:
            return None
        if source.is_dir():
            photos += list_photos(source)
        else:
            photos += [source.parent / line.strip() for _, line in read_lines(source) if line.strip()]
    return photos


def _locate(entry: str, base: str, folder: Path) -> Path | None:
    """Exports often keep a `path` from the machine that made them, or a `../` that leads out of the data set."""
    entry, base = entry.replace("\\", "/"), base.replace("\\", "/")
    candidates = (folder / user_path(base) / entry, folder / entry, folder / entry.removeprefix("../"))
    found = next((candidate for candidate in candidates if candidate.exists()), None)
    return found.resolve() if found and ".." in found.parts else found


def _label_file(photo: Path) -> Path:
    """The photo's path with its last `images` folder as `labels`. Without such a folder, labels lie by the photos."""
    parts = list(photo.with_suffix(".txt").parts)
    if "images" in parts:
        parts[-1 - parts[::-1].index("images")] = "labels"
    return Path(*parts) if Path(*parts).parent.is_dir() else photo.with_suffix(".txt")


def _parse(
    photos: dict[str, Path], classes: _Classes, absent: list[str], orphans: list[Path], path: Path, report: Report
) -> Iterator[Row]:
    root = path.resolve().parent
    for split in absent:
        report.skip("split whose photos aren't where data.yaml says", split)
    for orphan in orphans:
        if orphan.name != "classes.txt":
            report.skip("label file without a photo", relative_name(orphan, root))
    for image_id, photo in photos.items():
        name = relative_name(photo, root)
        try:
            width, height, _ = measure_photo(photo)
        except InputError as error:
            report.skip("photo that can't be read", str(error))
            continue
        objects = fit_objects(_annotations(_label_file(photo), classes, width, height), width, height, report, name)
        if not objects["id"]:
            report.note("image without objects, kept", name)
        yield {"image_id": image_id, "file_name": name, "width": width, "height": height, "objects": objects}


def _annotations(path: Path, classes: _Classes, width: int, height: int) -> list[Annotation]:
    annotations: list[Annotation] = []
    for number, line in read_lines(path) if path.exists() else ():
        if line.strip():
            label, (x, y, box_width, box_height) = _parse_label(line, classes, f"{path}, line {number}")
            box = [round(value, 4) for value in (x * width, y * height, box_width * width, box_height * height)]
            annotations.append((str(len(annotations) + 1), label, "", box))
            check_object_count(len(annotations), str(path))
    return annotations


def _parse_label(line: str, classes: _Classes, source: str) -> tuple[str, tuple[float, float, float, float]]:
    """Read `class cx cy w h [confidence]` or a polygon `class x1 y1 x2 y2 ...` as a label and a box in fractions."""
    try:
        index, *values = map(float, line.split())
    except ValueError as error:
        raise InputError(f"{source}: expected numbers separated by spaces: {str(error)[:100]}") from None
    names, values = classes.names, values[:4] if classes.have_keypoints else values
    if not index.is_integer() or int(index) not in names:
        raise InputError(f"{source}: class {index:g} isn't among the {len(names)} names in data.yaml")
    if not all(math.isfinite(value) and abs(value) <= _LARGEST_FRACTION for value in values):
        raise InputError(f"{source}: coordinates should be fractions of the photo's size, from 0 to 1")
    if len(values) in (4, 5):
        x, y, width, height = values[:4]
        return names[int(index)], (x - width / 2, y - height / 2, width, height)
    if len(values) < 6 or len(values) % 2:
        raise InputError(f"{source}: expected a class and a box or a polygon, but found {len(values) + 1} numbers")
    xs, ys = values[::2], values[1::2]
    return names[int(index)], (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
