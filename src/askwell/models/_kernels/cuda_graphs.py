"""Record a function's CUDA kernels once, and then launch them all with one call."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from weakref import ref

import torch
from torch import Tensor, nn

Work = Callable[..., Sequence[Tensor]]

_MOST_GRAPHS = 8
_graphs: dict[Hashable, tuple[list[Tensor], Callable[[], None], Sequence[Tensor]]] = {}
_lock = Lock()


def replayed(work: Work, inputs: Sequence[Tensor], models: Sequence[nn.Module], settings: Hashable) -> list[Tensor]:
    """`work(*inputs)`, which has fixed shapes and depends only on them, on `models` and on `settings`.

    A graph reads weights by their address, so it follows an optimizer's steps, and is recorded anew if they move.
    """
    kind = inputs[0].device.type
    dtype, is_mixed = torch.get_autocast_dtype(kind), torch.is_autocast_enabled(kind)
    layout = tuple((each.shape, each.dtype) for each in inputs)
    key = settings, layout, dtype, is_mixed, torch.is_inference_mode_enabled(), *map(_identity, models)
    with _lock, torch.autocast(kind, dtype, is_mixed, cache_enabled=False):  # Cached casts would go stale.
        if key not in _graphs:
            own = [each.clone() for each in inputs]
            _graphs[key] = own, *_capture(work, own)
        own, replay, outputs = _graphs[key] = _graphs.pop(key)  # The one used last stands last.
        if len(_graphs) > _MOST_GRAPHS:
            del _graphs[next(iter(_graphs))]
        for place, given in zip(own, inputs, strict=True):
            place.copy_(given)
        replay()
        return [each.clone() for each in outputs]


def _identity(model: nn.Module) -> Hashable:
    return ref(model), model.training, *(each.data_ptr() for each in (*model.parameters(), *model.buffers()))


def _capture(work: Work, inputs: Sequence[Tensor]) -> tuple[Callable[[], None], Sequence[Tensor]]:
    """A function that runs `work` on `inputs` again, and the tensors that it fills."""
    with torch.cuda.device(device := inputs[0].device), torch.random.fork_rng([device]):
        work(*inputs)  # Libraries set themselves up in a first call, which can't be recorded.
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=torch.cuda.Stream(), capture_error_mode="thread_local"):
            return graph.replay, work(*inputs)
