"""How likely an object is to be where a question says, when boxes are inexact and other objects are in doubt."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from askwell.core.regions import REGIONS
from askwell.models.pretrained.game.reader import Meanings

_MEASURES = ("x", "y", "nearness", "area")
_MEASURE = torch.tensor([_MEASURES.index(measure) for measure, _, _ in REGIONS.values()])
_BOUNDS = torch.tensor([(low, high) for _, low, high in REGIONS.values()])
_BOUNDS[_MEASURE == 3] = _BOUNDS[_MEASURE == 3].sign() * _BOUNDS[_MEASURE == 3].abs().sqrt()
REGION_SIDES = 2 * _MEASURE + _BOUNDS[:, 0].isfinite()
"""The index in `SIDES` of the side that each region lies toward."""
MIDDLE = list(REGIONS).index("middle")


@dataclass
class Objects:
    """M boxes of one scene: its N objects, then imagined ones, which stand for an object that the scene lacks."""

    boxes: Tensor  # [M, 4]: centre, width and height, as shares of the photo's sides
    blur: Tensor  # [M, 2]: the standard deviation of each centre
    names: Tensor  # [M, L + 1]: the probability of each of L labels, and of some other
    presence: Tensor  # [N]: the probability that a box is an object
    distinct: Tensor  # [M, N]: 0 where two boxes show one thing
    appearance: Tensor  # [N, E]; zero where there is none
    unseen_peers: float = 0.0

    def __len__(self) -> int:
        return len(self.presence)

    @cached_property
    def measures(self) -> Tensor:
        """[4, M]: the centre, the nearness (near things are low and large), and the root of the area."""
        x, y, width, height = self.boxes.T
        size = (width * height).sqrt()
        return torch.stack([x, y, y + height / 2 + size, size])

    @cached_property
    def spreads(self) -> Tensor:
        """[4, M]: the standard deviation of each measure."""
        across, down = self.blur.T
        return torch.stack([across, down, 2 * down, 0.3 * (across + down) / 2 + 0.04 * self.measures[3]])

    @cached_property
    def distances(self) -> Tensor:
        """[8, M]: for each of `SIDES`, a number that is least for the box farthest toward it."""
        return torch.stack([self.measures, -self.measures], dim=1).flatten(0, 1)

    @cached_property
    def regions(self) -> Tensor:
        """[regions, M]: the probability of lying in each region of the photo."""
        value, spread = self.measures[_MEASURE], self.spreads[_MEASURE]
        low, high = _BOUNDS.to(value.device).T[..., None]
        return _normal((high - value) / spread) - _normal((low - value) / spread)

    @cached_property
    def beyond(self) -> Tensor:
        """[8, M, N]: the probability that object n lies farther toward a side than box m."""
        count, spreads = len(self), self.spreads.repeat_interleave(2, dim=0)
        gaps = self.distances[..., None] - self.distances[:, None, :count]
        return _normal(gaps / spreads[..., None].hypot(spreads[:, None, :count]))

    @cached_property
    def nearness(self) -> Tensor:
        """[M, N]: 1 for boxes that lie on each other, falling to 0 as the gap between them grows."""
        centres, sides = self.boxes[:, :2], self.boxes[:, 2:]
        gaps = (centres[:, None] - centres[: len(self)]).abs() - (sides[:, None] + sides[: len(self)]) / 4
        return (-6 * gaps.relu().norm(dim=-1)).exp() * self.distinct


def place(meanings: Meanings, objects: Objects, members: Tensor, landmarks: Tensor) -> Tensor:
    """[Q, M]: the probability that each box is where each question says.

    `members` and `landmarks` [Q, N] are the probabilities that an object is of the kind asked about, or the landmark.
    """
    asked, related = meanings.slot("regions"), meanings.slot("relation")
    holds = _all_of(asked, objects.regions)
    rows = (meanings.slot("peers")[:, 0] < 0.5).nonzero()[:, 0]
    for chunk in rows.split(max(1, 2**21 // objects.distinct.numel())) if len(rows) else ():
        holds[chunk] = _among_peers(meanings[chunk], objects, members[chunk])
    if len(rows := (related[:, 0] < 0.5).nonzero()[:, 0]):
        chosen = landmarks[rows] / landmarks[rows].sum(-1, keepdim=True).clamp(min=1e-6)
        beside = torch.einsum("smn,qn->qsm", (1 - objects.beyond[:4]) * objects.distinct, chosen)
        found = landmarks[rows].sum(-1, keepdim=True).clamp(max=1)
        holds[rows] *= 0.4 * (1 - found) + found * beside[torch.arange(len(rows)), related[rows, 1:].argmax(-1)]
    return holds


def _all_of(asked: Tensor, holds: Tensor) -> Tensor:
    """[Q, M]: that every region holds which is `asked` [Q, regions] for. Flags near 0 count as 0."""
    return (1 - (1.1 * asked - 0.05).clamp(0, 1)[..., None] * (1 - holds)).prod(1)


def _among_peers(meanings: Meanings, objects: Objects, members: Tensor) -> Tensor:
    """Ranks and sides within a group: "the second dog from the left", "the dog on the left"."""
    count = len(objects)
    own_kind = (meanings.slot("named")[:, 0] < 0.5) & (meanings.slot("peers").argmax(-1) == 1)
    alike = objects.names[:, :-1] @ objects.names[:count, :-1].T * objects.presence
    peers = torch.where(own_kind[:, None, None], alike, members[:, None]) * objects.distinct  # [Q, M, N]
    others = peers.sum(-1)
    means = (peers @ objects.distances[:, :count].T / others[..., None].clamp(min=1e-6)).mT
    sides = _normal((means - objects.distances) / (1.4 * objects.spreads.repeat_interleave(2, dim=0)))
    grouped = others.clamp(max=1)[:, None].repeat(1, len(REGIONS), 1)
    grouped[:, MIDDLE] = (others - 1).clamp(0, 1)
    within = sides[:, REGION_SIDES]
    off_centre = ((peers * objects.beyond[0]).sum(-1) - others / 2).abs()
    within[:, MIDDLE] = _normal(((others + 1) / 6 + 0.1 - off_centre) / 0.15)
    holds = _all_of(meanings.slot("regions"), objects.regions.lerp(within, grouped))
    side = meanings.slot("side").argmax(-1)
    ranked = _has_rank(peers * objects.beyond[side - 1], meanings.slot("position").argmax(-1), objects.unseen_peers)
    return holds * torch.where(side[:, None] > 0, ranked, 1)


def _has_rank(ahead: Tensor, position: Tensor, unseen: float) -> Tensor:
    """That exactly `position` [Q] objects are ahead, each with its chance `ahead` [Q, M, N], beside some unseen ones.

    P(0) = prod(1 - p). Later places take the number ahead as normal.
    """
    missed = unseen * (ahead.sum(-1) + 0.5)
    mean, spread = ahead.sum(-1) + missed, ((ahead * (1 - ahead)).sum(-1) + missed + 1e-3).sqrt()
    wanted = position[:, None]
    later = _normal((wanted + 0.5 - mean) / spread) - _normal((wanted - 0.5 - mean) / spread)
    return torch.where(wanted == 0, (1 - ahead).prod(-1) * (-missed).exp(), later)


def _normal(z: Tensor) -> Tensor:
    """The logistic curve closest to the normal distribution's. Its tails forgive more."""
    return (1.7 * z).sigmoid()
