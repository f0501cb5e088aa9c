"""Which files an input consists of, and the guard that keeps a command or a stage from writing over them."""

import os
from collections.abc import Iterable
from pathlib import Path

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.data.photos import PHOTO_SUFFIXES, list_files, list_photos
from askwell.data.voc import split_lists
from askwell.data.yolo.description import DESCRIPTION_SUFFIXES, read_description
from askwell.data.yolo.label_files import LabelFiles
from askwell.data.yolo.splits import find_splits

_READ_IN_FOLDERS = (
    *(f"*{suffix}" for suffix in (*PHOTO_SUFFIXES, *DESCRIPTION_SUFFIXES, ".txt", ".xml")),  # of a data set
    *("config.json", "*_config.json", "tokenizer.json", "training.json", "*model*.safetensors", "*.py", "readme.md"),
    *("study.json", "*.sqlite*"),
    "log.jsonl",
)
"""What askwell reads in a folder of photos or annotations, a checkpoint, a study or a run."""


def check_not_input(output: AnyPath, inputs: Iterable[AnyPath]) -> None:
    """Refuse an `output` that is one of the `inputs` by any name or link, or is a file that is read as part of one.

    Other files in an input folder may be written, such as a result beside its checkpoint.
    """
    if not (target := user_path(output)).is_file():
        return
    for given in inputs:
        source = Path(os.path.expanduser(given))  # noqa: PTH111, since it may be any text
        if not os.path.exists(source):  # noqa: PTH110
            continue
        if target.samefile(source):
            raise InputError(f"{output}: is also an input ({given}), and would be lost; choose another output")
        folder = source.parent if source.suffix.lower() in DESCRIPTION_SUFFIXES else source
        if any(_is_read_in(folder, place) for place in (target.parent.resolve() / target.name, target.resolve())):
            raise InputError(f"{output}: is part of the input {given}, and would be lost; choose another output")


def files_read_from(path: Path) -> list[Path]:
    """The files whose content decides what is read from `path`: a file, a folder, or a YOLO data set's description."""
    if path.is_dir():
        read = [file for file in list_files(path) if any(map(Path(file.name.lower()).match, _READ_IN_FOLDERS))]
        return read + split_lists(path, [])
    if path.suffix.lower() not in DESCRIPTION_SUFFIXES:
        return [path]
    try:
        description = read_description(path, path.parent)
    except InputError:  # Another kind of YAML file.
        return [path]
    photos = [photo for found in find_splits(description).values() for photo in found or ()]
    photos = photos or list_photos(description.root)
    return [path, *filter(Path.is_file, photos), *LabelFiles(photos, description.root).of.values()]


def _is_read_in(folder: Path, file: Path) -> bool:
    return file.is_relative_to(folder.resolve()) and any(map(Path(file.name.lower()).match, _READ_IN_FOLDERS))
