"""Requests for one annotated object of a photo, as training and evaluation read them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NotRequired

from pydantic import StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.core.records import Scene
from askwell.data.fields import Id
from askwell.data.lines import read_records
from askwell.data.scenes import read_scenes
from askwell.vision.appearances import photographed
from askwell.vision.boxes import corners_of, overlaps

RIGHT_OVERLAP = 0.5
"""A box is the target's if their intersection over union is at least this."""
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_CHARACTERS)]


class _Line(TypedDict):
    image_id: Id
    object_id: Id
    request: _Text
    more: NotRequired[_Text | None]
    looks: NotRequired[_Text | None]
    style: NotRequired[_Text | None]
    clear: NotRequired[bool]
    split: NotRequired[str | None]


@dataclass(frozen=True)
class RequestCase:
    """A `request` for `scene.objects[target]`.

    Attributes:
        more: The answer to "which one?", or "".
        looks: The object's main colour, or "".
        style: Any name for the way in which it is worded.
        clear: Whether a person would know from the request alone which object is meant.
    """

    scene: Scene
    photo: Path
    target: int
    request: str
    more: str = ""
    looks: str = ""
    style: str = "plain"
    clear: bool = False

    def hits(self, found: Scene) -> list[bool]:
        """Whether each object of a scene of the same photo is the target: the very box, or a detected one near it."""
        if all(item.score is None for item in found.objects):
            return [index == self.target for index in range(len(found.objects))]
        return (overlaps(corners_of(found), corners_of(self.scene))[:, self.target] >= RIGHT_OVERLAP).tolist()


def read_cases(requests: AnyPath, scenes: AnyPath, photos: AnyPath, split: str | None = None) -> list[RequestCase]:
    """The requests of a JSON Lines file, or those of one `split`, each with its annotated scene and its photo."""
    lines = [each for each in read_records(requests, TypeAdapter(_Line)) if split in (None, each[1].get("split"))]
    if not lines:
        raise InputError(f"{requests}: holds no request" + (f" of the split {split!r}" if split else ""))
    wanted, table = {str(line["image_id"]) for _, line in lines}, read_scenes(scenes)
    rows = table.select([row for row, image_id in enumerate(table["image_id"][:]) if image_id in wanted])
    found, cases = photographed(map(Scene.from_row, rows), photos), []
    for place, line in lines:
        if (image_id := str(line["image_id"])) not in found:
            raise InputError(f"{place}: image {image_id} needs a scene in {scenes} and a photo in {photos}")
        scene, photo = found[image_id]
        if (object_id := str(line["object_id"])) not in (ids := [item.id for item in scene.objects]):
            raise InputError(f"{place}: image {image_id} has no object {object_id} in {scenes}")
        details = (line.get("more") or "", line.get("looks") or "", line.get("style") or "plain")
        target = ids.index(object_id)
        cases.append(RequestCase(scene, photo, target, line["request"], *details, line.get("clear", False)))
    return cases
