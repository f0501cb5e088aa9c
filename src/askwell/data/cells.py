"""What one cell of a table holds: a name, or any number of texts."""

import ast
import json
import re
import reprlib
import warnings
from typing import Any

from askwell.core.errors import InputError
from askwell.core.limits import MAX_NAME_CHARACTERS

_ROUNDED_NUMBER = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")
_SEPARATOR = re.compile(r"---|(?<=\?) *\r?\n")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ITEM = rf"(?:{_QUOTED}|np\.str_\((?:{_QUOTED})\)|None|nan|null|NULL|NA)"
_PRINTED_LIST = re.compile(
    rf"(?:array\(|c(?=\())?[\[({{]\s*+(?:{_ITEM}\s*+,?\s*+)*+[\])}}](?:,\s*dtype=[^)]*\)|\))?", re.DOTALL
)
"""As Python, JSON, R and SQL print one, or NumPy, which leaves the commas out."""
_BROKEN_LIST = re.compile(r"""\[\s*(?:['"][^\]]*|['"\[{].*\]|[^\]?]*+\?[^\]]*+\])""", re.DOTALL)


def name_in(cell: Any, role: str, source: str) -> str:
    """The id, file name or label in a cell, or "" if it is empty."""
    if isinstance(cell, dict):
        cell = cell.get("path") or cell.get("file_name") or cell.get("id")
    if isinstance(cell, list | bytes):
        raise InputError(f"{source}: expected one {role}'s name, not {reprlib.repr(cell)}")
    name = "" if is_missing(cell) else str(cell).strip()
    if len(name) > MAX_NAME_CHARACTERS or "\n" in name or _HALF_CHARACTER.search(name):
        raise InputError(
            f"{source}: the {role}'s name is one line of at most {MAX_NAME_CHARACTERS:,} characters, "
            f"not {reprlib.repr(name)}"
        )
    if _ROUNDED_NUMBER.fullmatch(name.upper() if isinstance(cell, float) else name):
        raise InputError(f"{source}: a spreadsheet has rounded the id to {name}; format that column as text")
    return re.sub(r"^([0-9]+)\.0$", r"\1", name)  # pandas writes 12.0 if the column has gaps.


def texts_in(cell: Any, source: str, separated: bool = True) -> list[str]:
    """The texts of a cell that holds one, a list or a printed list.

    With `separated`, a text may also hold several: with `---` between them, or a new line after each question mark.
    """
    items = cell if isinstance(cell, list) else [cell]
    texts = [text for item in items if not is_missing(item) for text in _unpack(item, source, separated)]
    if any(map(_HALF_CHARACTER.search, texts)):
        raise InputError(f"{source}: a text is cut in the middle of a character")
    return [part for text in texts for part in _SEPARATOR.split(text)] if separated else texts


def is_missing(cell: Any) -> bool:
    """Whether `cell` is one of the values that stand for an empty cell: None, NaN or pandas' NA."""
    return cell is None or (isinstance(cell, float) and cell != cell) or type(cell).__name__ == "NAType"


def is_blank(text: str) -> bool:
    """Whether `text` is white space, or an empty cell's value that has been printed."""
    return text.strip() in ("", "nan", "NaN", "None", "null", "NULL", "<NA>")


def _unpack(item: Any, source: str, may_be_several: bool) -> list[str]:
    if isinstance(item, dict):
        item = next((item[key] for key in ("question", "caption", "text") if key in item), item)
    if not isinstance(item, str):
        raise InputError(f"{source}: expected text, not {reprlib.repr(item)}")
    text = item.strip().strip("\0")
    try:
        if _PRINTED_LIST.fullmatch(text):
            return [_unquote(quoted) for quoted in re.findall(_QUOTED, text.rpartition("dtype=")[0] or text, re.DOTALL)]
        if not (may_be_several and _BROKEN_LIST.fullmatch(text)):
            return [item]
    except (SyntaxError, ValueError):
        pass
    raise InputError(
        f"{source}: {reprlib.repr(text)} looks like a printed list, but not a whole one of quoted texts; "
        "put --- between the questions, or save the table as JSON"
    )


def _unquote(quoted: str) -> str:
    try:
        return json.loads(quoted, strict=False)
    except ValueError:
        with warnings.catch_warnings(action="ignore"):  # of backslashes that escape nothing
            return ast.literal_eval(quoted.replace("\n", " "))
