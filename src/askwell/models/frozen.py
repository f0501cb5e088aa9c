"""Work that is done once, and reused for as long as the weights don't change."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")

_prepared: ContextVar[dict[Hashable, Any] | None] = ContextVar("prepared", default=None)
_SMALLEST_PACKED_WEIGHT = 1 << 17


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
        store[key] = make()
    return store[key]


def compute_dtype(weight: Tensor) -> torch.dtype:
    """The type in which products with `weight` come out: its own, or that of mixed precision."""
    device = weight.device.type
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype


def linear(layer: nn.Linear, inputs: Tensor) -> Tensor:
    """`layer(inputs)`, with a frozen weight cast and laid out only once."""
    dtype = compute_dtype(layer.weight)
    product = prepared((layer, dtype), lambda: _prepare_product(layer, dtype))
    return product(inputs.to(dtype)) if product and len(inputs) else layer(inputs)


def _prepare_product(layer: nn.Linear, dtype: torch.dtype) -> Callable[[Tensor], Tensor]:
    """On CPU, a large weight is packed for oneDNN, which doubles the speed of products with few rows."""
    weight, bias = layer.weight.to(dtype), None if layer.bias is None else layer.bias.to(dtype)
    onednn = torch.ops.mkldnn
    large = weight.is_cpu and weight.numel() >= _SMALLEST_PACKED_WEIGHT and torch.backends.mkldnn.is_available()
    if large and (dtype == torch.float32 or (dtype == torch.bfloat16 and onednn._is_mkldnn_bf16_supported())):
        packed = onednn._reorder_linear_weight(weight, 64)
        return lambda inputs: onednn._linear_pointwise(inputs, packed, bias, "none", [], "")
    return lambda inputs: nn.functional.linear(inputs, weight, bias)
