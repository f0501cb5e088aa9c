"""Weighs every box of a scene, and "none of them", against a parsed request.

It sees scores and geometry, never a word or a label's identity. So it can't learn which kinds its training scenes had.
"""

from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, one_hot, pad
from transformers.utils import ModelOutput, can_return_tuple

from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.pretrained.requests.geometry import NUM_PAIR_CUES, NUM_PLACE_CUES, pair_cues, place_cues, size_cues
from askwell.models.pretrained.requests.parser import DIRECTIONS, ORDINALS, RELATIONS

SAID = ("named", "use", "look", "colour", "long_look", "known", "placed", "related")
"""What a description holds. `known` says that the lexicon has its name."""
NUM_KIND_CUES, NUM_LOOK_CUES = 18, 4
"""`game/requests/cues.py` says what each one is."""
_LANDMARKS = 4
_SALIENCE = 1.2
"""Size and place in the photo move a box's log-odds by at most this, which a name always outvotes."""
_NEVER = -30.0


@strict
class RequestRankerConfig(AskwellConfig):
    """The ranker, and the lexicon that it was trained with.

    Args:
        text_encoder: The `id` and `revision` of the model that embeds names, uses and labels.
        terms: The lexicon's names and uses. The weights hold their embeddings, and link them to the kinds.
        kinds: The usual name of each kind of thing in the lexicon.
        missing: The chance, before any word, that the object is none of a caller's boxes.
        missing_detected: The same for detected boxes.
    """

    model_type = "askwell_request_ranker"

    text_encoder: dict[str, str | None] = field(default_factory=dict)
    text_size: int = 384
    terms: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    num_links: int = 0
    hidden_size: int = 32
    missing: float = 0.04
    missing_detected: float = 0.12


class RankerInputs(NamedTuple):
    """One request about N boxes; a batch has one more dimension in front.

    Its four descriptions are of the thing meant, the thing excluded, and the landmark of each.
    """

    said: Tensor  # [4, SAID]
    directions: Tensor  # [4, 2]: 1 + the index in `DIRECTIONS`, or 0
    ordinals: Tensor  # [4]
    relations: Tensor  # [2]: the index in `RELATIONS`
    is_first: Tensor  # []: whether it opens the game
    kind_cues: Tensor  # [N, 4, NUM_KIND_CUES]
    look_cues: Tensor  # [N, 4, NUM_LOOK_CUES]
    corners: Tensor  # [N, 4]
    presence: Tensor  # [N]: the probability that a box is an object; 0 for padding
    detected: Tensor  # [N]
    belief: Tensor  # [N]: before a later description


@dataclass
class RequestRankerOutput(ModelOutput):
    """Both are [B, N + 1], with "none of them" last. The `logits` are the `log_likelihoods` plus the log prior."""

    logits: Tensor | None = None
    log_likelihoods: Tensor | None = None


