"""Reads a reply with a bidirectional LSTM over frozen word vectors, each aligned with the question's words.

The alignment is that of ESIM (Chen et al. 2017). Hashed character trigrams, as in fastText, carry typos, emoji and
the words of other languages.
"""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout1d, normalize
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence
from transformers import initialization as init
from transformers.utils import ModelOutput, can_return_tuple

from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.frozen.access import using_hub_options
from askwell.models.frozen.text_encoder import TEXT_ENCODER
from askwell.models.pretrained.text_classifier import WORD, FrozenBert, Span, frozen_bert, spelled

UNTAGGED = -1
"""In `tags`, a word that the loss passes over."""
_GRAMS = 12
"""The most hashed features that a word has."""
_SIMILARITIES = (0.15, 0.3, 0.45, 0.6, 0.8, 0.99)
"""A word's best cosine with a word of the question is compared with each of these. The last means the same word."""
_SHARPNESS = 12


@strict
class ReplyReaderConfig(AskwellConfig):
    """Training fills in the encoder's revision, `feature_size` and `temperature`.

    Args:
        encoder: The BERT model whose input embeddings are the word vectors. None of its layers is run.
        buckets: How many embeddings the hashed features share.
        temperature: Divides the logits, which calibrates the probabilities.
    """

    model_type = "askwell_reply_reader"

    labels: list[str] = field(
        default_factory=lambda: ["unsure", "yes", "no", "probably_yes", "probably_no", "unreadable"]
    )
    encoder: str = TEXT_ENCODER["id"]
    encoder_revision: str | None = None
    feature_size: int = 384
    buckets: int = 6144
    embedding_size: int = 80
    hidden_size: int = 112
    dropout: float | int = 0.15
    temperature: float | int = 1


@dataclass
class ReplyReaderOutput(ModelOutput):
    """`logits` [B, labels] before the temperature, and `tag_logits` [B, T]."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    tag_logits: Tensor | None = None


class Prediction(NamedTuple):
    """A calibrated probability for each label, and for each word's span that it describes the object."""

    probabilities: dict[str, float]
    tags: dict[Span, float]


class _Word(NamedTuple):
    vector: Tensor
    grams: Tensor


