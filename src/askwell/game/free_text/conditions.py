"""What a question asks, as a function from a scene to a truth value for each object: 1, 0, or 1/2 for unknown.

These combine by Kleene's logic, so "is it a dog, or red?" is true of a dog, whatever its colour.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from askwell.core.records import Scene
from askwell.game.english.reading import Reading
from askwell.game.scripted.layout import Layout

UNKNOWN = 0.5


@dataclass
class View:
    """A scene, and `look(question, index)`, which gives the truth of what boxes can't settle."""

    scene: Scene
    look: Callable[[str, int], float]

    @cached_property
    def layout(self) -> Layout:
        """For the readings of `english/`."""
        return Layout(self.scene)

    @cached_property
    def measures(self) -> dict[str, np.ndarray]:
        """Each box's centre and size, as fractions of the picture."""
        scene = self.scene
        x, y, width, height = (np.array([item.box for item in scene.objects]) / ((scene.width, scene.height) * 2)).T
        x, y = x + width / 2, y + height / 2
        sizes = {"width": width, "height": height, "area": width * height}
        return {"x": x, "y": y, "off centre": np.hypot(x - 0.5, y - 0.5)} | sizes


Condition = Callable[[View], np.ndarray]


def constant(value: float) -> Condition:
    """The same for every object."""
    return lambda view: np.full(len(view.scene.objects), value)


def negated(condition: Condition) -> Condition:
    """Not."""
    return lambda view: 1 - condition(view)


def any_of(conditions: Iterable[Condition]) -> Condition:
    """Or."""
    parts = list(conditions)
    return lambda view: np.max([part(view) for part in parts], axis=0)


def all_of(conditions: Iterable[Condition]) -> Condition:
    """And."""
    parts = list(conditions)
    return lambda view: np.min([part(view) for part in parts], axis=0)


def numbered(holds: Callable[[int], bool]) -> Condition:
    """A test of the objects' numbers, which count from 1."""
    return lambda view: np.array([holds(index + 1) for index in range(len(view.scene.objects))], dtype=float)


def read_as(reading: Reading | None, question: str = "") -> Condition:
    """What the boxes settle of a reading. The rest of `question` is looked at, where the boxes bear it out."""

    def condition(view: View) -> np.ndarray:
        truth = view.layout.truth(reading) if reading else None
        if reading and truth is not None and not reading.unsettled:
            return truth[0].astype(float)
        possible = [True] * len(view.scene.objects) if truth is None else truth[0]
        return np.array([view.look(question, index) if holds else 0.0 for index, holds in enumerate(possible)])

    return condition


def extreme(measure: str, sign: int, among: Condition) -> Condition:
    """The object of `among` with the highest measure, or with `sign` -1 the lowest."""

    def condition(view: View) -> np.ndarray:
        members, values = among(view), sign * view.measures[measure]
        return members * (values >= values[members > 0].max(initial=-np.inf))

    return condition


def above_value(measure: str, least: float) -> Condition:
    """The objects whose measure is more than `least`."""
    return lambda view: (view.measures[measure] > least).astype(float)


def beyond(measure: str, sign: int, landmark: Condition) -> Condition:
    """The objects whose measure is higher than that of the one `landmark`, or with `sign` -1 lower."""

    def condition(view: View) -> np.ndarray:
        found, values = landmark(view), sign * view.measures[measure]
        return (
            (values > values[found.argmax()]).astype(float) if found.sum() == found.max() == 1 else values * 0 + UNKNOWN
        )

    return condition
