"""Fit annotated boxes into their image."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from askwell.core.errors import InputError
from askwell.core.limits import MAX_OBJECTS
from askwell.data.fields import Bbox
from askwell.data.report import Report
from askwell.data.rows import Row

_ROUNDING = 1.0
"""A box may overhang by this many pixels and stay as it is: published annotations are rounded."""
_THINNEST = 1e-6
_LARGEST_FRACTION = 1.25
"""Boxes with no larger number are fractions of the image. It is above 1, since detectors' boxes overhang a little."""
_SMALLEST_PHOTO = 10
"""A scene whose sides are at most this long is not measured in pixels."""

Annotation = tuple[str, str, str, Sequence[float]]
"""An object's id, label, supercategory and box (x, y, width, height)."""


class AnnotatedImage(NamedTuple):
    """An image as its file gives it, its `place` there, and the `splits` that it belongs to."""

    image_id: str
    file_name: str
    width: float
    height: float
    place: str
    annotations: list[Annotation]
    splits: Sequence[str] = ()


def scene_rows(images: Iterable[AnnotatedImage], source: Path, report: Report) -> Iterator[Row]:
    """The row of each image. A set without any object is an error, since its annotations were probably not found."""
    count = total = 0
    for image_id, file_name, width, height, place, annotations, splits in images:
        check_object_count(len(annotations), f"{source}, {place}")
        objects = fit_objects(annotations, width, height, report, place)
        if not objects["id"]:
            report.note("image without objects, kept", place)
        for split in splits:
            report.splits.setdefault(split, []).append(count)
        count, total = count + 1, total + len(objects["id"])
        yield {"image_id": image_id, "file_name": file_name, "width": width, "height": height, "objects": objects}
    if count and not total:
        raise InputError("; ".join([f"{source}: no image has an object", *report.lines()]))


def fit_box(box: Sequence[float], width: float, height: float) -> Sequence[float] | None:
    """`box` itself if it lies in the image, else the part that does, or None if that has no area."""
    x, y, box_width, box_height = box
    right, bottom = x + box_width, y + box_height
    if min(min(right, width) - max(x, 0), min(bottom, height) - max(y, 0)) < _THINNEST:
        return None
    slack = _ROUNDING if max(width, height) > _SMALLEST_PHOTO else max(width, height) / 100
    if x >= -slack and y >= -slack and right <= width + slack and bottom <= height + slack:
        return box
    x, y = max(x, 0), max(y, 0)
    return x, y, min(right, width) - x, min(bottom, height) - y


def fit_objects(annotations: Sequence[Annotation], width: float, height: float, report: Report, place: str) -> Row:
    """The `objects` column of a scene's row, with boxes clipped to the image and empty ones left out."""
    ids, labels, supercategories, boxes = [], [], [], []
    if are_fractions([box for *_, box in annotations], width, height):
        report.skip("image's boxes, which should be in pixels, not fractions", place)
        annotations = ()
    for object_id, label, supercategory, box in annotations:
        fitted = fit_box(box, width, height)
        if fitted is None:
            report.skip("box of no size, or outside its image", f"{place}, object {object_id}")
            continue
        if fitted is not box:
            report.note("box past the edge, clipped", f"{place}, object {object_id}")
        ids.append(object_id)
        labels.append(label)
        supercategories.append(supercategory)
        boxes.append(fitted)
    return {"id": ids, "label": labels, "supercategory": supercategories, "bbox": boxes}


def are_fractions(boxes: Sequence[Sequence[float]], width: float, height: float) -> bool:
    """Whether `boxes` were left as fractions of the image, and so would read as specks in its corner."""
    is_small = all(max(box) <= _LARGEST_FRACTION for box in boxes)
    return is_small and max(width, height) > _SMALLEST_PHOTO and any(min(box[2:]) > 0 for box in boxes)


def box_around(xs: Sequence[float], ys: Sequence[float]) -> Bbox:
    """The smallest upright box that holds these points."""
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def rotated_box(box: Bbox, degrees: float, place: str, report: Report) -> Bbox:
    """The upright box around `box` after a rotation about its centre, which is how CVAT stores a tilted one."""
    x, y, width, height = box
    if degrees % 180 == 0 or min(width, height) <= 0:
        return box
    report.note("box with a rotation, replaced by the upright box around it", place)
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    across, down = round(width * cos + height * sin, 4), round(width * sin + height * cos, 4)
    return x + (width - across) / 2, y + (height - down) / 2, across, down


def check_object_count(count: int, source: str) -> None:
    """Refuse a scene with more objects than the limit."""
    if count > MAX_OBJECTS:
        raise InputError(f"{source}: has more than the limit of {MAX_OBJECTS:,} objects")
