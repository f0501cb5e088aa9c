"""Tables as text: the VQG files, or a spreadsheet saved as CSV."""

import csv
from collections.abc import Iterator
from itertools import islice
from operator import eq
from pathlib import Path

from askwell.core.errors import InputError
from askwell.data.report import Report
from askwell.data.tables.columns import Columns, Layout, NoColumnsError, Rows, plain_name
from askwell.data.text import read_lines

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 50


def open_delimited(path: Path, layout: Layout, report: Report) -> tuple[Columns, Rows]:
    """The header is the first line that, with one of the delimiters, has the layout's columns."""
    for number, line in islice(read_lines(path), _HEADER_WITHIN_LINES):
        for delimiter in _DELIMITERS:
            headers = _trimmed(next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)))
            if columns := layout.columns(headers, f"{path}, line {number}"):
                return columns, _rows(path, number, delimiter, headers, report)
        if line.strip(f'{_DELIMITERS}" \n'):
            report.skip("line above the header", f"line {number}")
    raise NoColumnsError(
        f"{path}: is not in a format that askwell reads. A table of questions needs a header within its first "
        f"{_HEADER_WITHIN_LINES} lines, with {layout.needs}"
    )


def _rows(path: Path, header_line: int, delimiter: str, headers: list[str], report: Report) -> Rows:
    names = list(map(plain_name, headers))
    for number, cells in _split_lines(path, header_line, delimiter):
        place = f"line {number}"
        if any(cells[len(headers) :]):
            raise InputError(
                f"{path}, {place}: has more cells than the header's {len(headers)}; "
                f"put double quotes around text that contains {delimiter!r}"
            )
        if len(cells) < len(headers):
            report.note("row with fewer cells than the header", place)
        if len(cells) >= len(names) and all(map(eq, map(plain_name, cells), names)):
            report.skip("repeated header", place)
        else:
            yield place, [*cells, *[None] * (len(headers) - len(cells))]


def _split_lines(path: Path, header_line: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The first line and the trimmed cells of each row that isn't empty."""
    lines = (line for number, line in read_lines(path) if number > header_line)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = header_line + 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield start, cells
            start = header_line + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {start}: a double quote is unmatched or a cell is too long ({error})") from None


def _trimmed(cells: list[str]) -> list[str]:
    """Up to the last cell that isn't empty."""
    while cells and not cells[-1].strip():
        cells.pop()
    return cells
