"""A stage's log: JSON Lines of `step` and named numbers, also sent to Accelerate's trackers."""

import json
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from accelerate.utils import gather_object

from askwell.core.files import writing
from askwell.training.run import Run


class Log:
    """Collects the numbers of each batch, and writes their means over batches and processes."""

    def __init__(self, run: Run, size: int) -> None:
        """Lines past `size` bytes are dropped: they were written after the state that is being resumed."""
        self.run, self.path = run, run.folder / "log.jsonl"
        self._pending: list[Mapping[str, float]] = []
        if run.accelerator.is_main_process:
            with writing(self.path), self.path.open("ab") as file:
                file.truncate(min(size, file.tell()))

    def add(self, numbers: Mapping[str, float]) -> None:
        """Count one batch's numbers toward the next line."""
        self._pending.append(numbers)

    def flush(self, step: int) -> None:
        """Write the means since the last line. Every process must call this."""
        columns = defaultdict(list)
        for numbers in gather_object(self._pending):
            for name, value in numbers.items():
                columns[name].append(value)
        self._pending = []
        self.write(step, {name: float(np.mean(values)) for name, values in columns.items()})

    def write(self, step: int, numbers: Mapping[str, float]) -> None:
        """Write one line."""
        if self.run.accelerator.is_main_process:
            with writing(self.path), self.path.open("a", encoding="utf-8") as file:
                print(json.dumps({"step": step} | {name: round(x, 6) for name, x in numbers.items()}), file=file)
            self.run.accelerator.log({f"{self.run.stage}/{name}": x for name, x in numbers.items()}, step=step)
