"""Objects that people have described, with their scenes and appearance."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.data.expressions import read_expressions
from askwell.data.scenes import read_scenes
from askwell.game.visual.grounder import TextGrounder
from askwell.models._kernels.hardware import fast_dtype
from askwell.training.inputs import PhotoFolder, ScenesFile
from askwell.training.settings import Destination, Location, Settings
from askwell.vision.appearances import with_appearance


class Described(NamedTuple):
    """`text` describes `scene.objects[target]`."""

    text: str
    scene: Scene
    target: int


class Photos(Settings):
    """Annotated `scenes`, their `photos`, and the `cache` file that keeps their objects' appearance."""

    scenes: ScenesFile
    photos: PhotoFolder
    cache: Destination

    def read(self, grounder: TextGrounder) -> list[Scene]:
        """The scenes that have a photo."""
        return seen_by(grounder, map(Scene.from_row, read_scenes(self.scenes)), self.photos, self.cache)


class Descriptions(Photos):
    """Descriptions of the objects of some photos.

    Args:
        files: JSON Lines with `image_id`, `object_id` and `text`, and `train` or `valid` as the `split`.
        without: Rows with one of these as their `source` are left out.
    """

    files: list[Location]
    without: Sequence[str] = ()

    def splits(self, grounder: TextGrounder) -> tuple[list[Described], list[Described]]:
        """The training rows and the validation rows."""
        places: dict[tuple[str, str | None], tuple[Scene, int]]
        places = {(s.image_id, item.id): (s, n) for s in self.read(grounder) for n, item in enumerate(s.objects)}
        train, valid = (
            [
                Described(row.text, *places[row.image_id, row.object_id])
                for path in self.files
                for row in read_expressions(path, split)
                if (row.image_id, row.object_id) in places and row.source not in self.without
            ]
            for split in ("train", "valid")
        )
        if not train:
            raise InputError(f"{self.files[0]}: no training row names an object of {self.scenes} that has a photo")
        return train, valid


def seen_by(grounder: TextGrounder, scenes: Iterable[Scene], photos: Path, cache: Path) -> list[Scene]:
    """Those of the scenes that have a photo, with the appearance that the `grounder` takes."""
    model = grounder.named("image_text_model")
    return with_appearance(scenes, photos, cache, model, device=grounder.oracle.device, dtype=fast_dtype())


def without_pixels(scene: Scene) -> Scene:
    """The same labels and boxes."""
    return replace(scene, objects=tuple(replace(item, appearance=None) for item in scene.objects))
