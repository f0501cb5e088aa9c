"""A Questioner with its data: all that the stages of likelihood and of REINFORCE need to know of a model."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from torch import Tensor, nn

from askwell.natural.rewards import NaturalRollout, Score
from askwell.training.settings import ModelSettings


class Learner(Protocol):
    """A row is one training example: a question for the recurrent model, and a dialogue for an adapter.

    Attributes:
        references: People's questions about each training image, by the numbers in a rollout's `images`.
        decode: From a rollout's tokens [n, L] to text.
    """

    questioner: Any
    train_size: int
    validation_size: int
    references: Sequence[Sequence[str]]
    decode: Callable[[Tensor], list[str]]

    def losses(self, rows: list[int], rollout: NaturalRollout | None = None) -> tuple[Tensor, int]:
        """-log p [n] of the n good questions at `rows`, and their number of tokens. A `rollout` fixes the scenes."""

    def roll_out(
        self, rows: list[int], samples: int, forced: Callable[[Tensor], Tensor] | None = None
    ) -> NaturalRollout:
        """Draw `samples` questions for each row. `forced` gives the beginning to keep of each person's question."""

    def complete(self, rollout: NaturalRollout, count: int) -> Tensor:
        """Monte Carlo completions, as `NaturalRollout.completions` holds them."""

    def judges(self) -> dict[str, Score]:
        """The probability that each of the checkpoint's judges gives a question, by role."""

    def dynamic_discriminator(self, config: ModelSettings | None) -> nn.Module:
        """A new D1 if there is a `config`, and else the checkpoint's."""

    def discriminate(self, dynamic: Any, rows: list[int], rollout: NaturalRollout) -> tuple[Any, Tensor]:
        """D1's output on the good questions at `rows` and on the `rollout`'s, and their labels."""

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        """As `Task.evaluate`."""

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """As `Task.summarise`."""
