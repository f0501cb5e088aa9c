"""A second search of a photo, for the one thing that someone asks for, and how it joins the search for everything."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from askwell.core.records import SceneObject
from askwell.vision.detector import overlap, without_duplicates

MOST_NAMES = 5
_LEAST_NAME = 0.005
_SAME_BOX = 0.55


class Prompt(NamedTuple):
    """A `phrase` that describes the thing, and the `names` that it may have. Without `labels`, those get a search."""

    phrase: str = ""
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, hint: "str | Self | None") -> Self:
        """A hint in plain words is a phrase."""
        return cls(hint or "") if hint is None or isinstance(hint, str) else hint


def joined(general: Sequence[SceneObject], focused: Sequence[SceneObject], most: int) -> list[SceneObject]:
    """At most `most` objects of both searches, surest first. The `focused` ones are the last to be left out."""
    others, asked_for = list(general), []
    for item in focused:
        twin = max(others, key=lambda other: overlap(item.box, other.box), default=None)
        if twin is not None and overlap(item.box, twin.box) >= _SAME_BOX:
            others.remove(twin)
            item = _as_one(twin, item)
        asked_for.append(item)
    return without_duplicates([*asked_for, *others][:most])


def with_names(item: SceneObject, chances: Mapping[str, float]) -> SceneObject:
    """`item` with its likeliest names. Probabilities are rounded down, so that they never sum to more than 1."""
    ranked = sorted(chances.items(), key=lambda name: -name[1])[:MOST_NAMES]
    first, *others = ((name, math.floor(chance * 1e4) / 1e4) for name, chance in ranked)
    return replace(item, label=first[0], names=(first, *(name for name in others if name[1] >= _LEAST_NAME)))


def _as_one(general: SceneObject, focused: SceneObject) -> SceneObject:
    """The surer box. The focused search had few names to choose from, so its names weigh by the square of its score."""
    seen, sought = general.score or 0, focused.score or 0
    share, own, other = sought**2 / (sought**2 + seen + 1e-9), dict(focused.names), dict(general.names)
    names = {name: share * own.get(name, 0) + (1 - share) * other.get(name, 0) for name in other | own}
    return with_names(focused if sought > seen else general, names)
