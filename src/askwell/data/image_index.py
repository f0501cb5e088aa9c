"""Find an image by any of the names that people give it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from askwell.core.errors import InputError
from askwell.data.photos import image_id_of


class ImageIndex:
    """Finds the image that a table means by `9`, `000000000009`, `Dog.JPG`, `dog` or `photos/dog.jpg`."""

    def __init__(self, images: Iterable[tuple[str, str]]) -> None:
        """Index each image's id and file name."""
        self._positions: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._folders: list[list[str]] = []
        for position, (image_id, file_name) in enumerate(images):
            parts = _parts(file_name or image_id)
            self._folders.append(parts[:-1])
            for key in _keys(image_id, parts):
                self._positions[key].append(position)

    def find(self, name: str) -> int | None:
        """The position of the image that fits `name` most exactly. It is an error if several fit equally."""
        parts = _parts(name)
        for key in _keys(name, parts):
            found = [each for each in self._positions.get(key, ()) if _agree(self._folders[each], parts[:-1])]
            if len(found) > 1:
                raise InputError(f"{name!r} could mean {len(found)} images; give its folder and extension")
            if found:
                return found[0]
        return None


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", unicodedata.normalize("NFC", name)) if part not in ("", ".")] or [name]


def _keys(image_id: str, parts: list[str]) -> list[tuple[str, str]]:
    """Most exact first. The last is a number without the zeros or the `.0` that spreadsheets add and drop."""
    number = re.fullmatch(r"0*([0-9]+)(?:\.0+)?", image_id)
    return [
        ("id", image_id),
        ("path", "/".join(parts)),
        ("file", parts[-1].casefold()),
        ("stem", image_id_of(parts[-1]).casefold()),
        *([("number", number[1])] if number else []),
    ]


def _agree(folders: list[str], others: list[str]) -> bool:
    """Whether one path is the end of the other: cats/1.jpg may be photos/cats/1.jpg, but never dogs/1.jpg."""
    return all(one.casefold() == other.casefold() for one, other in zip(folders[::-1], others[::-1], strict=False))
