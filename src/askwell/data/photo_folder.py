"""Find the photos that transcripts and predictions are about."""

from pathlib import Path

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.records import Scene
from askwell.data.image_index import ImageIndex
from askwell.data.photos import find_photos, relative_name
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict


class PhotoFolder:
    """The photos in a folder and below it, looked up by file name or image id."""

    def __init__(self, folder: AnyPath) -> None:
        self._folder, photos = Path(folder).expanduser(), find_photos(folder)
        self._paths = list(photos.values())
        self._index = ImageIndex((name, relative_name(path, self._folder)) for name, path in photos.items())

    def find(self, *names: str) -> Path | None:
        """The photo of the first of `names` that has one."""
        positions = (self._index.find(name) for name in names if name)
        return next((self._paths[position] for position in positions if position is not None), None)

    def get(self, *names: str) -> Path:
        """As `find`, for a photo that must be there."""
        if (path := self.find(*names)) is None:
            raise InputError(f"{self._folder}: has no photo of image {names[-1]}")
        return path

    def find_scene(self, scene: Scene) -> Path | None:
        """The scene's photo, if there is one."""
        return self.find(scene.file_name, scene.image_id)

    def attach(self, scene: Scene) -> Scene:
        """The scene with its photo, both upright."""
        return scene_from_dict(scene_to_dict(scene) | {"image": self.get(scene.file_name, scene.image_id)})
