"""From a question's token states to what it asks: of which kind of object, in which place, and of what look."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from askwell.core.batches import Batch
from askwell.core.regions import REGIONS
from askwell.models.pretrained.game.configuration import VisionOracleConfig

COLOURS = ("white", "black", "grey", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown")
SIDES = ("left", "right", "top", "bottom", "back", "front", "small", "big")
FLAGS: dict[str, tuple[object, ...]] = {"regions": tuple(REGIONS), "colours": COLOURS, "named": (True,)}
"""Slots of which any number of values may hold. `named` says that the question names a kind of object."""
CHOICES: dict[str, tuple[object, ...]] = {
    "side": (None, *SIDES),
    "position": tuple(range(8)),
    "peers": (None, "alike", "all"),
    "relation": (None, *SIDES[:4]),
    "needs": (None, "colour", "look", "more than yes or no"),
}
"""Slots with one value. `side` and `position` give a rank, and `needs` says what boxes can't settle."""
_SIZES = {name: len(values) for name, values in (FLAGS | CHOICES).items()}
SLOTS = {name: slice(end - _SIZES[name], end) for name, end in zip(_SIZES, accumulate(_SIZES.values()), strict=True)}
MATCHES = ("fits", "settles", "landmark", "typical")
"""Of a question and a label: such an object can be what is asked about; the label alone says that it is; the question
places the object against one with this label; objects with this label tend to look as is asked."""

_HEADS, _KIND_SIZE, _PAIR_SIZE, _OVERLAPS = 4, 48, 32, 9
_SAME_TOKEN = 0.98


@dataclass
class Words(Batch):
    """B texts of at most T tokens, as the frozen encoder gives them."""

    states: Tensor  # [B, T, D]
    pieces: Tensor  # [B, T, D]: each token's own unit vector, without context; zero for special tokens
    mask: Tensor  # [B, T]

    @property
    def sentences(self) -> Tensor:
        """[B, D]: the unit vector of each whole text."""
        return normalize((self.states * self.mask[..., None]).sum(1), dim=-1)


@dataclass
class Meanings(Batch):
    """What Q questions ask, about objects with any of L labels."""

    slots: Tensor  # [Q, S]: logits, laid out as `SLOTS`
    sentences: Tensor  # [Q, D]
    matches: Tensor  # [Q, L, 5]: the logits of `MATCHES`, then the cosine of question and label

    def slot(self, name: str) -> Tensor:
        """[Q, values]: the probabilities of a slot's values."""
        logits = self.slots[:, SLOTS[name]]
        return logits.sigmoid() if name in FLAGS else logits.softmax(-1)

    def match(self, name: str) -> Tensor:
        """[Q, L]: the probability of one of `MATCHES`. Every label fits a question that names no kind."""
        chances = self.matches[..., MATCHES.index(name)].sigmoid()
        if name not in ("fits", "settles"):
            return chances
        unnamed = self.slot("needs")[:, :1] if name == "settles" else chances.new_ones(())
        return torch.lerp(unnamed, chances, self.slot("named"))


class Parse(NamedTuple):
    """Q questions, before any label is held against them."""

    words: Words
    summary: Tensor  # [Q, H]
    heads: Tensor  # [Q, 2, T]: marks the noun of the subject, and that of the landmark
    phrases: Tensor  # [Q, 2, T]: marks all of their words


