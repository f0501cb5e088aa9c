"""An LSTM's steps over rows of different lengths, with no arithmetic on padding and a backward pass of its own."""

from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn

from askwell.models._kernels.prepared_weights import frozen_weights, linear
from askwell.models._kernels.rows import spare_rows

_BLOCK_ROWS = 256


def time_major(mask: Tensor) -> tuple[Tensor, list[int], Tensor, Tensor]:
    """Lay states out step after step, with the longest rows first and the initial states as step 0.

    Returns the order of the rows, the number of rows at each step, the place of the state after each token of
    `mask` [B, T], and the place of each row's last state.
    """
    lengths = mask.sum(1)
    order = lengths.argsort(descending=True, stable=True)
    rank = order.argsort()
    sizes = torch.bincount(lengths, minlength=1).flip(0).cumsum(0).flip(0)
    starts = sizes.cumsum(0) - sizes
    return order, sizes.tolist(), (starts[mask.cumsum(1)] + rank[:, None])[mask], starts[lengths] + rank


def activate(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    """Turn `gates` [n, 4H] into their activations in place, and return the new hidden and cell state."""
    enter, keep, emit, candidate = gates.chunk(4, dim=1)
    gates[:, : 3 * cell.shape[1]].sigmoid_()
    cell = torch.addcmul(keep * cell, enter, candidate.tanh_())
    return cell.tanh().mul_(emit), cell


class AddRows(torch.autograd.Function):
    """`gates += table[ids]`, a block at a time: fresh memory for all of `table[ids]` costs more than the sums."""

    @staticmethod
    def forward(ctx: Any, gates: Tensor, table: Tensor, ids: Tensor) -> Tensor:
        for block, block_ids in zip(gates.split(_BLOCK_ROWS), ids.split(_BLOCK_ROWS), strict=True):
            block.add_(table.index_select(0, block_ids))
        ctx.mark_dirty(gates)
        ctx.save_for_backward(ids)
        ctx.shape = table.shape
        return gates

    @staticmethod
    def backward(ctx: Any, d_gates: Tensor) -> tuple[Tensor, Tensor, None]:  # type: ignore[override]
        return d_gates, d_gates.new_zeros(ctx.shape).index_add_(0, ctx.saved_tensors[0], d_gates), None


class Recurrence(torch.autograd.Function):
    """The steps of an LSTM over time-major gates, which it overwrites.

    Autograd would add up the weight's gradient step by step; here it is one matrix product.
    """

    @staticmethod
    def forward(
        ctx: Any,
        gates: Tensor,
        weight: Tensor,
        hidden: Tensor,
        cell: Tensor,
        sizes: list[int],
        layer: nn.Linear,
        is_blank: bool,
    ) -> tuple[Tensor, Tensor]:
        gates = gates.detach()
        hiddens, cells = [hidden.to(gates.dtype)], [cell.to(gates.dtype)]
        with frozen_weights(), torch.inference_mode():
            for step in gates.split(sizes[1:]) if len(gates) else ():
                if len(hiddens) > 1 or not is_blank:
                    step.add_(linear(layer, hiddens[-1][: len(step)]))
                hidden, cell = activate(step, cells[-1][: len(step)])
                hiddens.append(hidden)
                cells.append(cell)
        states = torch.cat(hiddens), torch.cat(cells)
        ctx.save_for_backward(gates, weight, *states)
        ctx.sizes, ctx.spare = sizes, spare_rows(len(gates))
        return states

    @staticmethod
    def backward(ctx: Any, d_hidden: Tensor, d_cell: Tensor) -> tuple[Tensor | None, ...]:  # type: ignore[override]
        gates, weight, hidden, cell = ctx.saved_tensors
        sizes, rows = ctx.sizes, ctx.sizes[0]
        starts = [0, *accumulate(sizes)]
        weight, d_hidden, d_cell = weight.to(gates.dtype), d_hidden.clone(), d_cell.clone()
        d_gates, earlier = (like.new_empty(len(gates) + ctx.spare, like.shape[1]) for like in (gates, hidden))
        d_gates[len(gates) :], earlier[len(gates) :] = 0, 0
        sigmoid_backward, tanh_backward = torch.ops.aten.sigmoid_backward, torch.ops.aten.tanh_backward
        for step in range(len(sizes) - 1, 0, -1):
            now = slice(starts[step], starts[step + 1])
            before = slice(starts[step - 1], starts[step - 1] + sizes[step])
            token = slice(now.start - rows, now.stop - rows)
            enter, keep, emit, candidate = gates[token].chunk(4, dim=1)
            d_enter, d_keep, d_emit, d_candidate = d_gates[token].chunk(4, dim=1)
            squashed = cell[now].tanh()
            d_now = d_cell[now].add_(tanh_backward(d_hidden[now] * emit, squashed))
            sigmoid_backward(d_now * candidate, enter, grad_input=d_enter)
            sigmoid_backward(d_now * cell[before], keep, grad_input=d_keep)
            sigmoid_backward(d_hidden[now] * squashed, emit, grad_input=d_emit)
            tanh_backward(d_now * enter, candidate, grad_input=d_candidate)
            d_cell[before].addcmul_(d_now, keep)
            d_hidden[before].addmm_(d_gates[token], weight)
            earlier[token] = hidden[before]
        return d_gates[: len(gates)], d_gates.T @ earlier, d_hidden[:rows], d_cell[:rows], None, None, None
