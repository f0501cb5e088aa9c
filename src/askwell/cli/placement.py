"""The options that say where, and in which precision, a command runs its models."""

from typing import Annotated, Any, Literal

import typer

from askwell.core.errors import InputError

DEVICES = "Where the models run: cpu, cuda, cuda:1, mps, ..."
Device = Annotated[str, typer.Option(help=DEVICES)]
Precision = Annotated[
    Literal["float32", "bfloat16", "float16"] | None, typer.Option(help="The precision of the models.")
]
Backend = Annotated[
    Literal["torch", "int8"] | None,
    typer.Option(
        help="int8 runs the large pretrained models in 8 bits, on CPU.",
        show_default="int8 if the checkpoint and the CPU allow it, and there is no --dtype",
    ),
]


def placement(device: str, dtype: str | None = "float32") -> dict[str, Any]:
    """The keyword arguments `device` and `dtype`. A device that this machine lacks is refused."""
    import torch

    try:
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"--device {device}: can't be used here: {str(error).splitlines()[0]}") from None
    return {"device": torch.device(device), "dtype": dtype and getattr(torch, dtype)}
