"""Read the boxes in one YOLO label file."""

import math
import re
from itertools import islice
from pathlib import Path

from askwell.core.errors import InputError
from askwell.core.limits import MAX_OBJECTS
from askwell.data.boxes import Annotation, box_around, check_object_count
from askwell.data.fields import Bbox
from askwell.data.text import read_lines
from askwell.data.yolo.description import Description

_TRACK_ID = re.compile(r"-?[0-9]+")
_LARGEST_FRACTION = 2
"""A coordinate above this is not a box past the edge: it is in pixels."""


def read_labels(path: Path, description: Description, width: int, height: int) -> list[Annotation]:
    """The objects of a photo of this size, with their boxes in pixels."""
    split = ((number, line.split()) for number, line in read_lines(path))
    lines = list(islice((each for each in split if each[1] and not each[1][0].startswith("#")), MAX_OBJECTS + 1))
    check_object_count(len(lines), str(path))
    is_tracked = _is_tracker_output([words[1:] for _, words in lines])
    annotations: list[Annotation] = []
    for number, words in lines:
        source = f"{path}, line {number}"
        if _is_dota(words, description):
            corners = _numbers(words[:8], source)
            label, box = words[8], box_around(corners[::2], corners[1::2])
        else:
            label, values = _label(words[0], description, source), _numbers(words[1:], source)
            is_box = len(values) == 5 or is_tracked or "kpt_shape" in description.keys
            x, y, across, down = _box(values[:4] if is_box else values, source)
            box = x * width, y * height, across * width, down * height
        annotations.append((str(len(annotations) + 1), label, "", [round(value, 4) for value in box]))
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


def _is_tracker_output(lines: list[list[str]]) -> bool:
    """Whether a file's lines of six numbers are a box, a confidence and a track's id, and not triangles.

    An id is a whole number. A triangle can end in 0 or 1 too, so then the first four numbers must make a box that lies
    in the photo.
    """
    sixes = [words for words in lines if len(words) > 5]
    if not all(len(words) == 6 and _TRACK_ID.fullmatch(words[5]) for words in sixes):
        return False
    return any(words[5] not in ("0", "1") for words in sixes) or all(map(_is_box_in_photo, sixes))


def _is_box_in_photo(words: list[str]) -> bool:
    try:
        x, y, width, height = map(float, words[:4])
    except ValueError:
        return False
    return min(width, height) > 0 and max(abs(x - 0.5) + width / 2, abs(y - 0.5) + height / 2) < 0.51


def _box(values: list[float], source: str) -> Bbox:
    """The box of `cx cy w h`, or the one around a polygon `x1 y1 x2 y2 ...`."""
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
