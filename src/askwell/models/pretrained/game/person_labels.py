"""The model that tells which labels name a person, so that questions can say "person" in their place."""

from dataclasses import dataclass

from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from transformers.utils import ModelOutput, can_return_tuple

from askwell.models.base import AskwellConfig, AskwellModel

PERSON_LABELS = "person_labels"
"""Its role in a checkpoint."""
_SCALE = 10


@strict
class PersonLabelConfig(AskwellConfig):
    """`text_size` is the width of the Oracle's text encoder."""

    model_type = "askwell_person_labels"

    text_size: int = 384


@dataclass
class PersonLabelOutput(ModelOutput):
    """`logits` [L]: that each label names a person."""

    logits: Tensor | None = None


class PersonLabelModel(AskwellModel):
    """Logistic regression on a label's sentence embedding."""

    config_class = PersonLabelConfig
    config: PersonLabelConfig
    main_input_name = "embeddings"

    def __init__(self, config: PersonLabelConfig) -> None:
        super().__init__(config)
        self.linear = nn.Linear(config.text_size, 1)
        self.post_init()

    @can_return_tuple
    def forward(self, embeddings: Tensor) -> PersonLabelOutput:
        """Judge L labels by their unit `embeddings` [L, text_size]."""
        return PersonLabelOutput(logits=self.linear(_SCALE * embeddings.to(self.dtype))[:, 0].float())