class QuestionReader(nn.Module):
    """A small transformer over the token states. It points at the subject and the landmark, to compare with labels."""

    def __init__(self, config: VisionOracleConfig) -> None:
        super().__init__()
        size, text_size = config.hidden_size, config.text_size
        self.projection = nn.Linear(text_size, size)
        self.spelling = nn.Linear(text_size, size, bias=False)
        self.positions = nn.Embedding(config.max_tokens, size)
        self.layers = nn.ModuleList(_Layer(size) for _ in range(config.num_layers))
        self.norm = nn.LayerNorm(size)
        self.pointers = nn.Linear(size, _HEADS + 4)
        self.summary = nn.Sequential(nn.Linear(_HEADS * size, 2 * size), nn.GELU())
        self.slots = nn.Linear(2 * size, sum(_SIZES.values()))
        self.head_kind = nn.Linear(text_size, _KIND_SIZE)
        self.summary_kind = nn.Linear(2 * size, 3 * _KIND_SIZE)
        self.label_kind = nn.Sequential(nn.Dropout(0.1), nn.Linear(text_size, size), nn.GELU())
        self.label_kinds = nn.Linear(size, 2 * _KIND_SIZE)
        self.context = nn.Linear(2 * size, 2 * _PAIR_SIZE)
        self.overlap = nn.Linear(_OVERLAPS, _PAIR_SIZE)
        self.verdict = nn.Linear(_PAIR_SIZE, 3)

    def forward(self, questions: Words, labels: Words) -> Meanings:
        """Read Q questions, each against L labels."""
        return self.match(self.parse(questions), labels)

    def parse(self, questions: Words) -> Parse:
        """The part of reading that no label has a say in."""
        length, width = questions.states.shape[1:]
        hidden = self.projection(questions.states) + self.spelling(questions.pieces) * (width**0.5 / 2)
        hidden = hidden + 0.5 * self.positions.weight[:length]
        for layer in self.layers:
            hidden = layer(hidden, questions.mask)
        hidden = self.norm(hidden)
        pointers = self.pointers(hidden).masked_fill(~questions.mask[..., None], -torch.inf).mT.float()
        pools, heads, phrases = pointers.split([_HEADS, 2, 2], dim=1)
        summary = self.summary((pools.softmax(-1) @ hidden).flatten(1))
        return Parse(questions, summary, heads.softmax(-1), phrases.sigmoid())

    def match(self, parse: Parse, labels: Words) -> Meanings:
        """Shared tokens make a label match that was never trained on. Learned kinds add synonyms and wider words."""
        questions, summary, heads, phrases = parse
        count, names = len(summary), labels.sentences
        nearest = torch.einsum("qtd,lud->qtlu", questions.pieces, labels.pieces).amax(-1).float()
        shared, length = (nearest > _SAME_TOKEN).float(), labels.pieces.any(-1).sum(-1).clamp(min=1)
        nouns = heads @ questions.states
        asked = self.summary_kind(summary).view(count, 3, -1)
        kinds, looks = self.label_kinds(self.label_kind(names * names.shape[-1] ** 0.5)).chunk(2, dim=-1)
        covered = phrases @ shared
        overlaps = [
            (length - covered).clamp(0, 2),
            (covered / length).clamp(max=1),
            (phrases.sum(-1, keepdim=True) - covered).clamp(max=3),
            (length - shared.sum(1, keepdim=True)).clamp(0, 1).expand_as(covered),
            2 * heads @ shared,
            3 * heads @ nearest,
            3 * normalize(phrases @ questions.pieces, dim=-1) @ normalize(labels.pieces.sum(1), dim=-1).T,
            3 * normalize(nouns, dim=-1) @ names.T,
            (self.head_kind(nouns) + asked[:, :2]) @ kinds.T / _KIND_SIZE,
        ]
        pairs = self.overlap(torch.stack(overlaps, dim=-1)) + self.context(summary).view(count, 2, 1, -1)
        subject, landmark = (3 * self.verdict(pairs.relu())).unbind(1)
        typical = asked[:, 2] @ looks.T / _KIND_SIZE**0.5
        columns = [subject[..., 0], subject[..., 1], landmark[..., 2], typical, questions.sentences @ names.T]
        matches = torch.stack([column.float() for column in columns], dim=-1)
        return Meanings(self.slots(summary).float(), questions.sentences, matches)


class _Layer(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.attention = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 3 * size))
        self.output = nn.Linear(size, size)
        self.mlp = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, size))

    def forward(self, hidden: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.attention(hidden).unflatten(-1, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        hidden = hidden + 0.5 * self.output(mixed.transpose(1, 2).flatten(2))
        return hidden + 0.5 * self.mlp(hidden)
