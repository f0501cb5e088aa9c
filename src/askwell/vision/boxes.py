"""Many boxes at once, as corners: left, top, right and bottom, in shares of the photo's sides."""

import torch
from torch import Tensor

from askwell.core.records import Box, Scene


def corners_of(scene: Scene) -> Tensor:
    """The boxes of a scene's objects, [objects, 4]."""
    corners = [(x, y, x + width, y + height) for x, y, width, height in (item.box for item in scene.objects)]
    return torch.tensor(corners, dtype=torch.float32).view(-1, 4) / torch.tensor([scene.width, scene.height] * 2)


def box_of(corners: Tensor, width: float, height: float) -> Box:
    """One box in pixels, to a tenth."""
    sides = (width, height, width, height)
    left, top, right, bottom = (round(share * side, 1) for share, side in zip(corners.tolist(), sides, strict=True))
    return Box(left, top, round(right - left, 1), round(bottom - top, 1))


def areas(corners: Tensor) -> Tensor:
    """The share of the photo that each box covers, [boxes]."""
    return (corners[:, 2:] - corners[:, :2]).prod(dim=-1)


def intersections(first: Tensor, second: Tensor) -> Tensor:
    """The area that each pair shares, [first, second]."""
    starts, ends = torch.maximum(first[:, None, :2], second[:, :2]), torch.minimum(first[:, None, 2:], second[:, 2:])
    return (ends - starts).relu().prod(dim=-1)


def shares_inside(corners: Tensor) -> Tensor:
    """The share of each box that lies in each other, [inner, outer]."""
    return intersections(corners, corners) / areas(corners)[:, None].clamp(min=1e-12)


def overlaps(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union, [first, second]."""
    shared = intersections(first, second)
    return shared / (areas(first)[:, None] + areas(second) - shared).clamp(min=1e-12)


def distinct(corners: Tensor, scores: Tensor, overlap: float, most: int) -> list[int]:
    """The indices of at most `most` boxes, best first, of which none overlaps a better one by more than `overlap`."""
    clashes = (overlaps(corners, corners) > overlap).numpy()
    kept: list[int] = []
    for index in scores.argsort(descending=True, stable=True).tolist():
        if len(kept) < most and not clashes[index][kept].any():
            kept.append(index)
    return kept
