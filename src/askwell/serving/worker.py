"""The thread that runs the models, and the queue before it. The event loop goes on answering meanwhile."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import torch
from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from torch.nn.modules.module import register_module_forward_pre_hook

from askwell.data.photo_sources import only_sent_photos
from askwell.models.frozen.in_step import in_step, photos_at_once

T = TypeVar("T")


class Worker:
    """Runs jobs in order of arrival, for at most `queue_size` requests. On a GPU, those that wait share batches."""

    def __init__(self, queue_size: int, device: torch.device | str = "cpu") -> None:
        self.queue_size, self.pending, self._device = queue_size, 0, device
        self._waiting: deque[Callable[[], None]] = deque()
        self._thread = ThreadPoolExecutor(1, "askwell-models")

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place in the queue, or a 503. Take it before reading the body, which bounds the memory of bodies."""
        if self.pending >= self.queue_size:
            raise HTTPException(503, f"The queue of {self.queue_size} is full. Try again.", {"Retry-After": "1"})
        self.pending += 1
        try:
            yield
        finally:
            self.pending -= 1

    async def run(self, job: Callable[[], T]) -> T:
        """The result of `job`, in which text that stands for a photo is never a path or a URL.

        If this is cancelled, a waiting job is dropped, and a running one ends at its models' next layer.
        """
        cancelled, result = threading.Event(), Future[T]()
        self._waiting.append(partial(_perform, job, cancelled, result))
        self._thread.submit(self._run_waiting)
        try:
            return await asyncio.wrap_future(result)
        finally:
            cancelled.set()

    def _run_waiting(self) -> None:
        count = min(len(self._waiting), photos_at_once(self._device))
        in_step([self._waiting.popleft() for _ in range(count)], self._device)


def _perform(job: Callable[[], T], cancelled: threading.Event, result: Future[T]) -> None:
    """Its client gets the result, or the error, without waiting for the other jobs."""
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(_until_cancelled(job, cancelled))
        except BaseException as error:
            result.set_exception(error)


class _Cancelled(BaseException):
    """Not an `Exception`, so that no library takes it for a fault that it can work round."""


def _until_cancelled(job: Callable[[], T], cancelled: threading.Event) -> T:
    thread = threading.current_thread()

    def check(*_: object) -> None:
        if cancelled.is_set() and threading.current_thread() is thread:
            raise _Cancelled

    with register_module_forward_pre_hook(check), only_sent_photos():
        return job()


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """The result of `work`, which is cancelled if the client leaves or the server stops. Read the body first."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(_disconnect(request))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    except asyncio.CancelledError:  # uvicorn cancels the requests that outlast its grace period.
        raise HTTPException(503, "The server is stopping. Try again.", {"Retry-After": "1"}) from None
    finally:
        working.cancel()
        leaving.cancel()


async def _disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
