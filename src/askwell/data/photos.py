"""Load photos as upright RGB, and find them in folders."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from PIL import Image

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.data.photo_sources import Photo, resolve_photo
from askwell.data.pixels import decode, measure

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff", ".ppm", ".pgm"}
    | {".heic", ".heif", ".hif"}
)
_COCO_NAME = re.compile(r"(?:COCO_[a-z]+[0-9]{4}_)?([0-9]{12})")


def load_photo(photo: Photo) -> Image.Image:
    """The photo as 8-bit RGB, turned upright by its EXIF tag, with white behind whatever is transparent."""
    return load_with_orientation(photo)[0]


def load_with_orientation(photo: Photo) -> tuple[Image.Image, int]:
    """`load_photo`, and the EXIF orientation (1 to 8) that it undid."""
    return decode(*resolve_photo(photo))


def measure_photo(path: AnyPath) -> tuple[int, int, int]:
    """A photo's upright width and height and its EXIF orientation, from its header."""
    return measure(*resolve_photo(path))


def image_id_of(name: str) -> str:
    """The image id in a photo's name or path: its stem, or the number in a COCO name such as 000000000009.jpg."""
    path = PurePosixPath(name.replace("\\", "/"))
    stem = path.stem if path.suffix.lower() in PHOTO_SUFFIXES else path.name
    return str(int(coco[1])) if (coco := _COCO_NAME.fullmatch(stem)) else stem


def find_photos(folder: AnyPath) -> dict[str, Path]:
    """The photos in a folder and below it by image id, in order of path. Hidden files and folders are passed over."""
    root = user_path(folder)
    if not root.is_dir():
        raise InputError(f"{folder}: {'is not a folder' if root.exists() else 'no such folder'}")
    if not (paths := list_photos(root)):
        raise InputError(f"{folder}: holds no photos")
    return name_photos(paths, root)


def list_photos(folder: Path) -> list[Path]:
    """The paths that `find_photos` finds."""
    return [path for path in list_files(folder) if path.suffix.lower() in PHOTO_SUFFIXES]


def list_files(folder: Path) -> list[Path]:
    """The files in a folder and below it that aren't hidden, in order. Links to folders are followed, each once."""
    found, visited = [], set()
    for parent, folders, files in os.walk(folder, onerror=_refuse_folder, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(found)


def _refuse_folder(error: OSError) -> None:
    raise InputError(f"{error.filename}: can't be read: {error.strerror}")


def name_photos(paths: Iterable[Path], root: Path) -> dict[str, Path]:
    """Give each photo its `image_id_of`. Photos that would share one go by their path from `root` instead."""
    ids = {path: image_id_of(path.name) for path in paths}
    uses = Counter(ids.values())
    return {(name if uses[name] == 1 else relative_name(path, root)): path for path, name in ids.items()}


def relative_name(path: Path, root: Path) -> str:
    """A photo's path from `root` with forward slashes, or all of it if the photo lies elsewhere."""
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