class RequestRankerModel(AskwellModel):
    """log p(request | box) / p(request | none) = kind + look + place + relation + exclusion."""

    config_class = RequestRankerConfig
    config: RequestRankerConfig
    main_input_name = "inputs"
    term_vectors: Tensor  # [terms, text_size]
    links: Tensor  # [links, 3]: a term, its kind, and whether it is a name (0), a loose name (1) or a use (2)

    def __init__(self, config: RequestRankerConfig) -> None:
        super().__init__(config)
        size, said = config.hidden_size, len(SAID)
        self.kind = _Network(said + NUM_KIND_CUES, size)
        self.look = _Network(said + 2 * NUM_LOOK_CUES + 1, size)
        self.place = _Network(NUM_PLACE_CUES + len(DIRECTIONS) + len(ORDINALS) + 3, size)
        self.pair = _Network(NUM_PAIR_CUES, size, len(RELATIONS))
        self.relation = _Network(5 + len(RELATIONS), size)
        self.exclusion = _Network(said + 6, size)
        self.salience = _Network(3, size // 4)
        self.presence = nn.Linear(1, 1, bias=False)
        self.register_buffer("term_vectors", torch.zeros(len(config.terms), config.text_size, dtype=torch.int8))
        self.register_buffer("links", torch.zeros(config.num_links, 3, dtype=torch.int32))
        self.post_init()

    @can_return_tuple
    def forward(self, inputs: RankerInputs) -> RequestRankerOutput:
        """Judge a batch of requests, each against its own scene."""
        real, said = inputs.presence > 0, inputs.said[:, :, None].expand(-1, -1, inputs.presence.shape[1], -1)
        present = _log(inputs.presence)
        believed = torch.where(inputs.is_first[:, None], present, _log(inputs.belief))
        before = torch.stack([believed, believed, present, present], dim=1)  # [B, 4, N]
        kind = _any(said, "named", "use") * 3 * self.kind(said, inputs.kind_cues.transpose(1, 2))
        fit = kind + self._looks(said, inputs.look_cues.transpose(1, 2), _peers(kind + before))
        peers = _peers(fit + before)
        fit = fit + self._places(inputs, peers)
        meant, excluded = (fit[:, :2] + self._relations(inputs, fit[:, 2:], peers[:, :2])).unbind(1)
        likelihoods = (meant + self._exclusion(said[:, 1], excluded, kind[:, 1], believed)).masked_fill(~real, _NEVER)
        missing = torch.where(inputs.detected.any(-1), self.config.missing_detected, self.config.missing)[:, None]
        prior = torch.where(inputs.is_first[:, None], self._standing_out(inputs), believed).log_softmax(-1)
        logits = torch.cat([likelihoods + prior + (1 - missing).log(), missing.log()], dim=-1)
        return RequestRankerOutput(logits=logits, log_likelihoods=pad(likelihoods, (0, 1)))

    def _standing_out(self, inputs: RankerInputs) -> Tensor:
        """[B, N]: the log-odds of being asked for at all."""
        salience = _SALIENCE * self.salience(size_cues(inputs.corners), inputs.detected[..., None].float()).tanh()
        power = 0.3 + self.presence.weight[0, 0].float().sigmoid()
        return (salience + power * _log(inputs.presence)).masked_fill(inputs.presence == 0, _NEVER)

    def _looks(self, said: Tensor, cues: Tensor, peers: Tensor) -> Tensor:
        """[B, 4, N]: each cue counts in itself, and against the best of the boxes that are of the right kind."""
        best = (cues + _log(peers)[..., None]).amax(-2, keepdim=True)
        seen = cues.any(-1, keepdim=True)
        return seen[..., 0] * 2 * self.look(said, cues, (cues - best).clamp(-4, 1), seen.float())

    def _places(self, inputs: RankerInputs, peers: Tensor) -> Tensor:
        """[B, 4, N]: the sum over each description's directions."""
        rows, slots, _ = stated = (inputs.directions > 0).nonzero().T
        directions = inputs.directions[tuple(stated)] - 1
        ordinals = one_hot(inputs.ordinals[rows, slots] * (stated[2] == 0), len(ORDINALS) + 1)
        alone, named = inputs.directions[rows, slots, 1] == 0, inputs.said[rows, slots, 0] > 0
        asked = torch.cat([one_hot(directions, len(DIRECTIONS)), ordinals, alone[:, None], named[:, None]], dim=-1)
        cues = place_cues(inputs.corners[rows], directions, peers[rows, slots], inputs.detected[rows])
        each = 2 * self.place(cues, asked[:, None].expand(-1, cues.shape[1], -1).float())
        return torch.zeros_like(peers).index_put((rows, slots), each, accumulate=True)

    def _relations(self, inputs: RankerInputs, landmarks: Tensor, peers: Tensor) -> Tensor:
        """[B, 2, N]: how well each box stands in the relation to the best of the likeliest `landmarks` [B, 2, N]."""
        rows, slots = (inputs.said[:, :2, SAID.index("related")] > 0).nonzero().T
        logits, count = landmarks[rows, slots] + _log(inputs.presence[rows]), landmarks.shape[-1]
        best, chosen = logits.topk(min(_LANDMARKS, count))
        corners, relations = inputs.corners[rows], one_hot(inputs.relations[rows, slots], len(RELATIONS)).float()
        pairs = self.pair(pair_cues(corners, corners.take_along_dim(chosen[..., None], dim=1)))
        holds = logsigmoid(3 * (pairs * relations[:, None, None]).sum(-1))
        is_itself = torch.arange(count, device=chosen.device)[:, None] == chosen[:, None]
        holds = _floored((holds.masked_fill(is_itself, _NEVER) + (best - best[:, :1])[:, None]).amax(-1)) / 2
        behind = holds - (holds + _log(peers[rows, slots]) / 2).amax(-1, keepdim=True)
        exists, named = best[:, :1].sigmoid(), inputs.said[rows, slots, :2].amax(-1, keepdim=True)
        cues = [holds * exists, behind.clamp(-3, 1) * exists, logits.softmax(-1) * exists, exists, named]
        each = self.relation(torch.stack(torch.broadcast_tensors(*cues), -1), relations[:, None].expand(-1, count, -1))
        return torch.zeros_like(landmarks).index_put((rows, slots), 2 * (each + cues[0]))

    def _exclusion(self, said: Tensor, fit: Tensor, kind: Tensor, before: Tensor) -> Tensor:
        """[B, N]: "not the big one" rules out the one box that fits best, and "not an animal" all that fit."""
        chosen = pad(fit + before.log_softmax(-1), (0, 1), value=log(self.config.missing)).softmax(-1)[:, :-1]
        behind = (fit - (fit + before - before.amax(-1, keepdim=True)).amax(-1, keepdim=True)).clamp(-6, 0) / 2
        cues = [3 * chosen, (1.02 - chosen).log(), 3 * fit.sigmoid(), behind, 3 * kind.sigmoid(), (fit - kind).tanh()]
        return said.any(-1) * 2 * (self.exclusion(said, torch.stack(cues, dim=-1)) - chosen)


class _Network(nn.Module):
    """A linear map plus one hidden layer, on its arguments joined. A single output loses its dimension."""

    def __init__(self, inputs: int, size: int, outputs: int = 1) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(inputs, size), nn.Linear(inputs + size, outputs)

    def forward(self, *parts: Tensor) -> Tensor:
        cues = torch.cat(parts, dim=-1).to(self.hidden.weight.dtype)
        return 0.5 * self.output(torch.cat([cues, nn.functional.silu(self.hidden(cues))], dim=-1)).squeeze(-1).float()


def _any(said: Tensor, *names: str) -> Tensor:
    return said[..., [SAID.index(name) for name in names]].amax(-1)


def _log(chances: Tensor) -> Tensor:
    return (chances + 1e-13).log()


def _floored(log_chances: Tensor) -> Tensor:
    return (log_chances.exp() + 0.005).log()


def _peers(logits: Tensor) -> Tensor:
    """How much each box counts among those that a description could mean: 1 for the likeliest, and any close to it."""
    return (logits - logits.amax(-1, keepdim=True) + 0.7).exp().clamp(max=1).detach()
