"""Follow the paths in an export, which are often those of the machine or the folder that made it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_SPLIT_WORD = re.compile("(?<![a-z])(?:train|val|test)")


def locate(entry: str, root: Path, base: str = "") -> Path | None:
    """The file or folder that `entry` means: as it is written, or else the longest end of it that `root` has."""
    entry, base = (os.path.expanduser(text.strip().replace("\\", "/")) for text in (entry, base))  # noqa: PTH111
    ends = (root / end for end in _ends(Path(base, entry).parts))
    candidates = (root / base / entry, root / entry, *ends, root.parent / base / entry)
    found = next(filter(os.path.exists, candidates), None)
    return found.resolve() if found and ".." in found.parts else found


def split_words(path: Path | str) -> set[str]:
    """Which of train, val and test occur in a path."""
    return set(_SPLIT_WORD.findall(str(path).lower()))


def _ends(parts: tuple[str, ...]) -> Iterator[Path]:
    """Ever shorter ends of a path. None drops a split's name, since images/ doesn't stand for test/images."""
    for start in range(1, len(parts)):
        if start >= len(parts) - 1 and split_words(parts[start - 1]):
            return
        yield Path(*parts[start:])
