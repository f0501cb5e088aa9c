"""The KNN baseline, and the likeness of images on which it rests."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

import torch
from torch import Tensor

from askwell.core.files import progress
from askwell.core.records import Scene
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


def retrieve(
    queries: Sequence[Scene],
    pool: Sequence[Example],
    neighbours: int,
    temperature: float,
    suggest: Callable[[Scene], Sequence[str]] | None = None,
) -> list[str]:
    """For each query, the question about its nearest images that has the highest CIDEr-D against the rest of them.

    A neighbour's questions count with the weight exp(cosine / `temperature`). The questions that `suggest` gives for
    the query join them, and together count as much as all the neighbours'.
    """
    words = cache(tokenize)
    cider, chosen = CiderD(map(words, example.questions) for example in pool), []
    against_itself = cache(lambda text: cider.score(words(text), cider.prepare([words(text)])))
    cosines, places = nearest(queries, [example.scene for example in pool], neighbours)
    rows = zip(queries, places.tolist(), (cosines / temperature).softmax(1).tolist(), strict=True)
    for scene, near, shares in progress(rows, "Retrieving", len(queries)):
        votes = [(text, share) for place, share in zip(near, shares, strict=True) for text in pool[place].questions]
        if suggested := suggest(scene) if suggest else ():
            each = sum(share for _, share in votes) / len(suggested)
            votes += [(text, each) for text in suggested]
        weights: defaultdict[str, float] = defaultdict(float)
        for text, share in votes:
            weights[text] += share
        references, total = cider.prepare(list(map(words, weights)), list(weights.values())), sum(weights.values())
        scores = {text: cider.score(words(text), references) for text in weights}
        chosen.append(max(votes, key=lambda vote: scores[vote[0]] - vote[1] / total * against_itself(vote[0]))[0])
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
