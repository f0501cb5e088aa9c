"""The class of every command, which checks its outputs against its inputs before it runs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from askwell.core.errors import InputError
from askwell.core.files import user_path

_OUTPUTS = frozenset({"--output", "--export", "--save-predictions", "--transcripts"})
_CHECKPOINTS = Path(__file__).parents[1] / "checkpoints"


class GuardedCommand(TyperCommand):
    """Any value that isn't one of the options in `_OUTPUTS` may name an input."""

    def invoke(self, ctx: Any) -> Any:
        written = {param.name for param in self.params if _OUTPUTS.intersection(param.opts)}
        outputs = [value for name, value in ctx.params.items() if name in written and value is not None]
        if outputs:
            from askwell.data.inputs import check_not_input

            inputs = [path for name, value in ctx.params.items() if name not in written for path in _paths_in(value)]
            for output in outputs:
                check_not_input(output, inputs)
        if len({user_path(output).resolve() for output in outputs}) < len(outputs):
            raise InputError(f"{outputs[0]}: is given for two outputs; choose another name for one")
        return super().invoke(ctx)


def _paths_in(value: Any) -> Iterator[str | Path]:
    """A value may be a path, `NAME=FILE` or the name of a shipped checkpoint, or several of them."""
    for each in value if isinstance(value, list | tuple) else [value]:
        if isinstance(each, str | Path):
            yield from filter(None, (each, str(each).partition("=")[2], _CHECKPOINTS / each))
