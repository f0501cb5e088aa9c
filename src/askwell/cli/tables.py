"""Tables for the terminal, and in Markdown for the manual."""

import statistics
import sys
from collections.abc import Mapping, Sequence
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_UNWRAPPED = 100_000


def with_interval(
    value: float | None, interval: Sequence[float] | None, scale: float = 100, digits: int = 1, signed: bool = False
) -> str:
    """Such as "85.8 (80.1 to 91.3)", or "-" for a figure that is undefined."""
    if value is None:
        return "-"
    figure, *ends = (f"{number * scale:{'+' * signed}.{digits}f}" for number in (value, *(interval or ())))
    return f"{figure} ({' to '.join(ends)})" if ends else figure


def with_deviation(values: Sequence[float], scale: float = 100, digits: int = 1) -> str:
    """The mean of `values` and, if there are several, their standard deviation: "76.4 ± 1.2"."""
    figures = [statistics.fmean(values), *([statistics.stdev(values)] if len(values) > 1 else [])]
    return " ± ".join(f"{number * scale:.{digits}f}" for number in figures)


def print_table(
    rows: Sequence[Mapping[str, object]], justify: Literal["left", "right"] = "right", markdown: bool = False
) -> None:
    """Print rows under their keys. The first column is at the left, and only a terminal gets wrapped cells."""
    table, names = Table(box=box.MARKDOWN if markdown else None, pad_edge=markdown), list(rows[0])
    table.add_column(Text(names[0]), overflow="fold")
    for name in names[1:]:
        table.add_column(Text(name), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(row[name])) for name in names))  # As `Text`, a user's "[red]" is no markup.
    console = Console(width=None if sys.stdout.isatty() and not markdown else _UNWRAPPED)
    with console.capture() as captured:
        console.print(table)
    print(*map(str.rstrip, captured.get().splitlines()), sep="\n", flush=True)
