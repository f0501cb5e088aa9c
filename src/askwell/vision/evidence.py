"""Turn the frozen models' outputs for a photo into candidate boxes, and into the finder's features of any boxes."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from askwell.vision.boxes import areas, distinct, overlaps, shares_inside
from askwell.vision.regions import Regions, Slots

_REGIONS_KEPT, _SLOTS_KEPT = 80, 40
_COPY_OVERLAP = 0.7
_OVERLAP_WEIGHT = 6
"""A box takes its evidence from the proposal with the highest log score + this x log overlap."""
_RIVAL_SHARE = 0.3
_TINY = 1e-3


@dataclass(frozen=True)
class PhotoFeatures:
    """The frozen models' outputs for a photo, for any labels. `patches` are the image-text model's."""

    patches: Tensor
    regions: Regions
    slots: Slots | None = None


@dataclass(frozen=True)
class LabelSet:
    """Labels, with their embeddings for each model, and their `classes` in the detector (-1 where it has none)."""

    labels: tuple[str, ...]
    appearances: Tensor
    queries: Tensor
    classes: Tensor


class Evidence(NamedTuple):
    """The arguments of `FinderModel` for C boxes and L labels, as a batch of one.

    Attributes:
        cues: Features of each box, [1, C, features].
        votes: Each frozen model's scores for each label, [1, C, L, scores].
        relations: How each pair of boxes overlaps, [1, C, C, 3].
    """

    cues: Tensor
    votes: Tensor
    relations: Tensor

    @property
    def likeness(self) -> Tensor:
        """The image-text model's vote, [1, C, L]."""
        return self.votes[..., -1]


class BoxSearch:
    """The search of one photo for the `wanted` labels, and for a `hint` [1, size] if there is one.

    `nouns` stand for everything else, so that a box which fits another word better can be told from a wanted one.
    """

    def __init__(self, sight: PhotoFeatures, wanted: LabelSet, nouns: LabelSet, hint: Tensor | None = None) -> None:
        self.sight, self.wanted, self.nouns = sight, wanted, nouns
        self.logits = sight.regions.logits(wanted.queries)
        self.strengths = self.logits.amax(dim=1)
        self.as_anything = self.strengths if wanted is nouns else sight.regions.logits(nouns.queries).amax(dim=1)
        if hint is not None:
            self.strengths = torch.maximum(self.strengths, sight.regions.logits(hint)[:, 0])

    def candidates(self) -> Tensor:
        """The likeliest boxes of both detectors, [C, 4]. They overlap freely."""
        regions, slots = self.sight.regions, self.sight.slots
        boxes = [regions.corners[distinct(regions.corners, self.strengths, _COPY_OVERLAP, _REGIONS_KEPT)]]
        if slots is not None:
            boxes.append(slots.corners[slots.probabilities[:, -1].argsort()[:_SLOTS_KEPT]])
        return torch.cat(boxes)

    def evidence(self, corners: Tensor, appearances: Tensor) -> Evidence:
        """All that is known of the boxes `corners` [C, 4]. Each number is scaled to vary by about 1."""
        sources = [self._from_regions(corners), self._from_slots(corners), self._from_appearance(appearances)]
        cues = [*_shape(corners), torch.full((len(corners),), math.log(len(self.wanted.labels)) / 3 - 1)]
        cues += [cue for own, _ in sources for cue in own]
        votes = [vote for _, own in sources for vote in own]
        return Evidence(torch.stack(cues, dim=-1)[None], torch.stack(votes, dim=-1)[None], _relations(corners)[None])

    def _from_regions(self, corners: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Cues: its best logit, alone and against the photo's best and the best noun; its rank; the support of the
        regions around it; and how well its region fits it. Vote: each label's logit.
        """
        overlap = overlaps(corners, self.sight.regions.corners)
        nearest, agreement = _nearest(overlap, self.strengths)
        strength, strongest = self.strengths[nearest], self.strengths.max()
        support = (self.strengths + 2 * overlap.clamp(min=_TINY).log()).logsumexp(dim=1)
        cues = [
            strength / 2 + 2,
            (strength - strongest) / 2 + 1,
            (strength - self.as_anything[nearest]) / 2,
            (self.strengths > strength[:, None]).sum(dim=1).log1p() / 2 - 1.5,
            support - strength,
            agreement,
        ]
        return cues, [_below_best(self.logits[nearest]) / 2]

    def _from_slots(self, corners: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Cues: that the detector ran; its chance of anything, and of something wanted; and how well its slot fits.

        Votes: whether it knows the label, the label's chance, and that chance given that there is something.
        """
        if (slots := self.sight.slots) is None:
            return [torch.zeros(len(corners))] * 4, [torch.zeros(len(corners), len(self.wanted.labels))] * 3
        something = (1 - slots.probabilities[:, -1]).clamp(min=1e-6)
        nearest, agreement = _nearest(overlaps(corners, slots.corners), something.log())
        known = (self.wanted.classes >= 0).float().expand(len(corners), -1)
        chances = slots.probabilities[nearest][:, self.wanted.classes] * known
        as_wanted = chances.sum(dim=1).logit(_TINY) / 3
        cues = [torch.ones(len(corners)), something[nearest].logit(_TINY) / 3, as_wanted, agreement]
        return cues, [known, (chances / _TINY).log1p() / 4, (chances / something[nearest, None] * 100).log1p() / 4]

    def _from_appearance(self, appearances: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Cues: the best likeness against the photo's best and the best noun, and that noun's. Vote: the likeness."""
        likeness = 30 * appearances @ self.wanted.appearances.T
        best, as_anything = likeness.amax(dim=1), 30 * (appearances @ self.nouns.appearances.T).amax(dim=1)
        return [best - best.max() + 1, best - as_anything, as_anything - as_anything.max() + 1], [_below_best(likeness)]


def _nearest(overlap: Tensor, log_scores: Tensor) -> tuple[Tensor, Tensor]:
    """For each box, the index of the proposal whose scores it takes, and their overlap, scaled to -3..1."""
    nearest = (log_scores + _OVERLAP_WEIGHT * overlap.clamp(min=_TINY).log()).argmax(dim=1)
    return nearest, 4 * overlap.gather(1, nearest[:, None])[:, 0] - 3


def _below_best(scores: Tensor) -> Tensor:
    return scores - scores.amax(dim=1, keepdim=True)


def _shape(corners: Tensor) -> list[Tensor]:
    """Size, slimness, whether it fills the photo, and how many of the photo's edges it touches."""
    sides = (corners[:, 2:] - corners[:, :2]).clamp(min=_TINY).log()
    edges = (corners[:, :2] < 0.01).sum(dim=1) + (corners[:, 2:] > 0.99).sum(dim=1)
    return [
        sides.sum(dim=1) / 2 + 2,
        (sides[:, 0] - sides[:, 1]).abs(),
        2 * areas(corners),
        edges / 2,
        sides.amin(dim=1) + 2,
    ]


def _relations(corners: Tensor) -> Tensor:
    """[C, C, 3]: overlap, and the share of each box that lies in the other. Zero for pairs that barely touch."""
    inside = shares_inside(corners)
    rivals = (torch.maximum(inside, inside.T) > _RIVAL_SHARE).fill_diagonal_(False)
    return torch.stack([overlaps(corners, corners), inside, inside.T], dim=-1) * rivals[..., None]
