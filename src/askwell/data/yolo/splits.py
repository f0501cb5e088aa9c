"""Find the photos of each split of a YOLO data set."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from askwell.core.errors import InputError
from askwell.data.image_index import ImageIndex
from askwell.data.photos import PHOTO_SUFFIXES, list_photos, relative_name
from askwell.data.text import read_lines
from askwell.data.yolo.description import Description
from askwell.data.yolo.paths import locate, split_words

_SETTINGS = frozenset({"names", "nc", "classes", "download", "backup", "results", "labels", "eval"})
_FOLDER_SETTING = re.compile("root|path|dir|output|project|name")


def find_splits(description: Description) -> dict[str, list[Path] | None]:
    """Each split's photos, or None if they aren't there. CVAT lets people name a split, so any key may be one."""
    base = description.keys.get("path", "")
    splits: dict[str, list[Path] | None] = {}
    for key, value in description.keys.items():
        entries, is_usual = _entries(value), key.lower() in ("train", "val", "valid", "validation", "test")
        if key in _SETTINGS or not (is_usual or (entries and all(_may_be_photos(key, each) for each in entries))):
            continue
        if entries is None or not isinstance(base, str):
            raise InputError(f"{description.file}: path and {key} should be paths")
        sources = [locate(entry, description.root, base) for entry in entries]
        photos = [photo for source in sources if source for photo in _photos(source, description.root, base)]
        for entry in [entry for entry, source in zip(entries, sources, strict=True) if photos and not source]:
            splits[f"{key}: {entry}"] = None
        if photos or is_usual or any(entry.endswith(".txt") or "images" in entry for entry in entries):
            splits[key] = photos or None
    return dict(sorted(splits.items(), key=lambda split: _rank(split[0])))


def _entries(value: Any) -> list[str] | None:
    entries = value if isinstance(value, list) else [value]
    return entries if all(isinstance(entry, str) for entry in entries) else None


def _may_be_photos(key: str, entry: str) -> bool:
    """Of a key that isn't a usual split: whether its value could be a list of photos or a folder of one split."""
    is_setting = _FOLDER_SETTING.search(key.lower()) and not split_words(key)
    return not is_setting and "://" not in entry and "\n" not in entry and bool(entry.strip("./\\ "))


def _rank(name: str) -> int:
    return next((rank for rank, word in enumerate(("train", "val", "test")) if word in split_words(name)), 3)


def _photos(source: Path, root: Path, base: str) -> list[Path]:
    """The photos in a folder, or those that a text file lists. One that can't be found keeps its path as listed."""
    if source.is_dir():
        return list_photos(source)
    if source.suffix.lower() in PHOTO_SUFFIXES:
        return [source]
    if source.suffix.lower() not in (".txt", ".list", ".lst", ""):
        return []
    home = next(folder for folder in (root / base.replace("\\", "/"), root) if os.path.isdir(folder))  # noqa: PTH112
    home = home.resolve() if ".." in home.parts else home
    search = cache(lambda: _searcher(home))
    photos = []
    for _, line in read_lines(source):
        if (entry := line.strip().strip('"').replace("\\", "/")) and not entry.startswith("#"):
            written = next(filter(os.path.isfile, (source.parent / entry, home / entry, root.parent / entry)), None)
            photo = written or search()(entry, source) or source.parent / entry
            photos.append(Path(os.path.normpath(photo)))
    return photos


def _searcher(home: Path) -> Callable[[str, Path], Path | None]:
    """A function that finds the one photo under `home` whose path ends as a listed one does."""
    photos = list_photos(home)
    index = ImageIndex((relative_name(photo, home),) * 2 for photo in photos)

    def search(entry: str, source: Path) -> Path | None:
        try:
            position = index.find(entry)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        return None if position is None else photos[position]

    return search
