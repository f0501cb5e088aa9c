"""Matrix products with a weight that doesn't change, so that it can be laid out for the processor once."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor, nn

from askwell.models._kernels.hardware import cpu_name

Product = Callable[[Tensor], Tensor]

_SMALLEST_PACKED_WEIGHT = 1 << 16
_WIDEST_UNPADDED = 1024
_MKL = ("_mkl_reorder_linear_weight", "_mkl_linear")
_ONEDNN = ("_reorder_linear_weight", "_linear_pointwise", "_is_mkldnn_bf16_supported")


def has_operators(library: object, *names: str) -> bool:
    """Whether this build of torch has these private operators. Where it lacks one, the plain layer runs."""
    return torch.backends.mkldnn.is_available() and all(hasattr(library, name) for name in names)


def prepare_product(layer: nn.Linear, dtype: torch.dtype, usual_rows: int) -> Product:
    """`layer` in `dtype`, without gradients, for any number of rows but zero. It is tuned for `usual_rows`.

    On CPU a large weight is packed, which doubles the speed of products with few rows.
    """
    weight = layer.weight.detach().to(dtype)
    bias = None if layer.bias is None else layer.bias.detach().to(dtype)
    mkl, onednn = torch.ops.mkl, torch.ops.mkldnn
    large = weight.is_cpu and weight.numel() >= _SMALLEST_PACKED_WEIGHT
    if large and dtype == torch.float32 and _mkl_is_faster() and has_operators(mkl, *_MKL):
        packed = mkl._mkl_reorder_linear_weight(weight, usual_rows)
        # The last argument must be the present number of rows, or torch falls back on the plain weight.
        return lambda inputs: mkl._mkl_linear(inputs, packed, weight, bias, inputs.shape[:-1].numel())
    packable = large and has_operators(onednn, *_ONEDNN)
    if packable and (dtype == torch.float32 or (dtype == torch.bfloat16 and onednn._is_mkldnn_bf16_supported())):
        return _onednn_product(weight, bias, usual_rows)
    return lambda inputs: nn.functional.linear(inputs, weight, bias)


def _onednn_product(weight: Tensor, bias: Tensor | None, usual_rows: int) -> Product:
    """A wide layer gets spare outputs, since oneDNN is up to a third slower on an odd number of blocks of 64."""
    onednn, width = torch.ops.mkldnn, len(weight)
    if width > _WIDEST_UNPADDED and (spare := -width % 128):
        weight = nn.functional.pad(weight, (0, 0, 0, spare))
        bias = None if bias is None else nn.functional.pad(bias, (0, spare))
    packed = onednn._reorder_linear_weight(weight, usual_rows)

    def product(inputs: Tensor) -> Tensor:
        return onednn._linear_pointwise(inputs, packed, bias, "none", [], "")

    return product if len(weight) == width else lambda inputs: product(inputs)[..., :width]


@cache
def _mkl_is_faster() -> bool:
    """MKL beats oneDNN on Intel's processors, and keeps its best kernels from the others."""
    return torch.backends.mkl.is_available() and "Intel" in cpu_name()
