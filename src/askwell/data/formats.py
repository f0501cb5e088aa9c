"""Tell a file's format from what it holds, whatever it is called."""

import re
from typing import Literal

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.data.photos import PHOTO_SUFFIXES
from askwell.data.text import read_start
from askwell.data.yolo import find_config

Format = Literal["guesswhat", "coco", "yolo", "vqa", "question-table", "photos"]

_TELLING_KEYS: dict[Format, str] = {
    "guesswhat": "qas|object_id",
    "coco": "images|annotations|categories",
    "vqa": "questions",
}


def detect_format(path: AnyPath) -> Format:
    """Folders, photos and YAML go by name. JSON goes by the keys near its start. The rest are tables."""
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
    if not (re.match(r'\{\s*["}]|\[\s*[\[\]{"]', start) or re.search(r"\.jsonl?(\.gz)?$", path.name.lower())):
        return "question-table"
    for found, keys in _TELLING_KEYS.items():
        if not start.startswith("[") and re.search(rf'"({keys})"\s*:', start):
            return found
    raise InputError(
        f"{path}: this JSON is not GuessWhat?! games (an object with qas on each line), COCO instances (an object with "
        "images, annotations and categories) or VQA questions (an object with questions)"
    )
