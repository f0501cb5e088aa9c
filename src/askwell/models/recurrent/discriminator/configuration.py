"""The discriminators' configs. The paper gives no sizes, so the defaults are ours."""

from dataclasses import field
from typing import Any

from huggingface_hub.dataclasses import strict

from askwell.core.errors import InputError
from askwell.models.recurrent.configuration import RecurrentConfig
from askwell.models.recurrent.questioner.configuration import VIEWS


class DiscriminatorConfig(RecurrentConfig):
    """The sizes of the LSTM that reads the question."""

    embedding_size: int = 64
    hidden_size: int = 64
    dropout: float | int = 0.2


@strict
class DynamicDiscriminatorConfig(DiscriminatorConfig):
    """D1, which sees only the question."""

    model_type = "askwell_dynamic_discriminator"


@strict
class StaticDiscriminatorConfig(DiscriminatorConfig):
    """D2, which also sees the image.

    Args:
        views: What it sees of a scene, as for the Questioner. With none, it judges the words alone.
        gamma: The exponent of the focal loss; 0 gives cross-entropy.
    """

    model_type = "askwell_static_discriminator"

    views: list[str] = field(default_factory=lambda: ["areas"])
    feature_size: int = 1000
    context_size: int = 64
    gamma: float | int = 2.0

    def __post_init__(self, **kwargs: Any) -> None:
        if not set(self.views) <= set(VIEWS):
            raise InputError(f"views must be among {', '.join(VIEWS)}, not {self.views}")
        super().__post_init__(**kwargs)
