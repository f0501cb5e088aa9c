"""The KNN baseline, and the likeness of images on which it rests."""

from collections.abc import Sequence

import torch
from torch import Tensor

from askwell.data.files import progress
from askwell.data.records import Scene
from askwell.metrics.cider import CiderD
from askwell.metrics.tokens import tokenize
from askwell.natural.examples import Example

_AREA_POWER = 0.35


def nearest(queries: Sequence[Scene], pool: Sequence[Scene], count: int) -> tuple[Tensor, Tensor]:
    """The cosines and places [queries, count] of each query's nearest scenes in `pool`.

    Scenes are compared by features if all have them, and else by objects. Of equally near scenes, any may be taken.
    """
    scenes = [*pool, *queries]
    if all(scene.features is not None for scene in scenes):
        vectors = torch.stack([torch.tensor(scene.features) for scene in scenes])
        vectors = vectors - vectors[: len(pool)].mean(0)
    else:
        vectors = _object_vectors(scenes, len(pool))
    keys, asked = torch.nn.functional.normalize(vectors.float(), dim=1).split([len(pool), len(queries)])
    found = [(chunk @ keys.T).topk(min(count, len(pool))) for chunk in asked.split(256)]
    return torch.cat([best.values for best in found]), torch.cat([best.indices for best in found])


def retrieve(queries: Sequence[Scene], pool: Sequence[Example], neighbours: int, temperature: float) -> list[str]:
    """For each query, the question about its nearest images that has the highest CIDEr-D against the rest of them.

    A neighbour's questions count with the weight exp(cosine / `temperature`).
    """
    words = [[tokenize(question) for question in example.questions] for example in pool]
    cider, chosen = CiderD(words), []
    cosines, places = nearest(queries, [example.scene for example in pool], neighbours)
    weights = (cosines / temperature).softmax(1)
    for near, shares in progress(zip(places.tolist(), weights.tolist(), strict=True), "Retrieving", len(queries)):
        texts = [question for place in near for question in pool[place].questions]
        pooled = [tokens for place in near for tokens in words[place]]
        spread = [share for place, share in zip(near, shares, strict=True) for _ in words[place]]
        references, total = cider.prepare(pooled, spread), sum(spread)
        own = [share / total * cider.score(x, cider.prepare([x])) for x, share in zip(pooled, spread, strict=True)]
        scores = [cider.score(tokens, references) - itself for tokens, itself in zip(pooled, own, strict=True)]
        chosen.append(texts[scores.index(max(scores))])
    return chosen


def _object_vectors(scenes: Sequence[Scene], counted: int) -> Tensor:
    """[scenes, labels]: each label's area to a small power, times its rarity among the first `counted` scenes."""
    labels: dict[str, int] = {}
    rows = [row for row, scene in enumerate(scenes) for _ in scene.objects]
    objects = [item for scene in scenes for item in scene.objects]
    columns = [labels.setdefault(item.label, len(labels)) for item in objects]
    places = torch.tensor([rows, columns], dtype=torch.long).unbind()
    sizes = torch.tensor([float(item.box.width * item.box.height) for item in objects])
    areas = torch.zeros(len(scenes), max(len(labels), 1)).index_put_(places, sizes, accumulate=True)
    return areas**_AREA_POWER * ((counted + 1) / (areas[:counted] > 0).sum(0).clamp_min(1)).log()
