"""Linear heads on two frozen models, which say what situation a photo shows, and what one a text describes."""

from dataclasses import field
from typing import Any

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from transformers.modeling_outputs import ImageClassifierOutput
from transformers.utils import can_return_tuple

from askwell.core.errors import InputError
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL
from askwell.models.frozen.text_encoder import TEXT_ENCODER, TextEncoder


@strict
class SituationConfig(AskwellConfig):
    """The situations, by name.

    Args:
        image_text_model: The Hub id or folder of a SigLIP model, whose vectors have `feature_size` numbers.
        encoder: That of a sentence encoder, whose vectors have `meaning_size`.
        looks: Phrases for the ways in which each situation may appear.
        questions: Opening questions that hold for any photo of it, best first.
    """

    model_type = "askwell_situation"

    image_text_model: str = IMAGE_TEXT_MODEL["id"]
    image_text_revision: str | None = None
    feature_size: int = 768
    encoder: str = TEXT_ENCODER["id"]
    encoder_revision: str | None = None
    meaning_size: int = 384
    looks: dict[str, list[str]] = field(default_factory=lambda: {"any": ["a photo"]})
    questions: dict[str, list[str]] = field(default_factory=lambda: {"any": ["What is the story behind this?"]})

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if self.looks.keys() != self.questions.keys():
            raise InputError("SituationConfig: `looks` and `questions` must name the same situations")

    @property
    def entries(self) -> list[tuple[str, str]]:
        """Each logit's situation and look. They are sorted, as a saved config's names are."""
        return [(name, look) for name in sorted(self.looks) for look in self.looks[name]]


class SituationModel(AskwellModel):
    """Has a logit for each look. A situation's probability is the sum of its looks'."""

    config_class = SituationConfig
    config: SituationConfig
    main_input_name = "embeddings"
    uses_processor = False

    def __init__(self, config: SituationConfig) -> None:
        super().__init__(config)
        self.looks = nn.Linear(config.feature_size, len(config.entries))
        self.phrases = nn.Linear(config.meaning_size, len(config.entries), bias=False)
        self.post_init()

    @property
    def encoder(self) -> TextEncoder:
        """The frozen sentence encoder."""
        config = self.config
        return TextEncoder.shared(config.encoder, config.encoder_revision, device=self.device, **self.hub_options)

    @can_return_tuple
    def forward(self, embeddings: Tensor) -> ImageClassifierOutput:
        """The logits [B, looks] of photos' unit `embeddings` [B, size]."""
        return ImageClassifierOutput(logits=self.looks(embeddings.to(self.device, self.dtype)).float())

    def read(self, description: str) -> Tensor:
        """The logits [looks] of a photo's description."""
        return self.phrases(self.encoder.meanings([description])[0].to(self.device, self.dtype)).float()

    def shares(self, logits: Tensor) -> Tensor:
        """The looks' logits as probabilities [..., situations] on the CPU, in the order of the sorted names."""
        sizes = [len(self.config.looks[name]) for name in sorted(self.config.looks)]
        return torch.stack([part.sum(-1) for part in logits.cpu().softmax(-1).split(sizes, -1)], -1)
