"""Read the rows of a table of questions: the VQG files, or a spreadsheet saved as text."""

import csv
import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from askwell.core.errors import InputError
from askwell.core.limits import MAX_NAME_CHARACTERS
from askwell.data.report import Report
from askwell.data.text import read_lines

Entry = tuple[str, str, list[str], list[str]]
"""A place in a file, the image or label that it names, and the questions and captions that it gives."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 50
_QUESTION_HEADER = "questions?(text)?[0-9]*|q[0-9]+"
_CAPTION_HEADER = "captions?[0-9]*"
_ROUNDED_NUMBER = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")


@dataclass(frozen=True)
class KeyColumn:
    """The column that a row's questions belong to: what it holds, and its usual and possible headers, best first."""

    role: str
    usual: str
    headers: tuple[str, ...]


IMAGE = KeyColumn(
    "image",
    "image_id, file_name or photo",
    (
        "(image|img|photo|picture)id",
        "(image|img|photo|picture)?(filename|filepath|file|path)|(image|img|photo|picture)name",
        "(image|img|photo|picture)s?",
        "id",  # Beside `photo`, it would only number the rows.
        "name",
        "(image|img|photo|picture)?url",
    ),
)
LABEL = KeyColumn("label", "label", ("labels?",))


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]
    key: int
    questions: list[int]
    captions: list[int]


def read_table(path: Path, report: Report, key: KeyColumn = IMAGE) -> Iterator[Entry]:
    """Yield the entry of each row under the header."""
    header = find_header(path, report, key)
    if header is None:
        raise InputError(
            f"{path}: is not in a format that askwell reads. A table of questions needs a header within its first "
            f"{_HEADER_WITHIN_LINES} lines, with a column called {key.usual} and one called question"
        )
    for number, cells in _rows(path, header):
        place = f"line {number}"
        if any(cells[len(header.names) :]):
            raise InputError(
                f"{path}, {place}: has more cells than the header's {len(header.names)}; "
                f"put double quotes around text that contains {header.delimiter!r}"
            )
        if len(cells) < len(header.names):
            report.note("row with fewer cells than the header", place)
        cells += [""] * (len(header.names) - len(cells))
        name = re.sub(r"^([0-9]+)\.0$", r"\1", cells[header.key])  # pandas writes 12.0 if the column has gaps.
        if _plain_name(name) == header.names[header.key] and _names(cells) == header.names:
            report.skip("repeated header", place)
        elif not name:
            report.skip(f"row that names no {key.role}", place)
        else:
            _check_name(name, key, f"{path}, {place}")
            yield place, name, _texts(cells, header.questions), _texts(cells, header.captions)


def find_header(path: Path, report: Report, key: KeyColumn = IMAGE) -> _Header | None:
    """The first line that, with one of the delimiters, has the `key` column and one of questions."""
    for number, line in islice(read_lines(path), _HEADER_WITHIN_LINES):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter))
            names = _names(cells)
            keys = [column for pattern in key.headers for column in _matching(names, pattern)]
            if keys and (questions := _matching(names, _QUESTION_HEADER)):
                if names.count(names[keys[0]]) > 1:
                    raise InputError(f"{path}, line {number}: two columns are called {cells[keys[0]]!r}")
                header = _Header(number, delimiter, names, keys[0], questions, _matching(names, _CAPTION_HEADER))
                _report_columns(header, key, cells, report)
                return header
        if line.strip(f'{_DELIMITERS}" \n'):
            report.skip("line above the header", f"line {number}")
    return None


def _report_columns(header: _Header, key: KeyColumn, cells: list[str], report: Report) -> None:
    roles = {key.role: [header.key], "questions": header.questions, "captions": header.captions}
    roles["unused"] = sorted(set(range(len(header.names))).difference(*roles.values()))
    report.columns = {role: [cells[column].strip() for column in used] for role, used in roles.items() if used}
    for column in roles["unused"]:
        if "question" in header.names[column] and not header.names[column].endswith(("id", "type")):
            report.skip("column that isn't called question(s) or question 1, 2, ...", cells[column].strip())


def _plain_name(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _names(cells: list[str]) -> list[str]:
    """Column names without case, spaces or punctuation, up to the last that isn't empty."""
    names = list(map(_plain_name, cells))
    while names and not cells[len(names) - 1].strip():
        names.pop()
    return names


def _matching(names: list[str], pattern: str) -> list[int]:
    return [column for column, name in enumerate(names) if re.fullmatch(pattern, name)]


def _rows(path: Path, header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The first line and the trimmed cells of each row that isn't empty."""
    lines = (line for number, line in read_lines(path) if number > header.line)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    start = header.line + 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield start, cells
            start = header.line + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {start}: a double quote is unmatched or a cell is too long ({error})") from None


def _check_name(name: str, key: KeyColumn, source: str) -> None:
    if len(name) > MAX_NAME_CHARACTERS or "\n" in name:
        raise InputError(
            f"{source}: the {key.role}'s name is one line of at most {MAX_NAME_CHARACTERS:,} characters, "
            f"not {reprlib.repr(name)}"
        )
    if _ROUNDED_NUMBER.fullmatch(name):
        raise InputError(f"{source}: a spreadsheet has rounded the id to {name}; format that column as text")


def _texts(cells: list[str], columns: list[int]) -> list[str]:
    """A cell lists several texts with `---` between them, or with a new line after each question mark."""
    return [text for column in columns for text in re.split(r"---|(?<=\?) *\n", cells[column])]
