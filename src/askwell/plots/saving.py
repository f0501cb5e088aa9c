"""The look that all figures share, and their files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path

SUFFIXES = (".png", ".svg", ".pdf")


def save_figure(draw: Callable[[], Figure], path: AnyPath) -> None:
    """Draw a figure in the common style, in which a `$` in a label is just text, and write it to `path`."""
    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a figure's name should end in one of {', '.join(SUFFIXES)}")
    style: Any = {
        "axes.spines.right": False,
        "axes.spines.top": False,
        "figure.constrained_layout.use": True,
        "grid.alpha": 0.3,
        "legend.frameon": False,
        "savefig.dpi": 130,
        "text.parse_math": False,
    }
    with matplotlib.rc_context(style), atomic_path(path) as draft:
        draw().savefig(draft)
