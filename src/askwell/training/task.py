"""What the training loop needs to know of the thing that it trains."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from torch import Tensor, nn

Logs = dict[str, Tensor | float]


class Task(nn.Module):
    """A loss over rows of some data, and a way to validate. Its child modules are the parts that are trained.

    Keep a model that isn't trained out of the children, in a dataclass or a closure. A task holds no other state that
    changes, and draws random numbers from torch alone: the loop seeds torch for each batch, which makes resuming exact.
    """

    train_size: int
    validation_size: int
    criterion: str
    """The key of `summarise` that chooses the best weights. Higher is better, except for `loss`."""

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        """The loss of the training examples at `rows`, and numbers to log. Steps count from 0."""
        raise NotImplementedError

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        """One outcome for each validation example at `rows`, in plain Python values."""
        raise NotImplementedError

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """Figures from the outcomes of all processes, in the order of the rows. By default, means of dicts."""
        return {name: float(np.mean([outcome[name] for outcome in outcomes])) for name in outcomes[0]}


def outcomes_of(**columns: Tensor) -> list[dict[str, float]]:
    """One dict for each row of equally long tensors."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*(c.tolist() for c in columns.values()), strict=True)]
