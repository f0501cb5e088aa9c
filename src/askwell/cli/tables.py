"""Tables of figures for the terminal."""

from collections.abc import Mapping, Sequence


def with_interval(value: float | None, interval: Sequence[float] | None, scale: float = 100, digits: int = 1) -> str:
    """Such as "85.8 (80.1 to 91.3)", or "-" for a figure that is undefined."""
    if value is None:
        return "-"
    figure, *ends = (f"{number * scale:.{digits}f}" for number in (value, *(interval or ())))
    return f"{figure} ({' to '.join(ends)})" if ends else figure


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """Print rows under their keys, with the first column to the left and the others to the right."""
    lines = [list(rows[0]), *([str(cell) for cell in row.values()] for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *cells in lines:
        print("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip())
