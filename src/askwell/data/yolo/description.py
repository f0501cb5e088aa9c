"""The file that describes a YOLO data set: a YAML of Ultralytics, a .data file of Darknet, or just the class names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from askwell.core.errors import InputError
from askwell.data.photos import relative_name
from askwell.data.text import first_bytes, read_lines
from askwell.data.yolo.paths import locate

DESCRIPTION_SUFFIXES = (".yaml", ".yml", ".data", ".names", ".labels")

_USUAL_YAML = re.compile(r"data(set)?\.ya?ml", re.IGNORECASE)
_NAMES_FILE = re.compile(r".*\.(names|labels)|(.*classes|(class|label)?_?names|labels|obj)\.txt", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"([0-9]{1,9})(?:\s*[:,]\s*|\s+)(\S.*)")


@dataclass(frozen=True)
class Description:
    """A data set's `file`, the `root` that its paths start from, its class `names`, and all of the file's `keys`."""

    file: Path
    root: Path
    names: dict[int, str]
    keys: dict[str, Any]


def find_description(folder: Path, files: Iterable[Path]) -> Path | None:
    """The best of the descriptions among the `files` in `folder`, and of those the one nearest to the top."""
    near = [file for file in files if len(file.parts) - len(folder.parts) <= 3 and file.is_file()]
    kinds: list[Callable[[Path], object]] = [
        lambda file: file.parent == folder and _USUAL_YAML.fullmatch(file.name),
        lambda file: file.suffix.lower() in (".yaml", ".yml", ".data") and _states_classes(file),
    ]
    for kind in kinds:
        if found := _topmost(filter(kind, near)):
            if len(found) > 1 and not all(file.parent == folder and _USUAL_YAML.fullmatch(file.name) for file in found):
                raise _several(folder, found, "descriptions of a YOLO data set")
            return found[0]
    return _names_file(folder, near)


def read_description(file: Path, given_folder: Path) -> Description:
    """Read a YAML, a .data file or a file of names. The last may lie anywhere, so its root is `given_folder`."""
    if file.suffix.lower() not in (".yaml", ".yml", ".data"):
        root = given_folder.parent if given_folder.name.lower() == "labels" else given_folder
        return Description(file, root, _read_names(file), {})
    keys = _read_darknet(file) if file.suffix.lower() == ".data" else _read_yaml(file)
    return Description(file, file.parent, _names(keys.get("names"), file), keys)


def _states_classes(file: Path) -> bool:
    """Whether a YAML describes data. A model's YAML has `nc` too, but no `train`."""
    keys = set(re.findall(rb"(?:^|[\r\n])(?:\xef\xbb\xbf)?[\"']?(\w+)[\"']?[ \t]*[:=]", first_bytes(file, 2**20)))
    return b"names" in keys or {b"nc", b"train"} <= keys


def _topmost(files: Iterable[Path]) -> list[Path]:
    found = list(files)
    depth = min((len(file.parts) for file in found), default=0)
    return [file for file in found if len(file.parts) == depth]


def _names_file(folder: Path, files: Iterable[Path]) -> Path | None:
    """labelImg and Roboflow put a copy beside each split's labels. The copies must agree."""
    found = _topmost(file for file in files if _NAMES_FILE.fullmatch(file.name) and file.is_file())
    if len({tuple(first_bytes(file, 2**20).split()) for file in found}) > 1:
        raise _several(folder, found, "different lists of class names")
    return found[0] if found else None


def _several(folder: Path, files: list[Path], what: str) -> InputError:
    listed = ", ".join(relative_name(file, folder) for file in files[:5])
    return InputError(f"{folder}: holds several {what}: {listed}; give the path of one")


def _read_yaml(path: Path) -> dict[str, Any]:
    text = "".join(line for _, line in read_lines(path))
    try:
        keys = yaml.load(text, yaml.BaseLoader)  # Every value stays text: a class may be called "no" or "007".
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(keys, dict):
        raise InputError(f"{path}: is not a YOLO data.yaml: names is missing")
    return {key: value for key, value in keys.items() if value not in ("", "null", "~", [])}


def _read_darknet(path: Path) -> dict[str, Any]:
    pairs = (line.partition("=") for _, line in read_lines(path) if not line.lstrip().startswith(("#", ";")))
    return {key.strip(): value.strip() for key, _, value in pairs if value.strip()}


def _names(names: Any, path: Path) -> dict[int, str]:
    if names is None or isinstance(names, str):
        file = locate(names, path.parent) if names else _names_file(path.parent, sorted(path.parent.iterdir()))
        if file is None:
            cause = f"the file of names {names[:200]!r} isn't there" if names else "names is missing"
            raise InputError(f"{path}: is not a YOLO data.yaml: {cause}")
        return _read_names(file)
    numbered = {str(index): name for index, name in enumerate(names)} if isinstance(names, list) else names
    if not all(
        key.isdecimal() and len(key) < 10 and isinstance(name, str) and name.strip() for key, name in numbered.items()
    ):
        raise InputError(f"{path}: names should be a list of class names, or a mapping from numbers to names")
    return {int(key): name.strip() for key, name in numbered.items()}


def _read_names(path: Path) -> dict[int, str]:
    """One name a line. A class's number is its line's, from 0, unless every line starts with its own."""
    lines = {number - 1: line.strip() for number, line in read_lines(path) if line.strip()}
    numbered = {int(match[1]): match[2] for line in lines.values() if (match := _NUMBERED_NAME.fullmatch(line))}
    if len(numbered) == len(lines) and 0 in numbered:
        return numbered
    if gaps := [number for number in range(len(lines)) if number not in lines]:
        raise InputError(f"{path}, line {gaps[0] + 1}: is empty, so the numbers of the later classes are in doubt")
    if not lines:
        raise InputError(f"{path}: holds no class names")
    return lines
