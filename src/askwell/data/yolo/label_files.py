"""Find each photo's label file, and the label files that no photo has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from askwell.core.errors import InputError
from askwell.data.photos import PHOTO_SUFFIXES, relative_name
from askwell.data.report import Report
from askwell.data.text import first_bytes
from askwell.data.yolo.paths import split_words

_LABEL_LINE = re.compile(rb"(?:\xef\xbb\xbf)?\s*[^\s,]+(?:[ \t,]+-?[0-9][0-9.,eE+-]*+){4}")
_PHOTO_FOLDERS = ("images", "jpegimages")


def has_label_files(files: Collection[Path]) -> bool:
    """Whether a photo among `files` has a label file of its name."""
    photos = {_stem(file) for file in files if file.suffix.lower() in PHOTO_SUFFIXES}
    return any(_holds_labels(file) for file in files if file.suffix.lower() == ".txt" and _stem(file) in photos)


class LabelFiles:
    """`of` gives a photo's label file: under labels/ in place of images/, else beside it, else in a nearby folder."""

    def __init__(self, photos: Iterable[Path], root: Path) -> None:
        self.of: dict[Path, Path] = {}
        self._root, self._texts = root, cache(_text_files)
        self._folders: dict[Path, list[Path]] = {}
        by_folder = defaultdict(list)
        for photo in photos:
            by_folder[photo.parent].append(photo)
        for folder, members in by_folder.items():
            self._folders[folder] = self._label_folders(folder, set(map(_stem, members)))
            for photo in members:
                found = [
                    texts[_stem(photo)] for texts in map(self._texts, self._folders[folder]) if _stem(photo) in texts
                ]
                if found:
                    self.of[photo] = next(filter(_holds_labels, found), found[0]) if found[1:] else found[0]

    def describe(self, photos: Collection[Path], other_files: Collection[Path], report: Report) -> None:
        """Report where the labels of `photos` are missing or unusual, and label files that are left unread."""
        labelled = {photo.parent for photo in photos if photo in self.of}
        candidates = {file for file in other_files if file.suffix.lower() == ".txt"}
        for folder in sorted({photo.parent for photo in photos}):
            candidates.update(file for each in self._folders[folder] for file in self._texts(each).values())
            if folder not in labelled:
                report.note("folder of photos for which no label file was found", self._name(folder))
            elif self._folders[folder] != _usual_folders(folder):
                report.note("labels read from a folder that isn't called labels", self._name(self._folders[folder][0]))
        stems = set(map(_stem, photos)) | {_stem(file) for file in other_files if file.suffix.lower() in PHOTO_SUFFIXES}
        for file in filter(_holds_labels, sorted(candidates.difference(self.of.values()))):
            reason = "label file of a photo that has another, or is in no split"
            report.skip(reason if _stem(file) in stems else "label file without a photo", self._name(file))

    def _label_folders(self, folder: Path, stems: set[str]) -> list[Path]:
        def labels_in(place: Path) -> bool:
            return any(_holds_labels(file) for stem, file in self._texts(place).items() if stem in stems)

        if any(map(labels_in, usual := _usual_folders(folder))):
            return usual
        found = sorted(filter(labels_in, set(self._nearby(folder))))
        if len(found) > 1:
            raise InputError(
                f"{folder}: its labels could be those in {' or '.join(map(self._name, found[:5]))}; "
                "call the right folder labels, and put it beside a folder called images"
            )
        return found or usual

    def _nearby(self, folder: Path) -> Iterator[Path]:
        """Folders without photos whose path has one other or one more name, and names no other split."""
        words = split_words(self._name(folder))
        for top in [folder, *folder.parents][:3]:
            below = folder.relative_to(top).parts
            for child in _entries(top):
                for place in (child, child.joinpath(*below), child.joinpath(*below[1:])) if child.is_dir() else ():
                    if split_words(self._name(place)) <= words and not _holds_photos(place):
                        yield place
            if top == self._root:
                return

    def _name(self, path: Path) -> str:
        return relative_name(path, self._root)


def _usual_folders(folder: Path) -> list[Path]:
    parts = list(folder.parts)
    if not (places := [place for place, name in enumerate(parts) if name.lower() in _PHOTO_FOLDERS]):
        return [folder]
    parts[places[-1]] = "labels"
    return [Path(*parts), folder]


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError:
        return []


def _text_files(folder: Path) -> dict[str, Path]:
    return {_stem(file): file for file in _entries(folder) if file.suffix.lower() == ".txt"}


def _holds_photos(folder: Path) -> bool:
    return any(file.suffix.lower() in PHOTO_SUFFIXES for file in _entries(folder))


def _holds_labels(file: Path) -> bool:
    return file.is_file() and _LABEL_LINE.match(first_bytes(file, 256)) is not None


def _stem(file: Path) -> str:
    """The name that a photo and its labels share. macOS and Linux spell its accents differently."""
    return unicodedata.normalize("NFC", file.stem)
