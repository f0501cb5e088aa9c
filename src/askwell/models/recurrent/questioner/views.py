"""The Questioner's views. Each turns scenes, and K beliefs [B, K, N] about each, into contexts [B, K or 1, C]."""

import torch
from torch import Tensor, nn

from askwell.core.batches import SceneBatch
from askwell.core.errors import InputError
from askwell.models.recurrent.objects import ObjectEncoder
from askwell.models.recurrent.questioner.configuration import QuestionerConfig


def tags(scenes: SceneBatch, num_categories: int) -> Tensor:
    """[B, 1, categories]: 1 for each category that is present."""
    return category_mass(scenes, scenes.object_mask[:, None].float(), num_categories).clamp_max(1)


def category_mass(scenes: SceneBatch, beliefs: Tensor, num_categories: int) -> Tensor:
    """[B, K, categories]: the belief in each category."""
    mass = beliefs.new_zeros(*beliefs.shape[:2], num_categories)
    return mass.scatter_add(2, scenes.categories[:, None].expand_as(beliefs), beliefs)


def area_shares(scenes: SceneBatch) -> Tensor:
    """[B, 1, N]: each object's share of all objects' area, which stands in for a belief outside the game."""
    area = (scenes.spatial[..., 6] * scenes.spatial[..., 7]).float() * scenes.object_mask
    return (area / area.sum(-1, keepdim=True).clamp_min(1e-9))[:, None]


class BackboneView(nn.Module):
    """A linear map of the image's standardised features."""

    def __init__(self, config: QuestionerConfig) -> None:
        super().__init__()
        self.dropout = nn.Dropout(config.dropout)
        self.projection = nn.Linear(config.feature_size, config.context_size)

    def forward(self, scenes: SceneBatch, beliefs: Tensor) -> Tensor:
        width = self.projection.in_features
        if scenes.features is None or scenes.features.shape[1] != width:
            found = "none" if scenes.features is None else scenes.features.shape[1]
            raise InputError(f"the backbone view needs {width} features for each image, and got {found}")
        features = nn.functional.layer_norm(scenes.features.to(self.projection.weight.dtype), [width])
        return self.projection(self.dropout(features))[:, None]


class TagsView(nn.Module):
    """The sum of an embedding for each category that is present."""

    def __init__(self, config: QuestionerConfig) -> None:
        super().__init__()
        self.categories = nn.Embedding(config.num_categories, config.context_size)

    def forward(self, scenes: SceneBatch, beliefs: Tensor) -> Tensor:
        weight = self.categories.weight
        return tags(scenes, len(weight)).to(weight.dtype) @ weight


class ObjectsView(nn.Module):
    """Attention over the objects, weighted by the belief: head k reads object n with weight b_n exp(s_kn) / Z_k."""

    HEADS = 4

    def __init__(self, config: QuestionerConfig) -> None:
        super().__init__()
        size = config.context_size
        self.objects = ObjectEncoder(config.num_categories, size // 4, size, 1, 12, config.relations)
        self.scores = nn.Linear(size, self.HEADS)
        self.projection = nn.Linear(self.HEADS * size + 2, size)
        self.categories = nn.Embedding(config.num_categories, size)

    def forward(self, scenes: SceneBatch, beliefs: Tensor) -> Tensor:
        objects, weight = self.objects(scenes), self.categories.weight
        scores = self.scores(objects).mT[:, None] + beliefs.clamp_min(1e-30).log()[:, :, None]  # [B, K, heads, N]
        attention = scores.softmax(-1) * scenes.object_mask[:, None, None]
        read = (attention.flatten(1, 2).to(objects.dtype) @ objects).view(*beliefs.shape[:2], -1)
        certainty = torch.stack([beliefs.amax(-1), torch.special.entr(beliefs).sum(-1)], dim=-1)
        mass = category_mass(scenes, beliefs, len(weight)).sqrt().to(weight.dtype)
        return self.projection(torch.cat([read, certainty.to(read.dtype)], dim=-1)) + mass @ weight


class AreasView(nn.Module):
    """An embedding for each category, weighted by the roots of its shares of the objects' area and of the picture.

    It has too few weights to learn a few thousand images by heart, as the `objects` view does.
    """

    def __init__(self, config: QuestionerConfig) -> None:
        super().__init__()
        self.categories = nn.Embedding(2 * config.num_categories, config.context_size)

    def forward(self, scenes: SceneBatch, beliefs: Tensor) -> Tensor:
        weight = self.categories.weight
        covered = (scenes.spatial[..., 6] * scenes.spatial[..., 7] / 4).float() * scenes.object_mask
        shares = category_mass(scenes, torch.cat([area_shares(scenes), covered[:, None]], dim=1), len(weight) // 2)
        return shares.clamp(0, 1).sqrt().flatten(1)[:, None].to(weight.dtype) @ weight


class ConceptsView(nn.Module):
    """Reads a text-and-image backbone's features as the few words that fit them best, and embeds those.

    `directions` [concepts, F] holds what the backbone's text tower makes of each of `words`. Features that are
    missing, or all zero, fit no word.
    """

    KEPT = 12

    def __init__(self, config: QuestionerConfig) -> None:
        super().__init__()
        self.directions = nn.Buffer(torch.zeros(config.concepts, config.feature_size))
        self.words = nn.Buffer(torch.zeros(config.concepts, dtype=torch.long))
        self.concepts = nn.Embedding(config.concepts, config.context_size)

    def forward(self, scenes: SceneBatch, beliefs: Tensor) -> Tensor:
        weight = self.concepts.weight
        return self.presence(scenes).to(weight.dtype) @ weight

    def presence(self, scenes: SceneBatch) -> Tensor:
        """[B, 1, concepts]: the root of a softmax over the best fits."""
        if scenes.features is None:
            return self.directions.new_zeros(len(scenes), 1, len(self.words)).float()
        fits = self.fits(scenes.features)
        best = fits.topk(min(self.KEPT, len(self.words)))
        weights = best.values.softmax(-1).sqrt() * scenes.features.any(1, keepdim=True)
        return torch.zeros_like(fits).scatter_(1, best.indices, weights)[:, None]

    def fits(self, features: Tensor) -> Tensor:
        """[B, concepts]: how well each word fits `features` [B, F], in standard deviations above the mean word."""
        count, width = self.directions.shape
        if features.shape[1] != width:
            raise InputError(f"the backbone view needs {width} features for each image, and got {features.shape[1]}")
        products = features.to(self.directions.dtype) @ self.directions.T
        return nn.functional.layer_norm(products.float(), [count], eps=1e-12)


def build_views(config: QuestionerConfig) -> nn.ModuleDict:
    """The views that `config` names."""
    backbone = ConceptsView if config.concepts else BackboneView
    classes = {"backbone": backbone, "tags": TagsView, "objects": ObjectsView, "areas": AreasView}
    return nn.ModuleDict({name: classes[name](config) for name in config.views})
