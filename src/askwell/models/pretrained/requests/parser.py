"""Tags each word of a request with its role, by low-rank adapters on a frozen BERT."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from transformers.utils import ModelOutput, can_return_tuple

from askwell.models.pretrained.text_classifier import TextClassifierConfig, TextClassifierModel, Window

DIRECTIONS = ("left", "right", "top", "bottom", "front", "back", "middle", "edge", "big", "small")
"""Where an object is, or how large, in the photo or among those like it."""
ORDINALS = ("second", "third")
RELATIONS = ("near", "left_of", "right_of", "on", "above", "under", "behind", "before", "inside", "has", "held")
"""How an object stands to its landmark. It `has` what it holds, and is `held` by whoever holds or owns it."""
ROLES = ("", "name", "one", "other", "look", "use", *DIRECTIONS, *ORDINALS, *RELATIONS)
"""A word without a role belongs to the command, or only links others. `one` stands for a name, as in "the red one"."""


class TaggedWord(NamedTuple):
    """A word, its role, and whether it describes the landmark, or what the object is not."""

    text: str
    role: str = ""
    of_landmark: bool = False
    excluded: bool = False


@strict
class RequestParserConfig(TextClassifierConfig):
    """`labels` are the roles. Words after the first `max_tokens` tokens are read in further windows."""

    model_type = "askwell_request_parser"

    labels: list[str] = field(default_factory=lambda: list(ROLES))
    adapted_layers: int = 4


@dataclass
class RequestParserOutput(ModelOutput):
    """`role_logits` [B, T, roles], and `flag_logits` [B, T, 2] of `of_landmark` and `excluded`."""

    role_logits: Tensor | None = None
    flag_logits: Tensor | None = None


class RequestParserModel(TextClassifierModel):
    """A text classifier whose head judges every token. A word's first token speaks for it."""

    config_class = RequestParserConfig
    config: RequestParserConfig

    def __init__(self, config: RequestParserConfig) -> None:
        super().__init__(config)
        self.classifier = nn.Linear(config.feature_size, len(config.labels) + 2)  # type: ignore[assignment]
        self.post_init()

    @can_return_tuple
    def forward(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor) -> RequestParserOutput:  # type: ignore[override]
        """Logits from what `inputs` gives, all [B, T]."""
        logits = self.classifier(self.dropout(self._states(input_ids, token_type_ids, attention_mask.bool()))).float()
        return RequestParserOutput(role_logits=logits[..., :-2], flag_logits=logits[..., -2:])

    def word_logits(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """The logits of the roles [words, roles] and of the flags [words, 2], for the windows' words in order."""
        output = self(**self.inputs(windows), return_dict=True)
        firsts = [(row, at + 2) for row, each in enumerate(windows) for at in _first_tokens(each).values()]
        rows, columns = torch.tensor(firsts, dtype=torch.long, device=self.device).view(-1, 2).T
        return output.role_logits[rows, columns], output.flag_logits[rows, columns]

    @torch.no_grad()
    def tag(self, text: str) -> list[TaggedWord]:
        """The words and marks of one text, in lower case. Of two windows with a word, the first decides."""
        windows = self.windows("", text)
        roles, flags = self.word_logits(windows)
        spans = [span for window in windows for span in _first_tokens(window)]
        tagged: dict[tuple[int, int], TaggedWord] = {}
        for span, role, flag in zip(spans, roles.argmax(-1).tolist(), (flags > 0).tolist(), strict=True):
            tagged.setdefault(span, TaggedWord(text[slice(*span)].lower(), self.config.labels[role], *flag))
        return list(tagged.values())


def _first_tokens(window: Window) -> dict[tuple[int, int], int]:
    return {span: window.words.index(span) for span in window.words}
