"""The Guesser's config."""

from typing import Any

from huggingface_hub.dataclasses import strict

from askwell.core.errors import InputError
from askwell.models.recurrent.oracle.configuration import ListenerConfig


@strict
class GuesserConfig(ListenerConfig):
    """The defaults are the sizes of Zhang et al. `ListenerConfig` describes the other fields.

    Args:
        tracker: `flat` reads the whole dialogue with one LSTM, as in the paper. `bayes` updates a belief at each turn.
        error_rate: The share of wrong answers that the `bayes` tracker allows for.
    """

    model_type = "askwell_guesser"

    category_size: int = 256
    tracker: str = "flat"
    error_rate: float = 0.1

    def __post_init__(self, **kwargs: Any) -> None:
        if self.tracker not in ("flat", "bayes"):
            raise InputError(f"tracker must be flat or bayes, not {self.tracker!r}")
        if not 0 < self.error_rate < 0.5:
            raise InputError(f"error_rate must lie between 0 and 0.5, not {self.error_rate}")
        super().__post_init__(**kwargs)
