"""Work that is done once, and reused for as long as the weights don't change."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from askwell.models._kernels.packed_products import prepare_product

T = TypeVar("T")

_prepared: ContextVar[dict[Hashable, Any] | None] = ContextVar("prepared", default=None)
_USUAL_ROWS = 64


@contextmanager
def frozen_weights() -> Iterator[None]:
    """Run without gradients, and promise that no weight changes before the outermost such block ends."""
    outer = _prepared.get()
    token = _prepared.set({} if outer is None else outer)
    try:
        with torch.no_grad():
            yield
    finally:
        _prepared.reset(token)


def prepared(key: Hashable, make: Callable[[], T]) -> T | None:
    """`make()`, called once for each key inside `frozen_weights`. None outside, where weights may change."""
    store = _prepared.get()
    if store is None or torch.is_grad_enabled():
        return None
    if key not in store:
        with torch.inference_mode(False), torch.no_grad():  # It may be written to outside inference mode.
            store[key] = make()
    return store[key]


def compute_dtype(weight: Tensor) -> torch.dtype:
    """The type in which products with `weight` come out: its own, or that of mixed precision."""
    device = weight.device.type
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype


def linear(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """`layer(inputs)`, with a frozen weight cast and laid out only once."""
    dtype = compute_dtype(layer.weight)
    product = prepared((layer, dtype), lambda: prepare_product(layer, dtype, _USUAL_ROWS))
    return product(inputs.to(dtype)) if product and len(inputs) else layer(inputs)
