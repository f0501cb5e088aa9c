"""Arguments of the form `[NAME=]FILE`, which give a system or a run its name in a table or a legend."""

from collections.abc import Sequence
from pathlib import Path

from askwell.core.errors import InputError


def named_paths(arguments: Sequence[str]) -> dict[str, Path]:
    """Without a name a file goes by its stem, or by its whole path where that stem is not its own alone."""
    pairs = [
        argument.split("=", 1) if "=" in argument and not Path(argument).exists() else ["", argument]
        for argument in arguments
    ]
    stems = [Path(path).name.partition(".")[0] for _, path in pairs]
    named: dict[str, Path] = {}
    for (given, path), stem in zip(pairs, stems, strict=True):
        name = given or (stem if stem and stems.count(stem) == 1 else path)
        if name in named:
            raise InputError(f"{name}: two files have this name; tell them apart with NAME=FILE")
        named[name] = Path(path).expanduser()
    return named
