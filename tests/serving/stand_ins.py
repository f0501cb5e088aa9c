"""Pipelines without models, for tests of the server alone."""

from collections.abc import Iterator
from queue import Queue
from threading import Event, Semaphore

import torch

from askwell.pipelines.options import GameOptions


class Echo:
    """Replies with the options that it was given."""

    task_name, call_options, device = "guess-what", GameOptions, "cpu"

    def __call__(self, inputs, batch_size=None, **options):
        if isinstance(inputs, Iterator):
            return (self.reply(given, options) for given in inputs)
        return self.reply(inputs, options)

    def reply(self, given, options):
        return options


class Held(Echo):
    """Runs a layer again and again for each input, until it is let go. It replies with the input's inverse."""

    def __init__(self):
        self.go, self.started, self.interrupted = Semaphore(0), Queue(), Event()

    def reply(self, given, options):
        self.started.put(given)
        try:
            for _ in range(6000):
                torch.nn.Identity()(given)
                if self.go.acquire(timeout=0.01):
                    break
        except BaseException:
            self.interrupted.set()
            raise
        return 1 / given
