"""What the ranker knows of where boxes are. Corners are shares of the photo's sides, and cues vary by about 1."""

import torch
from torch import Tensor

NUM_PLACE_CUES, NUM_PAIR_CUES = 10, 13
_TIE = 0.015
"""Boxes this close in some direction are about level."""


def size_cues(corners: Tensor) -> Tensor:
    """[..., 2]: size, and distance from the middle of the photo."""
    centres, _, size = _measures(corners)
    return torch.stack([size.log() + 1.5, 4 * (centres - 0.5).norm(dim=-1) - 1], dim=-1)


def place_cues(corners: Tensor, directions: Tensor, peers: Tensor, detected: Tensor) -> Tensor:
    """[B, N, `NUM_PLACE_CUES`]: how far each box lies in its row's direction, in the photo and among `peers` [B, N].

    The cues are its own extent, that against the peers' mean and the best peer, the number of peers ahead in three
    forms, whether it has any, and its size, height and lower edge against theirs.
    """
    centres, _, size = _measures(corners)
    x, y = (centres - 0.5).unbind(-1)
    near, out, large = (corners[..., 3] + size - 1) / 2, x.abs() + y.abs() / 2 - 0.3, size.log() / 5 + 0.3
    weights = peers / peers.sum(-1, keepdim=True)
    between = (x - (weights * x).sum(-1, keepdim=True)).abs() + out
    extents = torch.stack([-x, x, -y, y, near, -near, -between / 2, out, large, -large], dim=1)
    extent = extents[torch.arange(len(extents), device=extents.device), directions]
    lower, upper = corners[:, :, None], corners[:, None]
    is_copy = ((lower - upper).abs().amax(-1) < 0.15 * size[..., None]) & detected[..., None]
    others = peers[:, None] * ~(is_copy | torch.eye(peers.shape[1], dtype=torch.bool, device=peers.device))
    gaps = extent[:, None] - extent[..., None]  # [B, N, N]: how far each other box is ahead
    ahead = (others * (gaps / _TIE).sigmoid()).sum(-1)

    def against_peers(values: Tensor) -> Tensor:
        return values - (weights * values).sum(-1, keepdim=True)

    cues = [
        4 * extent,
        (8 * against_peers(extent)).tanh(),
        (10 * (others * gaps.relu()).amax(-1)).tanh(),
        ahead.clamp(max=1),
        (1 - (ahead - 1).abs()).relu(),
        (1 - (ahead - 2).abs()).relu(),
        others.sum(-1).clamp(max=2) - 1,
        against_peers(size.log()).tanh(),
        (5 * against_peers(y)).tanh(),
        (5 * against_peers(corners[..., 3])).tanh(),
    ]
    return torch.stack(cues, dim=-1)


def pair_cues(corners: Tensor, landmarks: Tensor) -> Tensor:
    """[B, N, K, `NUM_PAIR_CUES`]: each box's offset, gap, overlap and size against each of `landmarks` [B, K, 4]."""
    own, other = corners[:, :, None], landmarks[:, None]
    (centres, sides, size), (their_centres, their_sides, their_size) = _measures(own), _measures(other)
    shared = torch.minimum(own[..., 2:], other[..., 2:]) - torch.maximum(own[..., :2], other[..., :2])
    area, gap, offset = shared.relu().prod(-1), (-shared).relu().norm(dim=-1), centres - their_centres
    along = 2 * offset / (sides + their_sides)
    cues = [
        *along.tanh().unbind(-1),
        *(shared / torch.minimum(sides, their_sides)).clamp(min=-1).unbind(-1),
        (gap / (size + their_size) * 4).tanh(),
        (5 * gap).tanh(),
        3 * offset.norm(dim=-1) - 1,
        along.norm(dim=-1).clamp(max=3) - 1,
        2 * area / size.square(),
        2 * area / their_size.square(),
        (size / their_size).log().clamp(-3, 3),
        ((own[..., 3] - other[..., 3]) / their_sides[..., 1]).tanh(),
        ((own[..., 1] - other[..., 1]) / their_sides[..., 1]).tanh(),
    ]
    return torch.stack(cues, dim=-1)


def _measures(corners: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The centres, the sides, and the root of the area."""
    sides = (corners[..., 2:] - corners[..., :2]).clamp(min=1e-3)
    return (corners[..., :2] + corners[..., 2:]) / 2, sides, sides.prod(-1).sqrt()
