"""Tell a file's format from what it holds, whatever it is called."""

import re
from typing import Literal

from askwell.data.errors import InputError
from askwell.data.files import AnyPath, user_path
from askwell.data.photos import PHOTO_SUFFIXES
from askwell.data.text import read_start
from askwell.data.yolo import find_config

Format = Literal["guesswhat", "coco", "yolo", "vqa", "question-table", "photos"]

_TELLING_KEYS: dict[str, Format] = {
    "qas": "guesswhat",
    "object_id": "guesswhat",
    "images": "coco",
    "annotations": "coco",
    "categories": "coco",
    "questions": "vqa",
}
_TELLING_KEY = re.compile(rf'"({"|".join(_TELLING_KEYS)})"\s*:')


def detect_format(path: AnyPath) -> Format:
    """Folders, photos and YAML go by name. JSON goes by its first key that only one format has. The rest are tables."""
    path = user_path(path)
    if path.is_dir():
        return "yolo" if find_config(path) else "photos"
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return "photos"
    if path.suffix.lower() in (".yaml", ".yml"):
        return "yolo"
    start = read_start(path)
    if not start:
        raise InputError(f"{path}: is empty")
    if not re.match(r'\{\s*["}]|\[\s*[\[\]{"0-9]', start):
        return "question-table"
    if start.startswith("{") and (key := _TELLING_KEY.search(start)):
        return _TELLING_KEYS[key[1]]
    raise InputError(
        f"{path}: this JSON is not GuessWhat?! games (an object with qas on each line), COCO instances (an object with "
        "images, annotations and categories) or VQA questions (an object with questions)"
    )
