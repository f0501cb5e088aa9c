"""Take this machine's paths out of what is published. An absolute path becomes its last part."""

import json
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from textwrap import indent
from typing import Any

import yaml

from askwell.models.layout import CARD

_ROOT = r"(?:~[\w.-]*[/\\]|[A-Za-z]:[/\\]|\\\\\w|(?:\.\.[/\\])+|/\w)"
_STARTS_AS_PATH = re.compile(rf"{_ROOT}|/\.")
_PATH_IN_TEXT = re.compile(rf"(?<![\w:/.<\\-]){_ROOT}[^\s\"'`,;)]*")
_USUAL_ROOTS = {"home", "Users", "Volumes", "mnt", "media", "scratch", "data", "content", "workspace"}
"""A card may have been written on another machine. Any other `/word` that doesn't exist here is left as text."""
_WORD_LISTS = ("tokenizer.json",)


def without_paths(value: Any) -> Any:
    """JSON-like `value` with every absolute path in it, in any system's spelling, cut to its last part."""
    if isinstance(value, dict):
        return {without_paths(key): without_paths(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [without_paths(item) for item in value]
    if not isinstance(value, str):
        return value
    return _last_part(value) if _STARTS_AS_PATH.match(value) else _PATH_IN_TEXT.sub(_shortened, value)


def recipe_without_paths(recipe: str) -> str:
    """The text of a `recipe.yaml`, likewise."""
    values = yaml.safe_load(recipe)
    return recipe if without_paths(values) == values else yaml.safe_dump(without_paths(values), sort_keys=False)


def remove_paths(folder: Path) -> list[str]:
    """Rewrite the copy of a checkpoint in `folder`. Return the model configs that named a local folder."""
    card, recipe, changed = folder / CARD, folder / "recipe.yaml", []
    old = recipe.read_text(encoding="utf-8") if recipe.exists() else ""
    if old:
        recipe.write_text(recipe_without_paths(old), encoding="utf-8")
    if card.exists():
        text = card.read_text(encoding="utf-8")
        text = text.replace(indent(old.rstrip(), " " * 4), indent(recipe_without_paths(old).rstrip(), " " * 4))
        for parent in sorted(set(_folders_in(yaml.safe_load(old))), key=len, reverse=True):  # These may hold spaces.
            text = re.sub(r"(?<![\w:/.])" + r"\\?".join(map(re.escape, parent)), "/mnt/", text)
        card.write_text(_PATH_IN_TEXT.sub(_shortened, text), encoding="utf-8")
    for path in (path for path in folder.rglob("*.json") if path.name not in _WORD_LISTS):
        if (cleaned := without_paths(values := json.loads(path.read_bytes()))) != values:
            path.write_text(json.dumps(cleaned, indent=2) + "\n", encoding="utf-8")
            changed += [path.relative_to(folder).as_posix()] * (path.name in ("config.json", "processor_config.json"))
    return changed


def _folders_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _folders_in(item)
    elif isinstance(value, str) and _STARTS_AS_PATH.match(value):
        yield from (value[: found.end()] for found in re.finditer(r"(?<=\w)[/\\]", value))


def _shortened(found: re.Match[str]) -> str:
    first = found[0].split("/")[1] if found[0].startswith("/") else None
    is_path = first is None or first in _USUAL_ROOTS or (len(first) < 64 and Path("/", first).exists())
    return _last_part(found[0]) if is_path else found[0]


def _last_part(path: str) -> str:
    """A backslash before punctuation is Markdown's escape, not a separator."""
    return path.rstrip("/").rpartition("/")[2] if "/" in path else PureWindowsPath(path).name
