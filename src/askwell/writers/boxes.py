"""Puts the box that a caller asks about into words."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from askwell.core.errors import InputError
from askwell.core.labels import plain
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.boxes import are_fractions
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.checkpoint import checkpoint as shipped
from askwell.models.finder.modeling import FinderModel
from askwell.vision.detector import overlap
from askwell.vision.finder import FINDER, Finder

UNNAMED = "this part of the picture"
"""The topic of a box whose contents have no sure name."""
_SAME_BOX = 0.5
_SURE_NAME = 0.4
"""Below this probability, half of the finder's names for validation boxes were wrong."""


class BoxNamer:
    """Names a box with `game-vision`'s finder, which is loaded when the first box comes.

    The finder sees the box's edges. A model that is shown a crop names the person who holds a small thing.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint

    def name(self, scene: Scene, box: Box) -> str | None:
        """The likeliest noun for what is in `box`, if it is likely enough."""
        [item] = self._finder.complete(replace(scene, objects=(SceneObject("", box),))).objects
        return item.label if item.names[0][1] >= _SURE_NAME else None

    @cached_property
    def _finder(self) -> Finder:
        root, folder = self._checkpoint.models[ROOT_MODEL], Path(shipped("game-vision"), FINDER)
        model = FinderModel.from_pretrained(folder, device_map=root.device, **root.hub_options)
        return Finder(model, device=root.device, dtype=self._checkpoint.frozen_dtype or root.dtype)


def topic_in(scene: Scene, box: Box, name: Callable[[Scene, Box], str | None]) -> str:
    """What is in `box`: the label of an object that the caller gave there, or else the `name` of its pixels."""
    if are_fractions([box], scene.width, scene.height):
        raise InputError(f"about: the box should be in pixels of the {scene.width:g} x {scene.height:g} image")
    if min(box.x + box.width, box.y + box.height) <= 0 or box.x >= scene.width or box.y >= scene.height:
        raise InputError(f"about: the box lies outside the photo, which is {scene.width:g} x {scene.height:g}")
    if given := [item for item in labelled_at(scene, box) if item.score is None or scene.image is None]:
        return f"the {plain(given[0].label)}"
    if scene.image is None:
        raise InputError("about: a box needs the scene's `image`, or a labelled object in that place")
    return f"the {noun}" if (noun := name(scene, box)) else UNNAMED


def labelled_at(scene: Scene, box: Box) -> list[SceneObject]:
    """The labelled objects in the place of `box`, the closest first."""
    there = [item for item in scene.objects if item.label and overlap(item.box, box) >= _SAME_BOX]
    return sorted(there, key=lambda item: -overlap(item.box, box))
