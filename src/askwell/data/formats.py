"""Tell a file's format from what it holds, whatever it is called."""

import re
from pathlib import Path
from typing import Literal

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.data.photos import PHOTO_SUFFIXES, list_files
from askwell.data.tables import is_parquet
from askwell.data.text import is_json, is_json_lines, mentions, read_json, read_start
from askwell.data.voc import is_voc_file
from askwell.data.yolo.description import DESCRIPTION_SUFFIXES, find_description
from askwell.data.yolo.label_files import has_label_files

Format = Literal["guesswhat", "coco", "yolo", "voc", "vqa", "question-table", "photos"]

_VQA_START = r'"questions"\s*:\s*\[\s*\{[^{}]*"image_id"'


def detect_format(path: AnyPath) -> Format:
    """A folder goes by the files in it, JSON by its keys, and photos, YAML and XML by name. The rest are tables."""
    path = user_path(path)
    suffix = path.suffix.lower()
    if path.is_dir():
        return _folder_format(path)
    if suffix in PHOTO_SUFFIXES:
        return "photos"
    if suffix in DESCRIPTION_SUFFIXES or path.name.lower() == "classes.txt":
        return "yolo"
    if suffix == ".xml":
        return "voc"
    if is_parquet(path):
        return "question-table"
    if not read_start(path):
        raise InputError(f"{path}: is empty")
    return _json_format(path) if is_json(path) else "question-table"


def _folder_format(folder: Path) -> Format:
    files = list_files(folder)
    has_voc = any(map(is_voc_file, files))
    if has_label_files(files) and (not has_voc or find_description(folder, files)):
        return "yolo"
    if has_voc:
        return "voc"
    description = find_description(folder, files)
    return "yolo" if description and description.suffix.lower() in (".yaml", ".yml", ".data") else "photos"


def _json_format(path: Path) -> Format:
    if not (start := read_start(path)).startswith(("{", "[")):
        read_json(path)  # It says where the JSON goes wrong.

    def has(pattern: str) -> bool:
        return start.startswith("{") and re.search(pattern, start) is not None

    if has(r'"qas"\s*:') or (has(r'"object_id"\s*:') and has(r'"objects"\s*:')):
        return "guesswhat"
    if is_json_lines(path):
        return "question-table"
    if has(r'"(images|annotations|categories)"\s*:') and not has(_VQA_START):
        has_boxes = mentions(path, r'"(bbox|category_id)"\s*:')
        return "coco" if has_boxes or not mentions(path, r'"(caption|question)s?"\s*:') else "question-table"
    return "vqa" if has(_VQA_START) else "question-table"
