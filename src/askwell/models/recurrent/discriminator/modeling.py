"""The two discriminators as `PreTrainedModel`s."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.batches import SceneBatch
from askwell.core.tokens import PAD, UNKNOWN
from askwell.models.recurrent.base import RecurrentModel
from askwell.models.recurrent.discriminator.configuration import (
    DiscriminatorConfig,
    DynamicDiscriminatorConfig,
    StaticDiscriminatorConfig,
)
from askwell.models.recurrent.lstm import WordLSTM
from askwell.models.recurrent.questioner.configuration import QuestionerConfig
from askwell.models.recurrent.questioner.views import area_shares, build_views


@dataclass
class DiscriminatorOutput(ModelOutput):
    """`logits` [n]: their sigmoid is the probability that each question has the attribute."""

    loss: Tensor | None = None
    logits: Tensor | None = None


def focal_loss(logits: Tensor, labels: Tensor, gamma: float) -> Tensor:
    """The mean of -(1 - p_t)^gamma log p_t, where p_t is the probability given to the true label, 0 or 1."""
    margins = logits.float() * (2 * labels - 1)
    return -((gamma * nn.functional.logsigmoid(-margins)).exp() * nn.functional.logsigmoid(margins)).mean()


class QuestionReader(nn.Module):
    """A question's last LSTM state beside the sum of its embeddings. Unknown words are skipped: they are no clue."""

    def __init__(self, config: DiscriminatorConfig) -> None:
        super().__init__()
        self.lstm = WordLSTM(config.vocab_size, config.embedding_size, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)
        self.size = config.hidden_size + config.embedding_size

    def forward(self, questions: Tensor) -> Tensor:
        """[n, L] to [n, size]."""
        questions = questions.masked_fill(questions == UNKNOWN, PAD)
        words = nn.functional.embedding_bag(questions, self.lstm.embeddings.weight, mode="sum", padding_idx=PAD)
        words = words / (questions != PAD).sum(1, keepdim=True).clamp_min(1).sqrt().to(words.dtype)
        return self.dropout(torch.cat([self.lstm.encode(questions).to(words.dtype), words], dim=-1))


class DynamicDiscriminatorModel(RecurrentModel):
    """D1(Q): did a person write this question, or the Questioner?"""

    config: DynamicDiscriminatorConfig

    def __init__(self, config: DynamicDiscriminatorConfig) -> None:
        super().__init__(config)
        self.reader = QuestionReader(config)
        self.head = nn.Linear(self.reader.size, 1)
        self.post_init()

    @can_return_tuple
    def forward(self, input_ids: Tensor, labels: Tensor | None = None) -> DiscriminatorOutput:
        """Judge `input_ids` [n, L], from `processor.encode_questions`.

        With `labels` [n], 1 for a person's, the loss is the mean of -log D1(Q) for those, -log(1 - D1(Q)) for others.
        """
        logits = self.head(self.reader(input_ids))[:, 0].float()
        return DiscriminatorOutput(loss=None if labels is None else focal_loss(logits, labels, gamma=0), logits=logits)


class StaticDiscriminatorModel(RecurrentModel):
    """D2(Q, I): is this a natural question about this image, or a descriptive one?

    The logit is w . q + (P q) . c, for the question's vector q and the image's context c.
    """

    config: StaticDiscriminatorConfig

    def __init__(self, config: StaticDiscriminatorConfig) -> None:
        super().__init__(config)
        self.reader = QuestionReader(config)
        self.head = nn.Linear(self.reader.size, 1)
        if config.views:
            shared = ("views", "num_categories", "feature_size", "context_size", "dropout")
            self.views = build_views(QuestionerConfig(**{name: getattr(config, name) for name in shared}))
            self.projection = nn.Linear(self.reader.size, config.context_size, bias=False)
        self.post_init()

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor,
        categories: Tensor | None = None,
        spatial: Tensor | None = None,
        object_mask: Tensor | None = None,
        features: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> DiscriminatorOutput:
        """Judge `input_ids` [n, L] about n scenes, the fields of `processor.encode_scenes`, or without an image.

        With `labels` [n], 1 for natural, the loss is the focal loss.
        """
        question = self.reader(input_ids)
        logits = self.head(question)[:, 0].float()
        if self.config.views and categories is not None and spatial is not None and object_mask is not None:
            scenes = SceneBatch(categories, spatial, object_mask.bool(), features)
            context = torch.stack([view(scenes, area_shares(scenes))[:, 0] for view in self.views.values()]).sum(0)
            logits = logits + (self.projection(question) * context).sum(-1) * self.config.context_size**-0.5
        loss = None if labels is None else focal_loss(logits, labels, self.config.gamma)
        return DiscriminatorOutput(loss=loss, logits=logits)
