"""The records that the rest of askwell works on, and their form as rows of a `datasets.Dataset`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from PIL.Image import Image

FORMAT_VERSION = 1
"""Written into every config, cache and result file."""

Answer = Literal["yes", "no", "n/a"]
ANSWERS: tuple[Answer, ...] = ("yes", "no", "n/a")
Status = Literal["success", "failure", "incomplete"]


class Box(NamedTuple):
    """A box in pixels, from its top left corner, as COCO writes it."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class SceneObject:
    """One annotated or detected object. Its `label` is empty until it has been named.

    Attributes:
        score: A detector's confidence.
        names: Where a model chose the label: the likeliest names with their probabilities, the label first.
        appearance: A unit vector from an image-text model.
    """

    label: str
    box: Box
    id: str = ""
    supercategory: str = ""
    score: float | None = None
    names: tuple[tuple[str, float], ...] = ()
    appearance: np.ndarray | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Scene:
    """An image's size and, where they are known, its objects, pixels and backbone features."""

    width: float
    height: float
    objects: tuple[SceneObject, ...] = ()
    image_id: str = ""
    file_name: str = ""
    image: Image | None = field(default=None, compare=False, repr=False)
    features: np.ndarray | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """Build the scene of a row of any reader's dataset."""
        columns = row["objects"]
        objects = zip(columns["label"], columns["bbox"], columns["id"], columns["supercategory"], strict=True)
        return cls(
            width=row["width"],
            height=row["height"],
            objects=tuple(SceneObject(label, Box(*box), id_, group) for label, box, id_, group in objects),
            image_id=row["image_id"],
            file_name=row["file_name"],
        )

    def to_row(self) -> dict[str, Any]:
        """The inverse of `from_row`. Pixels and what models made of them are not part of a row."""
        return {
            "image_id": self.image_id,
            "file_name": self.file_name,
            "width": self.width,
            "height": self.height,
            "objects": {
                "id": [item.id for item in self.objects],
                "label": [item.label for item in self.objects],
                "supercategory": [item.supercategory for item in self.objects],
                "bbox": [list(item.box) for item in self.objects],
            },
        }


class Turn(NamedTuple):
    """A question and its answer."""

    question: str
    answer: Answer


@dataclass(frozen=True, slots=True)
class Game:
    """A dialogue about `scene.objects[target]`."""

    scene: Scene
    target: int
    turns: tuple[Turn, ...] = ()
    status: Status = "success"
    game_id: str = ""

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """Build the game of a row of a games dataset."""
        turns = tuple(map(Turn, row["questions"], row["answers"]))
        return cls(Scene.from_row(row), row["target"], turns, row["status"], row["game_id"])

    def to_row(self) -> dict[str, Any]:
        """The inverse of `from_row`."""
        return self.scene.to_row() | {
            "game_id": self.game_id,
            "target": self.target,
            "status": self.status,
            "questions": [turn.question for turn in self.turns],
            "answers": [turn.answer for turn in self.turns],
        }
