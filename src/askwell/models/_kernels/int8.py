"""Linear layers of a frozen model as products of 8-bit integers, on CPU."""

from functools import partial

import torch
from torch import Tensor, nn

from askwell.models._kernels.hardware import cpu_has
from askwell.models._kernels.mapped_weights import release
from askwell.models._kernels.prepared_weights import compute_dtype

_LARGEST = 127
_SMALLEST_WEIGHT = 100_000
"""A smaller layer gains nothing, and the small ones at a model's end need their precision."""
_OUTLIERS = 16
_FEW_ROWS, _LANES = 6, 32
"""So few rows are multiplied unrounded, in half the time, if their length is a multiple of the kernel's lanes."""
_BLOCK_ROWS = 128
"""Of a weight, rounded at once. Copies of whole weights leave holes in the heap that triple a model's memory."""


def has_int8() -> bool:
    """Whether torch has a fast integer product here. Without VNNI its plain loop is far slower than float32."""
    return hasattr(torch, "_int_mm") and hasattr(torch, "_weight_int8pack_mm") and cpu_has("avx512_vnni")


def quantize(model: nn.Module) -> None:
    """Replace the large linear layers of `model`, which must be on the CPU. Tables of words stay in their file."""
    for name, layer in list(model.named_modules()):
        if type(layer) is nn.Linear and layer.weight.numel() >= _SMALLEST_WEIGHT:
            model.set_submodule(name, Int8Linear(layer))
            release(layer.weight)


class Int8Linear(nn.Module):
    """Each row of the weight, and each row of the input, has a scale of its own.

    A transformer keeps a few channels hundreds of times larger than the rest, which would leave those no bits. So the
    input's largest channels are multiplied apart, in float32, as in LLM.int8() (Dettmers et al., 2022).
    """

    codes: Tensor  # [outputs, inputs]
    scales: Tensor
    ones: Tensor
    bias: Tensor

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.in_features, self.out_features = layer.in_features, layer.out_features
        weight = layer.weight.detach()
        codes, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight), 1)
        for rows in (slice(start, start + _BLOCK_ROWS) for start in range(0, len(weight), _BLOCK_ROWS)):
            block = weight[rows].float()
            scales[rows] = _scales(block.abs())
            codes[rows] = (block / scales[rows]).round_()
        keep = partial(self.register_buffer, persistent=False)
        keep("codes", codes)
        keep("scales", scales[:, 0])
        keep("ones", torch.ones(len(weight), dtype=torch.bfloat16))
        keep("bias", torch.zeros(len(weight)) if layer.bias is None else layer.bias.detach().float().clone())

    def forward(self, input: Tensor) -> Tensor:
        rows = input.reshape(-1, self.in_features)
        if len(rows) <= _FEW_ROWS and self.in_features % _LANES == 0:
            aligned = rows.to(torch.bfloat16, copy=True, memory_format=torch.contiguous_format)
            sums = torch._weight_int8pack_mm(aligned, self.codes, self.ones).float()
        else:
            sums = self._rounded_product(rows.float())
        torch.addcmul(self.bias, sums, self.scales, out=sums)
        return sums.to(compute_dtype(input)).view(*input.shape[:-1], -1)

    def _rounded_product(self, rows: Tensor) -> Tensor:
        sizes = rows.abs()
        apart = sizes.amax(0).topk(min(_OUTLIERS, self.in_features // 8)).indices
        scales = _scales(sizes.index_fill_(1, apart, 0))
        codes = torch.div(rows, scales, out=sizes).index_fill_(1, apart, 0).round_().to(torch.int8)
        sums = torch._int_mm(codes, self.codes.T).float().mul_(scales)
        return sums.addmm_(rows.index_select(1, apart), self.codes.index_select(1, apart).float().T)


def _scales(sizes: Tensor) -> Tensor:
    """[rows, 1]: what one step of the integers stands for in each row."""
    return sizes.amax(-1, keepdim=True).clamp_(min=1e-12) / _LARGEST
