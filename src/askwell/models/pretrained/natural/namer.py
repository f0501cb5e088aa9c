"""Names what an image-text model sees, from a list of words whose embeddings it holds."""

from collections.abc import Collection
from dataclasses import field

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from transformers.modeling_outputs import ImageClassifierOutput
from transformers.utils import can_return_tuple

from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL

NOTHING = ""
"""The word for a blank picture."""


@strict
class NamerConfig(AskwellConfig):
    """The words, and how sure the namer must be of one.

    Args:
        image_text_model: The Hub id or folder of a SigLIP model.
        groups: Rival words, each group as `wider: word, word, ...`. A word comes once for each of its looks.
        labels: The word for each of a detector's labels that isn't one already.
        scale: Multiplies cosines, to give logits.
        least_share: The probability that a group needs to be named.
        least_alone: If no group has that, the likeliest word is named with this much.
        least_lead: The share of its group's probability that a word needs. With less, the wider word is said.
        support: What a detector's sure label adds to its word's logits.
    """

    model_type = "askwell_namer"

    image_text_model: str = IMAGE_TEXT_MODEL["id"]
    image_text_revision: str | None = None
    feature_size: int = 768
    groups: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    scale: float | int = 100
    least_share: float | int = 0.3
    least_alone: float | int = 0.12
    least_lead: float | int = 0.6
    support: float | int = 1.5


class NamerModel(AskwellModel):
    """A linear classifier. Its weights are text embeddings, and its biases make the words' scores comparable."""

    config_class = NamerConfig
    config: NamerConfig
    uses_processor = False
    main_input_name = "embeddings"

    def __init__(self, config: NamerConfig) -> None:
        super().__init__(config)
        groups = [group.split(": ") for group in config.groups]
        self.wider = [wider for wider, _ in groups]
        self.entries = [(number, word) for number, (_, words) in enumerate(groups) for word in words.split(", ")]
        self.looks = nn.Linear(config.feature_size, len(self.entries))
        self.post_init()

    @can_return_tuple
    def forward(self, embeddings: Tensor) -> ImageClassifierOutput:
        """The cosine [B, looks] of unit `embeddings` [B, size] with each look, plus that look's bias."""
        return ImageClassifierOutput(logits=self.looks(embeddings.to(self.device, self.dtype)))

    @torch.no_grad()
    def shares(self, embedding: Tensor, supported: Collection[str] = ()) -> dict[tuple[int, str], float]:
        """The probability of each word, after its group's number. In half precision, cosines would be too coarse."""
        with torch.autocast(self.device.type, enabled=False):
            cosines = self.looks.weight.float() @ embedding.to(self.device) + self.looks.bias.float()
        support = torch.tensor([word in supported for _, word in self.entries]) * self.config.support
        logits = self.config.scale * cosines.cpu() + support
        shares = dict.fromkeys(self.entries, 0.0)
        for entry, share in zip(self.entries, logits.softmax(0).tolist(), strict=True):
            shares[entry] += share
        return shares

    def name(self, embedding: Tensor, supported: Collection[str] = ()) -> list[str]:
        """One word for each group that is clearly there, surest first. There may be none."""
        totals, best = [0.0] * len(self.wider), {}
        for (group, word), share in sorted(self.shares(embedding, supported).items(), key=lambda item: item[1]):
            totals[group], best[group] = totals[group] + share, (word, share)
        words = []
        for group in sorted(best, key=lambda group: -totals[group]):
            (word, share), wider = best[group], self.wider[group]
            if wider and totals[group] >= self.config.least_share and share < self.config.least_lead * totals[group]:
                words.append(wider)
            elif (totals[group] if wider else share) >= self.config.least_share:
                words.append(word)
        return list(dict.fromkeys(words))

    def likeliest(self, embedding: Tensor, other_than: Collection[str]) -> list[str]:
        """The best word for a busy photo, in which many things share the probability. There may be none."""
        shares = self.shares(embedding)
        words = sorted((entry for entry in shares if entry[1] not in other_than), key=lambda entry: -shares[entry])
        return [entry[1] for entry in words[:1] if shares[entry] >= self.config.least_alone]
