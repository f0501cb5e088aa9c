"""Fit annotated boxes into their image."""

from collections.abc import Iterable, Sequence

from askwell.core.errors import InputError
from askwell.core.limits import MAX_OBJECTS
from askwell.data.cache import Row
from askwell.data.report import Report

_ROUNDING = 1.0
"""A box may overhang by this many pixels and stay as it is: published annotations are rounded."""

Annotation = tuple[str, str, str, Sequence[float]]
"""An object's id, label, supercategory and box (x, y, width, height)."""


def fit_box(box: Sequence[float], width: float, height: float) -> Sequence[float] | None:
    """`box` itself if it lies in the image, else the part that does, or None if that has no area."""
    x, y, box_width, box_height = box
    right, bottom = x + box_width, y + box_height
    if box_width <= 0 or box_height <= 0 or right <= 0 or bottom <= 0 or x >= width or y >= height:
        return None
    if x >= -_ROUNDING and y >= -_ROUNDING and right <= width + _ROUNDING and bottom <= height + _ROUNDING:
        return box
    x, y = max(x, 0), max(y, 0)
    return x, y, min(right, width) - x, min(bottom, height) - y


def fit_objects(annotations: Iterable[Annotation], width: float, height: float, report: Report, place: str) -> Row:
    """The `objects` column of a scene's row, with boxes clipped to the image and empty ones left out."""
    ids, labels, supercategories, boxes = [], [], [], []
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


def check_object_count(count: int, source: str) -> None:
    """Refuse a scene with more objects than the limit."""
    if count > MAX_OBJECTS:
        raise InputError(f"{source}: has more than the limit of {MAX_OBJECTS:,} objects")
