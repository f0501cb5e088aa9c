"""What a visitor's browser keeps of their game."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator


def _without_photo(scene: dict[str, Any]) -> dict[str, Any]:
    """A pipeline opens a scene's `image` as a path or an address, which a browser must not get to choose."""
    return {key: value for key, value in scene.items() if key != "image"}


@dataclass(frozen=True)
class Game:
    """One visitor's game. There is one if the photo has a `size`.

    Attributes:
        labels: What to look for, as it was typed.
        drawn: The objects that the visitor has drawn a box round.
        scene: None until the photo has been looked at, or if that failed with `trouble`.
        move: What the pipeline made of `hint` and `history`.
        target: Known only when `watching`.
        doubtful: Whether the objects that the detector has doubts about are outlined too.
    """

    photo: str | None = None
    size: tuple[int, int] | None = None
    example: bool = False
    labels: str = ""
    drawn: list[dict[str, Any]] = field(default_factory=list)
    scene: Annotated[dict[str, Any], AfterValidator(_without_photo)] | None = None
    trouble: str = ""
    hint: str = ""
    history: list[dict[str, str]] = field(default_factory=list)
    move: dict[str, Any] | None = None
    watching: bool = False
    target: int | None = None
    drawing: bool = False
    doubtful: bool = False

    @property
    def question(self) -> str | None:
        """The question that waits for its answer."""
        return self.move["question"] if self.move else None