class ReplyReaderModel(AskwellModel):
    """Classifies a reply, given its question, and tags the words that describe the object."""

    config_class = ReplyReaderConfig
    config: ReplyReaderConfig

    def __init__(self, config: ReplyReaderConfig) -> None:
        super().__init__(config)
        size, hidden = config.embedding_size, config.hidden_size
        self.meaning = nn.Linear(config.feature_size, size)
        self.spelling = nn.EmbeddingBag(config.buckets, size, padding_idx=0)
        self.topic = nn.Linear(size, size)
        self.merge = nn.Linear(4 * size + len(_SIMILARITIES), hidden)
        self.lstm = nn.LSTM(hidden, hidden, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(config.dropout)
        self.classifier = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Linear(hidden, len(config.labels)))
        self.tagger = nn.Linear(2 * hidden, 1)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.EmbeddingBag):
            init.normal_(module.weight, std=0.1)

    @property
    def encoder(self) -> FrozenBert:
        """The frozen model that the word vectors come from."""
        with using_hub_options(self.hub_options):
            return frozen_bert(self.config.encoder, self.config.encoder_revision, self.device, self.dtype)

    @can_return_tuple
    def forward(
        self,
        question: Tensor,
        question_mask: Tensor,
        reply: Tensor,
        grams: Tensor,
        mask: Tensor,
        labels: Tensor | None = None,
        tags: Tensor | None = None,
    ) -> ReplyReaderOutput:
        """Logits from the unit word vectors `question` [B, Q, D] and `reply` [B, T, D], and `grams` [B, T, G].

        The loss sums the cross-entropies of `labels` [B] and `tags` [B, T].
        """
        scale, is_absent = self.config.feature_size**0.5, ~question_mask[:, None]
        asked = self.meaning((question * scale).to(self.dtype))  # [B, Q, E]
        cosines = (reply @ question.mT).masked_fill(is_absent, -1)  # [B, T, Q]
        aligned = ((cosines * _SHARPNESS).softmax(-1).to(asked.dtype) @ asked)[mask]  # [words, E]
        topic = self.topic(asked).relu().masked_fill(is_absent.mT, 0).amax(1)[mask.nonzero()[:, 0]]
        is_similar = cosines.amax(-1)[mask][:, None] > cosines.new_tensor(_SIMILARITIES)
        meaning, spelling = self.meaning((reply[mask] * scale).to(self.dtype)), self.spelling(grams[mask])
        # Each is at times dropped for a whole word, so that either alone will do.
        rate = self.config.dropout / 2
        own = dropout1d(meaning, rate, self.training) + dropout1d(4 * spelling, rate, self.training)
        words = self.merge(torch.cat([own, aligned, meaning * aligned, topic, 3 * is_similar], -1)).tanh()
        padded = words.new_zeros(*mask.shape, words.shape[-1]).index_put((mask,), self.dropout(words))
        packed = pack_padded_sequence(padded, mask.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        states = pad_packed_sequence(self.lstm(packed)[0], True, -1, mask.shape[1])[0]  # [B, T, 2H]; -1 is never a max
        logits = self.classifier(self.dropout(states.amax(1))).float()
        tag_logits = 3 * self.tagger(states)[..., 0].float()
        loss = None if labels is None else cross_entropy(logits, labels)
        if loss is not None and tags is not None and (known := tags != UNTAGGED).any():
            loss = loss + binary_cross_entropy_with_logits(tag_logits[known], tags[known].float())
        return ReplyReaderOutput(loss=loss, logits=logits, tag_logits=tag_logits)

    def inputs(
        self, questions: Sequence[str], replies: Sequence[str], tagged: Sequence[Sequence[Span] | None] = ()
    ) -> dict[str, Tensor]:
        """The arguments of `forward`, with `tags` if the replies' `tagged` spans are given."""
        encoder, buckets = self.encoder, self.config.buckets
        asked, said = (
            [[_word(encoder, buckets, word) for word in WORD.findall(text) or [""]] for text in texts]
            for texts in (questions, replies)
        )
        rows: dict[str, Any] = {
            "question": [torch.stack([word.vector for word in words]) for words in asked],
            "question_mask": [torch.ones(len(words), dtype=torch.bool) for words in asked],
            "reply": [torch.stack([word.vector for word in words]) for words in said],
            "grams": [torch.stack([word.grams for word in words]) for words in said],
            "mask": [torch.ones(len(words), dtype=torch.bool) for words in said],
        }
        if tagged:
            rows["tags"] = [torch.tensor(_tags(*pair)) for pair in zip(replies, tagged, strict=True)]
        return {
            name: pad_sequence(each, True, UNTAGGED if name == "tags" else 0).to(self.device)
            for name, each in rows.items()
        }

    @torch.no_grad()
    def predict(self, question: str, reply: str) -> Prediction:
        """Read one reply. It is never batched with another, so its result doesn't depend on what else is read."""
        output = self(**self.inputs([question], [reply]), return_dict=True)
        chances = (output.logits[0] / self.config.temperature).softmax(-1).tolist()
        spans = (word.span() for word in WORD.finditer(reply))
        tags = zip(spans, output.tag_logits[0].sigmoid().tolist(), strict=False)
        return Prediction(dict(zip(self.config.labels, chances, strict=True)), dict(tags))


@lru_cache(maxsize=2**15)
@torch.inference_mode(False)
def _word(encoder: FrozenBert, buckets: int, text: str) -> _Word:
    """The mean of its tokens' vectors; and hashes of the word, of its number of tokens, and of its trigrams."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spelled(text).casefold()))
    plain = re.sub(r"(\D)\1{2,}", r"\1\1", plain)  # "nooooo" is "noo".
    ids = encoder.tokenizer(plain, add_special_tokens=False, verbose=False)["input_ids"] or [0]
    vector = encoder.model.get_input_embeddings().weight[ids].float().mean(0)
    features = [f"word {plain}", f"tokens {min(len(ids), 4)}", *(f"<{plain}>"[n : n + 3] for n in range(len(plain)))]
    hashes = [1 + zlib.crc32(feature.encode()) % (buckets - 1) for feature in features[:_GRAMS]]
    return _Word(normalize(vector, dim=0), torch.tensor(hashes + [0] * (_GRAMS - len(hashes))))


def _tags(reply: str, spans: Sequence[Span] | None) -> list[int]:
    starts = [word.start() for word in WORD.finditer(reply)] or [0]
    return [UNTAGGED if spans is None else int(any(a <= start < b for a, b in spans)) for start in starts]
