"""A mode in which no shape depends on a value, and no value is read back to the host, as CUDA graphs require.

The recurrent models then compute on padding and finished rows, and use their weights as they are, never prepared ones.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from torch import Tensor, nn

from askwell.models._kernels import prepared_weights

_mode = threading.local()  # `torch.compile` can't read a `ContextVar`.


@contextmanager
def fixed_shapes() -> Iterator[None]:
    """Turn the mode on in this thread. It is for work without gradients."""
    before, _mode.is_on = shapes_are_fixed(), True
    try:
        yield
    finally:
        _mode.is_on = before


def shapes_are_fixed() -> bool:
    """Whether the mode is on."""
    return getattr(_mode, "is_on", False)


def linear(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """`layer(inputs)`. A graph outlives prepared weights, and has to see those that training has changed."""
    return layer(inputs) if shapes_are_fixed() else prepared_weights.linear(layer, inputs)
