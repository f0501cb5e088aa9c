"""Records, and a reader for each outside format. docs/formats.md describes the formats and the limits."""

from askwell.core.errors import InputError
from askwell.core.records import Box, Game, Scene, SceneObject, Turn
from askwell.data.coco import read_coco
from askwell.data.games import read_games, write_games
from askwell.data.join import join_scenes
from askwell.data.photos import find_photos, load_photo
from askwell.data.questions import read_questions
from askwell.data.scenes import read_scenes
from askwell.data.voc import read_voc
from askwell.data.yolo import read_yolo

__all__ = [
    "Box",
    "Game",
    "InputError",
    "Scene",
    "SceneObject",
    "Turn",
    "find_photos",
    "join_scenes",
    "load_photo",
    "read_coco",
    "read_games",
    "read_questions",
    "read_scenes",
    "read_voc",
    "read_yolo",
    "write_games",
]
