"""The scenes on which games are played."""

from collections.abc import Callable, Mapping
from typing import Any

import pyarrow.compute as pc

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.records import Scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.rows import SCENE_COLUMNS, table_of
from askwell.data.scene_dicts import scene_from_dict
from askwell.data.scenes import categories_of, scenes_for
from askwell.data.splits import Purpose
from askwell.game.environment import drawn


class PlayableScenes:
    """The scenes of a file, dataset or list that have at least two objects and, if `photos` is given, a photo there.

    Without a source, the synthetic scenes of `drawn.py`. A photo is loaded when its scene is asked for.

    Attributes:
        categories: Each label and its supercategory.
    """

    def __init__(self, source: Any, photos: AnyPath | None, purpose: Purpose) -> None:
        if source is None and photos is not None:
            raise InputError("photos go with scenes, which give the objects' boxes")
        self._photo_folder = None if photos is None else PhotoFolder(photos)
        self._read: Callable[[int], Scene]
        if isinstance(source, Scene | list | tuple | None) or (isinstance(source, Mapping) and "objects" in source):
            listed = _listed(source)
            self._read = listed.__getitem__
            self.categories = {item.label: item.supercategory for scene in listed for item in scene.objects}
            facts = [(len(scene.objects), scene.file_name, scene.image_id) for scene in listed]
        else:
            dataset = scenes_for(source, purpose)
            table, self.categories = table_of(dataset, SCENE_COLUMNS), categories_of(dataset)
            self._read = lambda row: Scene.from_row(table.slice(row, 1).to_pylist()[0])
            columns = (pc.list_value_length(pc.struct_field(table["objects"], "label")), table["file_name"])
            facts = list(zip(*(column.to_pylist() for column in (*columns, table["image_id"])), strict=True))
        self._rows = [
            row
            for row, (count, *names) in enumerate(facts)
            if count > 1 and (self._photo_folder is None or self._photo_folder.find(*names))
        ]
        if not self._rows:
            raise InputError(f"scenes: none has two objects or more{f' and a photo in {photos}' if photos else ''}")

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> Scene:
        scene = self.without_photo(index)
        return self._photo_folder.attach(scene) if self._photo_folder else scene

    def without_photo(self, index: int) -> Scene:
        """The scene, before a photo is read for it."""
        return self._read(self._rows[index])


def _listed(source: Any) -> list[Scene]:
    if source is None:
        return [drawn.drawn_scene(index) for index in range(drawn.COUNT)]
    given = [source] if isinstance(source, Mapping | Scene) else source
    return [each if isinstance(each, Scene) else scene_from_dict(each) for each in given]
