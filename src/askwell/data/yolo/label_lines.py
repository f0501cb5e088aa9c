"""Read the boxes in one YOLO label file."""

import math
from pathlib import Path

from askwell.core.errors import InputError
from askwell.data.boxes import Annotation, box_around, check_object_count
from askwell.data.fields import Bbox
from askwell.data.text import read_lines
from askwell.data.yolo.description import Description

_LARGEST_FRACTION = 2
"""A coordinate above this is not a box past the edge: it is in pixels."""


def read_labels(path: Path, description: Description, width: int, height: int) -> list[Annotation]:
    """The objects of a photo of this size, with their boxes in pixels."""
    annotations: list[Annotation] = []
    for number, line in read_lines(path):
        if not (words := line.split()) or words[0].startswith("#"):
            continue
        source = f"{path}, line {number}"
        if _is_dota(words, description):
            corners = _numbers(words[:8], source)
            label, box = words[8], box_around(corners[::2], corners[1::2])
        else:
            label, (x, y, across, down) = _label(words[0], description, source), _box(words[1:], description, source)
            box = x * width, y * height, across * width, down * height
        annotations.append((str(len(annotations) + 1), label, "", [round(value, 4) for value in box]))
        check_object_count(len(annotations), str(path))
    return annotations


def _is_dota(words: list[str], description: Description) -> bool:
    """Roboflow's oriented boxes, in labelTxt/, are four corners in pixels, the class's name and a difficulty."""
    return len(words) in (9, 10) and (
        words[8][0].isalpha() or (len(words) == 10 and words[8] in description.names.values())
    )


def _label(word: str, description: Description, source: str) -> str:
    names = description.names
    if word[0].isalpha() and word in names.values():
        return word
    (index,) = _numbers([word], source)
    if not index.is_integer() or int(index) not in names:
        raise InputError(f"{source}: class {index:g} isn't among the {len(names)} names in {description.file.name}")
    return names[int(index)]


def _box(words: list[str], description: Description, source: str) -> Bbox:
    """Of `cx cy w h`, which a confidence, a track's id or keypoints may follow, or of a polygon `x1 y1 x2 y2 ...`."""
    values = _numbers(words, source)
    values = values[:4] if len(values) == 5 or "kpt_shape" in description.keys else values
    if not all(abs(value) <= _LARGEST_FRACTION for value in values):
        raise InputError(f"{source}: coordinates should be fractions of the photo's size, from 0 to 1")
    if len(values) == 4:
        x, y, width, height = values
        return x - width / 2, y - height / 2, width, height
    if len(values) < 6 or len(values) % 2:
        raise InputError(f"{source}: expected a class and a box or a polygon, but found {len(values) + 1} numbers")
    return box_around(values[::2], values[1::2])


def _numbers(words: list[str], source: str) -> list[float]:
    try:
        values = list(map(float, words))
    except ValueError as error:
        raise InputError(f"{source}: expected numbers separated by spaces: {str(error)[:100]}") from None
    if not all(map(math.isfinite, values)):
        raise InputError(f"{source}: coordinates should be fractions of the photo's size, from 0 to 1")
    return values
