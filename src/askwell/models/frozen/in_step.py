"""Runs jobs in step, so that their photos go through a vision model as one batch.

Each job has a thread, but only one runs at a time. A job that reaches a model waits until every other has reached one
too, or has ended. So the code for one photo stays plain, and runs only the models that its photo needs.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor

T = TypeVar("T")
Tensors = Mapping[str, Any]

PHOTOS_AT_ONCE = {"cpu": 1}
"""By type of device. A CPU is as busy with one photo as with many; see `benchmarks/photo.py`."""
_ON_AN_ACCELERATOR = 32


class _Pass(NamedTuple):
    key: Hashable
    run: Callable[..., Tensors]
    inputs: Mapping[str, Tensor]
    outputs: Future[Tensors]


_PAUSES: ContextVar[SimpleQueue[_Pass | None] | None] = ContextVar("pauses", default=None)
"""Where the running job says that it waits for a pass, or with None that it has ended."""


def photos_at_once(device: torch.device | str) -> int:
    """How many jobs are worth running in step."""
    return PHOTOS_AT_ONCE.get(torch.device(device).type, _ON_AN_ACCELERATOR)


def batched(model: Hashable, run: Callable[..., Tensors], inputs: Mapping[str, Tensor]) -> Any:
    """`run(**inputs)`, joined along the first dimension with other jobs' inputs of one shape to the same `model`."""
    if (pauses := _PAUSES.get()) is None:
        return run(**inputs)
    pauses.put(waiting := _Pass((model, *(each.shape for each in inputs.values())), run, inputs, Future()))
    return waiting.outputs.result()


def in_step(jobs: Sequence[Callable[[], T]], device: torch.device | str) -> list[T]:
    """Each job's result. If any fail, the first one's error is raised."""
    size = photos_at_once(device)
    if size == 1 or len(jobs) == 1:
        return [job() for job in jobs]
    return [result for start in range(0, len(jobs), size) for result in _in_step(jobs[start : start + size])]


def _in_step(jobs: Sequence[Callable[[], T]]) -> list[T]:
    pauses: SimpleQueue[_Pass | None] = SimpleQueue()

    def perform(job: Callable[[], T]) -> T:
        _PAUSES.set(pauses)
        try:
            return job()
        finally:
            pauses.put(None)

    threads, results, waiting = ThreadPoolExecutor(len(jobs), "askwell-step"), [], list[_Pass]()
    try:
        for job in jobs:
            results.append(threads.submit(copy_context().run, perform, job))
            waiting += filter(None, [pauses.get()])
        while waiting:
            alike = [each for each in waiting if each.key == waiting[0].key]
            for each, resume in zip(alike, _run(alike), strict=True):
                waiting = [other for other in waiting if other is not each]
                resume()
                waiting += filter(None, [pauses.get()])
    finally:  # After Ctrl-C, no job may be left waiting.
        for each in waiting:
            each.outputs.cancel()
        threads.shutdown(wait=False)
    return [result.result() for result in results]


def _run(passes: Sequence[_Pass]) -> list[Callable[[], None]]:
    """For each job, what wakes it with its outputs, or with the model's error."""
    try:
        return [partial(x.outputs.set_result, own) for x, own in zip(passes, _outputs_of(passes), strict=True)]
    except Exception as error:
        return [partial(each.outputs.set_exception, error) for each in passes]


def _outputs_of(passes: Sequence[_Pass]) -> list[Tensors]:
    first = passes[0]
    outputs = first.run(**{name: torch.cat([each.inputs[name] for each in passes]) for name in first.inputs})
    parts = {name: value.chunk(len(passes)) for name, value in outputs.items() if isinstance(value, Tensor)}
    return [type(outputs)(**{name: part[row] for name, part in parts.items()}) for row in range(len(passes))]
