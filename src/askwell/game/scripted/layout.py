"""Which objects of a scene a reading is true of."""

import random

import numpy as np

from askwell.core.records import Scene
from askwell.core.regions import REGIONS
from askwell.game.english.reading import Reading

JITTERED_VIEWS = 16
_MOST_LAYOUTS = 256


class Layout:
    """A scene's boxes as fractions of the picture, in one exact view or in several views with Gaussian `jitter`.

    The measures, each [views, objects], are the centre (`x`, `y`, from the top left), the `area`, and `nearness`: the
    box's lower edge plus the root of its area, since near things are low and large.
    """

    def __init__(self, scene: Scene, jitter: float = 0.0, seed: int = 0) -> None:
        self.labels = [item.label for item in scene.objects]
        boxes = np.array([item.box for item in scene.objects], dtype=float).reshape(1, -1, 4)
        boxes[..., :2] += boxes[..., 2:] / 2
        boxes /= (scene.width, scene.height) * 2
        self.widths = boxes[0, :, 2]
        if jitter:
            boxes = boxes + np.random.default_rng(seed).normal(0, jitter, (JITTERED_VIEWS, *boxes.shape[1:]))
        x, y, width, height = boxes.transpose(2, 0, 1)
        area = np.abs(width * height)
        self.views = len(boxes)
        self._measures = {"x": x, "y": y, "area": area, "nearness": y + height / 2 + np.sqrt(area)}
        self._everything = np.ones(x.shape, dtype=bool)
        self._truths: dict[Reading, np.ndarray | None] = {}
        self._members: dict[frozenset[str], np.ndarray] = {}
        self._places: dict[tuple, np.ndarray] = {}

    def truth(self, reading: Reading) -> np.ndarray | None:
        """Where all that boxes settle of a reading holds, [views, objects]. None if its landmark isn't one object."""
        if reading not in self._truths:
            self._truths[reading] = self._truth(reading)
        return self._truths[reading]

    def _truth(self, reading: Reading) -> np.ndarray | None:
        truth = self._everything
        if reading.labels is not None:
            truth = truth & self._among(reading.labels)
        for region in reading.regions:
            truth = truth & (self._in_group(region, reading) if reading.peers else self._in_picture(region))
        if reading.rank:
            truth = truth & (self._place(reading.rank.side, reading) == reading.rank.position)
        if reading.relation and reading.landmark:
            landmark = self._among(reading.landmark)
            if np.count_nonzero(landmark) != 1:
                return None
            distance = self._distance_from(reading.relation)
            truth = truth & (distance < distance[:, landmark])
        return truth

    def _among(self, labels: frozenset[str]) -> np.ndarray:
        if labels not in self._members:
            self._members[labels] = np.array([label in labels for label in self.labels], dtype=bool)
        return self._members[labels]

    def _peers(self, reading: Reading) -> np.ndarray:
        """[objects, objects], or [1, objects] if the same for all: whom each object is compared with."""
        if reading.labels is not None:
            return self._among(reading.labels)[None]
        if reading.peers == "all":
            return self._everything[:1]
        labels = np.array(self.labels)
        return labels[:, None] == labels

    def _distance_from(self, side: str) -> np.ndarray:
        """A measure that is least for the object farthest toward `side`."""
        measure, start, _ = REGIONS[side]
        return self._measures[measure] if start == -np.inf else -self._measures[measure]

    def _place(self, side: str, reading: Reading) -> np.ndarray:
        """How many of each object's peers lie farther toward `side`."""
        key = (side, reading.labels, reading.peers)
        if key not in self._places:
            distance = self._distance_from(side)
            self._places[key] = ((distance[:, None, :] < distance[:, :, None]) & self._peers(reading)).sum(-1)
        return self._places[key]

    def _in_picture(self, region: str) -> np.ndarray:
        measure, start, end = REGIONS[region]
        return (self._measures[measure] >= start) & (self._measures[measure] < end)

    def _in_group(self, region: str, reading: Reading) -> np.ndarray:
        """The left one of several lies left of their mean. An object without peers is placed in the picture."""
        peers = self._peers(reading)
        count = peers.sum(-1)
        if region == "middle":
            central = np.abs(self._place("left", reading) - (count - 1) / 2) <= count / 6
            return np.where(count >= 3, central, self._in_picture(region))
        distance = self._distance_from(region)
        mean = distance @ peers.T / np.maximum(count, 1)
        return np.where(count >= 2, distance < mean, self._in_picture(region))


class Layouts:
    """The layouts of the scenes in play, so that players without state measure each scene once."""

    def __init__(self, jitter: float = 0.0, rng: random.Random | None = None) -> None:
        self._jitter, self._rng = jitter, rng or random.Random(0)
        self._kept: dict[int, tuple[Scene, Layout]] = {}

    def __call__(self, scene: Scene) -> Layout:
        if id(scene) not in self._kept:
            if len(self._kept) >= _MOST_LAYOUTS:
                del self._kept[next(iter(self._kept))]
            self._kept[id(scene)] = scene, Layout(scene, self._jitter, self._rng.getrandbits(32))
        return self._kept[id(scene)][1]
