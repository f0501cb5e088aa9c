"""A classifier of what a person says to a question: low-rank adapters (LoRA) and a head on a frozen BERT."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, PreTrainedConfig, PreTrainedModel
from transformers import initialization as init
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.errors import InputError
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.frozen.access import using_hub_options
from askwell.models.frozen.downloads import announce
from askwell.models.frozen.hub_model import PinnedModel, load_tokenizer
from askwell.models.frozen.text_encoder import TEXT_ENCODER

WORD = re.compile(r"[\w\u0300-\u036f]+|[^\s\ufe0f\u200d\U0001f3fb-\U0001f3ff]")
"""A word or a single mark. The modifiers of emoji, such as skin tones, are left out."""
Span = tuple[int, int]
"""Where some characters of a text start and end."""
_QUESTION_TOKENS = 32


@strict
class TextClassifierConfig(AskwellConfig):
    """The encoder, and what is learned on it. Training fills in the encoder's revision and sizes, and `temperature`.

    Args:
        labels: The classes. Put first the one that says least, such as `ordinary`: a text longer than `max_tokens`
            is read in overlapping windows, and gets the probabilities of the window that is least of that class.
        adapted_layers: How many of the encoder's layers, from the top, get adapters. Fewer are quicker to train.
        temperature: Divides the logits, which calibrates the probabilities.
    """

    model_type = "askwell_text_classifier"

    labels: list[str] = field(default_factory=lambda: ["no", "yes"])
    encoder: str = TEXT_ENCODER["id"]
    encoder_revision: str | None = None
    feature_size: int = 384
    intermediate_size: int = 1536
    adapted_layers: int = 6
    rank: int = 16
    max_tokens: int = 64
    dropout: float | int = 0.1
    temperature: float | int = 1

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if len(self.labels) < 2 or len(set(self.labels)) < len(self.labels):
            raise InputError(f"TextClassifierConfig: labels must be two or more different names, not {self.labels}")
        if min(self.adapted_layers, self.rank, self.temperature) <= 0 or not 2 <= self.max_tokens <= 448:
            raise InputError(
                "TextClassifierConfig: adapted_layers, rank and temperature must be positive, and max_tokens 2 to 448"
            )


@dataclass
class TextClassifierOutput(ModelOutput):
    """`logits` [B, labels] before the temperature."""

    loss: Tensor | None = None
    logits: Tensor | None = None


class Window(NamedTuple):
    """The tokens of a question and of a stretch of a text. `words` holds the span of each text token's word."""

    question: list[int]
    text: list[int]
    words: list[Span]


class Prediction(NamedTuple):
    """A calibrated probability for each label."""

    probabilities: dict[str, float]

    @property
    def label(self) -> str:
        """The likeliest label."""
        return max(self.probabilities, key=self.probabilities.__getitem__)


class FrozenBert(PinnedModel):
    """An encoder with plain layers, through which gradients can pass, and its tokenizer."""

    kind = "text encoder"

    def __init__(self, id: str, revision: str | None = None, **placement: Any) -> None:
        super().__init__(id, revision, **placement)
        self.tokenizer = load_tokenizer(id, self.revision)

    def _prepared(self) -> PreTrainedModel:
        announce(self.id, self.revision)
        model: Any = self._load(AutoConfig.from_pretrained(self.id, **self._source))
        return model.to(self.device, self.dtype).eval().requires_grad_(False)

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        if config.model_type != "bert":
            raise ValueError(f"a text classifier needs a BERT model, not {config.model_type}")
        return self._from_pretrained(AutoModel, config)


@lru_cache(maxsize=2)
def frozen_bert(id: str, revision: str | None, device: torch.device, dtype: torch.dtype) -> FrozenBert:
    """The encoder that all classifiers in this process share."""
    with torch.inference_mode(False):
        return FrozenBert(id, revision, device=device, dtype=dtype)


