"""Weighs what frozen models say about each box of a photo.

It sees their scores and the boxes' geometry, never an embedding or a label's identity. So it has no way to learn
which kinds of thing its training photos had.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import initialization as init
from transformers.utils import ModelOutput, can_return_tuple

from askwell.models.base import AskwellModel
from askwell.models.finder.configuration import FinderConfig

NUM_CUES, NUM_VOTES, NUM_RELATIONS = 19, 5, 3
"""`vision/evidence.py` says what each one is."""


@dataclass
class FinderOutput(ModelOutput):
    """`logits` [B, C] that a box is the one box of a wanted object, and `name_logits` [B, C, L] over the labels."""

    logits: Tensor | None = None
    name_logits: Tensor | None = None


class FinderModel(AskwellModel):
    """Names each box by a weighted vote of the frozen models, then lets boxes that overlap compete."""

    config_class = FinderConfig
    main_input_name = "cues"
    uses_processor = False
    noun_appearances: Tensor
    noun_queries: Tensor

    def __init__(self, config: FinderConfig) -> None:
        super().__init__(config)
        size, count = config.hidden_size, len(config.nouns)
        self.vote_weights = nn.Sequential(nn.Linear(NUM_CUES, size), nn.GELU(), nn.Linear(size, NUM_VOTES))
        self.encoder = nn.Sequential(nn.Linear(NUM_CUES + 1 + NUM_VOTES, size), nn.GELU(), nn.Linear(size, size))
        self.rounds = nn.ModuleList(_Competition(size, config.pair_size) for _ in range(config.num_rounds))
        self.head = nn.Linear(size, 1)
        self.register_buffer("noun_appearances", torch.zeros(count, config.appearance_size, dtype=torch.int8))
        self.register_buffer("noun_queries", torch.zeros(count, config.query_size, dtype=torch.int8))
        self.post_init()

    @can_return_tuple
    def forward(self, cues: Tensor, votes: Tensor, relations: Tensor) -> FinderOutput:
        """Judge C boxes against L labels.

        Args:
            cues: What is known of each box whatever its name, [B, C, NUM_CUES].
            votes: What speaks for each label, [B, C, L, NUM_VOTES].
            relations: How each pair overlaps, [B, C, C, NUM_RELATIONS]. Pairs with zeros don't compete.
        """
        cues, votes, relations = (each.to(self.dtype) for each in (cues, votes, relations))
        name_logits = self.name(cues, votes)
        names = name_logits.detach().softmax(dim=-1)
        for_its_name = torch.einsum("bcl,bclv->bcv", names, votes)
        states = self.encoder(torch.cat([cues, names.amax(dim=-1, keepdim=True), for_its_name], dim=-1))
        pairs = torch.cat([relations, (names @ names.mT)[..., None]], dim=-1)
        for competition in self.rounds:
            states = states + competition(states, pairs, relations[..., :1] > 0)
        return FinderOutput(logits=self.head(states)[..., 0], name_logits=name_logits)

    def name(self, cues: Tensor, votes: Tensor) -> Tensor:
        """The labels' logits [B, C, L]. A vote's weight depends on the box: a tiny one has a poor likeness."""
        return torch.einsum("bclv,bcv->bcl", votes.to(self.dtype), 1 + self.vote_weights(cues.to(self.dtype)))

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Linear) and module is self.vote_weights[-1]:
            init.zeros_(module.weight)


class _Competition(nn.Module):
    """Each box hears the strongest message from those that overlap it: a learned non-maximum suppression."""

    def __init__(self, size: int, pair_size: int) -> None:
        super().__init__()
        self.own, self.other = nn.Linear(size, pair_size), nn.Linear(size, pair_size)
        self.pair = nn.Linear(NUM_RELATIONS + 1, pair_size)
        self.update = nn.Sequential(nn.Linear(size + pair_size, size), nn.GELU(), nn.Linear(size, size))

    def forward(self, states: Tensor, pairs: Tensor, overlapping: Tensor) -> Tensor:
        messages = self.own(states)[:, :, None] + self.other(states)[:, None] + 4 * self.pair(pairs)
        heard = (messages * overlapping).max(dim=2).values
        return self.update(torch.cat([states, heard], dim=-1))
