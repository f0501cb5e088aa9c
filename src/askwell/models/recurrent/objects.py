"""What the models know of an object: its category, its box and, optionally, its place among the others."""

import torch
from torch import Tensor, nn

from askwell.core.batches import SceneBatch

SPATIAL_SIZE = 8
_BLUR = 0.012
"""How far apart two places must be to count as clearly apart, where the picture spans 2."""
_RANKS = 6
_RELATIONS_SIZE = 2 * 3 * 2 * (_RANKS + 1)


def spatial_values(boxes: Tensor, sizes: Tensor) -> Tensor:
    """The eight values [..., 8] of `boxes` (x, y, w, h) in pictures of `sizes` (W, H).

    They are left, bottom, right, top, centre x, centre y, width and height, in a picture that spans -1 to 1 with y
    pointing up.
    """
    x, y, width, height = (2 * boxes / torch.cat([sizes, sizes], dim=-1)).unbind(-1)
    left, top = x - 1, 1 - y
    return torch.stack([left, top - height, left + width, top, left + width / 2, top - height / 2, width, height], -1)


def places(spatial: Tensor) -> Tensor:
    """Centre x, centre y and log size [..., 3], each from about -1 to 1. The size is 1 for the whole picture."""
    spatial = spatial.float()
    share = (spatial[..., 6] * spatial[..., 7] / 4).clamp_min(1e-6)
    return torch.stack([spatial[..., 4], spatial[..., 5], 1 + share.log() / 4], dim=-1)


def sides(spatial: Tensor) -> Tensor:
    """[B, N, N, 3]: how surely object n is right of, above and bigger than object m. A near tie gives one half."""
    place = places(spatial)
    return torch.sigmoid((place[:, :, None] - place[:, None]) / _BLUR)


def ranks(scenes: SceneBatch) -> Tensor:
    """[B, N, 84]: how surely each object is first, second, ... from each end of each order, and how sure its rank is.

    Objects are ranked within their category and within the scene, by the three values of `places`.
    """
    count = scenes.categories.shape[1]
    others = scenes.object_mask[:, None] & ~torch.eye(count, dtype=torch.bool, device=scenes.categories.device)
    alike = others & (scenes.categories[:, :, None] == scenes.categories[:, None])
    groups = torch.stack([alike, others], dim=2).float()  # [B, N, 2, N]
    beyond = sides(scenes.spatial)
    with torch.autocast(beyond.device.type, enabled=False):
        passed, variance = (groups @ torch.cat([beyond, beyond * (1 - beyond)], dim=-1)).chunk(2, dim=-1)
    rank = torch.stack([passed, groups.sum(-1, keepdim=True) - passed], dim=-1).flatten(2)[..., None]
    spread = (variance + 0.01).sqrt().repeat_interleave(2, dim=-1).flatten(2)[..., None]
    at_most = torch.sigmoid(1.7 * (torch.arange(_RANKS, device=rank.device) + 0.5 - rank) / spread)
    return torch.cat([at_most.diff(dim=-1, prepend=torch.zeros_like(rank)), spread], dim=-1).flatten(2)


class ObjectEncoder(nn.Module):
    """A category embedding and the spatial values, through `layers` ReLU layers, as in the paper.

    `position_bins` adds soft thresholds on `places`, which small models learn from much sooner.
    `relations` adds `ranks`.
    """

    def __init__(
        self, num_categories: int, category_size: int, size: int, layers: int, position_bins: int, relations: bool
    ) -> None:
        super().__init__()
        self.position_bins, self.relations = position_bins, relations
        self.categories = nn.Embedding(num_categories, category_size)
        self.size = category_size + SPATIAL_SIZE + 3 * max(position_bins - 1, 0) + relations * _RELATIONS_SIZE
        self.layers = nn.Sequential()
        for _ in range(layers):
            self.layers.extend([nn.Linear(self.size, size), nn.ReLU()])
            self.size = size

    def forward(self, scenes: SceneBatch, chosen: Tensor | None = None) -> Tensor:
        """Encode every object, [B, N, size], or only the objects `chosen` [B], as [B, 1, size]."""
        parts = [self.categories(scenes.categories), scenes.spatial]
        if self.position_bins:
            thresholds = torch.linspace(-1, 1, self.position_bins + 1, device=scenes.spatial.device)[1:-1]
            parts.append(torch.tanh((places(scenes.spatial)[..., None] - thresholds) / (2 * _BLUR)).flatten(2))
        if self.relations:
            parts.append(2 * ranks(scenes))
        objects = torch.cat([part.to(parts[0].dtype) for part in parts], dim=-1)
        return self.layers(objects if chosen is None else objects.take_along_dim(chosen[:, None, None], dim=1))