class _Adapter(nn.Module):
    """Adds a low-rank update to a frozen linear layer: W x + B A x, where B starts at zero."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Linear(inputs, rank, bias=False)
        self.up = _ZeroLinear(rank, outputs, bias=False)

    def forward(self, frozen: nn.Module, states: Tensor) -> Tensor:
        return frozen(states) + self.up(self.down(states))


class _ZeroLinear(nn.Linear):
    """A linear layer whose weights start at zero."""


class TextClassifierModel(AskwellModel):
    """Classifies a text, given the question that it answers. It holds the adapters and the head alone."""

    config_class = TextClassifierConfig
    config: TextClassifierConfig
    uses_processor = False

    def __init__(self, config: TextClassifierConfig) -> None:
        super().__init__(config)
        size, wide = config.feature_size, config.intermediate_size
        shapes = dict.fromkeys(("query", "key", "value", "attended"), (size, size))
        shapes |= {"widen": (size, wide), "narrow": (wide, size)}
        self.adapters = nn.ModuleList(
            nn.ModuleDict({name: _Adapter(*shape, config.rank) for name, shape in shapes.items()})
            for _ in range(config.adapted_layers)
        )
        self.repeated = _ZeroLinear(1, size, bias=False)
        self.dropout = nn.Dropout(config.dropout)
        self.classifier = _ZeroLinear(2 * size, len(config.labels))
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, _ZeroLinear):
            init.zeros_(module.weight)

    @property
    def encoder(self) -> FrozenBert:
        """The frozen encoder, in this model's precision or in that of autocast."""
        kind = self.device.type
        dtype = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else self.dtype
        with using_hub_options(self.hub_options):
            return frozen_bert(self.config.encoder, self.config.encoder_revision, self.device, dtype)

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor,
        token_type_ids: Tensor,
        attention_mask: Tensor,
        labels: Tensor | None = None,
    ) -> TextClassifierOutput:
        """Logits from what `inputs` gives, all [B, T]. The loss is the cross-entropy of `labels` [B]."""
        mask = attention_mask.bool()
        states = self.dropout(self._states(input_ids, token_type_ids, mask))
        in_text = (mask & token_type_ids.bool())[..., None]
        pooled = torch.cat([states[:, 0], (states * in_text).sum(1) / in_text.sum(1)], -1)
        logits = self.classifier(pooled).float()
        return TextClassifierOutput(loss=None if labels is None else cross_entropy(logits, labels), logits=logits)

    def _states(self, ids: Tensor, types: Tensor, mask: Tensor) -> Tensor:
        """BERT's last states [B, T, size]. Its layers are called from here, so the shared encoder is never changed.

        A token that stands in both the question and the text is marked. Only attention sees any padding.
        """
        bert = self.encoder.model
        repeated = ((ids[..., None] == ids[:, None]) & (types[..., None] != types[:, None]) & mask[:, None]).any(-1)
        states = bert.embeddings(input_ids=ids, token_type_ids=types)[mask]  # [tokens, size]
        plain_layers = len(bert.encoder.layer) - len(self.adapters)

        def padded(tokens: Tensor) -> Tensor:
            return tokens.new_zeros(*mask.shape, tokens.shape[-1]).index_put((mask,), tokens)

        def linear(depth: int, name: str, frozen: nn.Module, tokens: Tensor) -> Tensor:
            adapters: Any = self.adapters
            return frozen(tokens) if depth < 0 else adapters[depth][name](frozen, tokens)

        for depth, layer in enumerate(bert.encoder.layer, -plain_layers):
            if depth == 0:
                states = states + self.repeated(repeated[mask][:, None].to(states.dtype))
            own, after = layer.attention.self, layer.attention.output
            query, key, value = (
                padded(linear(depth, name, getattr(own, name), states))
                .unflatten(-1, (own.num_attention_heads, -1))
                .transpose(1, 2)
                for name in ("query", "key", "value")
            )
            with torch.autocast(self.device.type, enabled=False):  # On a CPU, short rows are quicker in float32.
                attended = scaled_dot_product_attention(query.float(), key.float(), value.float(), mask[:, None, None])
            attended = attended.transpose(1, 2).flatten(2)[mask].to(states.dtype)
            states = after.LayerNorm(states + linear(depth, "attended", after.dense, attended))
            wide = layer.intermediate.intermediate_act_fn(linear(depth, "widen", layer.intermediate.dense, states))
            states = layer.output.LayerNorm(states + linear(depth, "narrow", layer.output.dense, wide))
        return padded(states)

    def windows(self, question: str, text: str) -> list[Window]:
        """The text in windows of `max_tokens` that overlap by half, each with the question. Most texts need one."""
        asked, (ids, words) = self._tokens(question)[0][-_QUESTION_TOKENS:], self._tokens(text)
        size, step = self.config.max_tokens, self.config.max_tokens // 2
        starts = range(0, max(len(ids) - size, 0) + step, step)
        return [Window(asked, ids[start : start + size], words[start : start + size]) for start in starts]

    def _tokens(self, text: str) -> tuple[list[int], list[Span]]:
        found = list(WORD.finditer(text))
        words = [spelled(word[0]) for word in found] or [""]
        tokens = self.encoder.tokenizer(words, is_split_into_words=True, add_special_tokens=False, verbose=False)
        return tokens["input_ids"], [found[word].span() for word in tokens.word_ids()]

    def inputs(self, windows: Sequence[Window]) -> dict[str, Tensor]:
        """The arguments of `forward` for `[CLS] question [SEP] text [SEP]`."""
        tokenizer = self.encoder.tokenizer
        first, separator = tokenizer.cls_token_id or 0, tokenizer.sep_token_id or 0
        rows = {
            "input_ids": [[first, *each.question, separator, *each.text, separator] for each in windows],
            "token_type_ids": [[0] * (len(each.question) + 2) + [1] * (len(each.text) + 1) for each in windows],
            "attention_mask": [[1] * (len(each.question) + len(each.text) + 3) for each in windows],
        }
        return {name: pad_sequence(list(map(torch.tensor, each)), True).to(self.device) for name, each in rows.items()}

    @torch.no_grad()
    def predict(self, question: str, text: str) -> Prediction:
        """Read one text. It is never batched with another, so its result doesn't depend on what else is read."""
        windows = self.windows(question, text)
        output = self(**self.inputs(windows), return_dict=True)
        probabilities = (output.logits / self.config.temperature).softmax(-1)
        chosen = probabilities[probabilities[:, 0].argmin()].tolist()
        return Prediction(dict(zip(self.config.labels, chosen, strict=True)))


def spelled(word: str) -> str:
    """The encoder has no tokens for emoji, so it reads their Unicode names, such as "thumbs up sign"."""
    if len(word) == 1 and unicodedata.category(word) in ("So", "Cs"):
        return unicodedata.name(word, "").lower()
    return unicodedata.normalize("NFKC", word).replace("\u2019", "'")
