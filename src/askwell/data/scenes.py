"""Read scenes from any format that holds them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.cache import SCENE_COLUMNS, Row, read_cached
from askwell.data.coco import read_coco
from askwell.data.formats import detect_format
from askwell.data.games import read_games
from askwell.data.text import existing_file
from askwell.data.voc import read_voc
from askwell.data.yolo import read_yolo

if TYPE_CHECKING:
    from datasets import Dataset

_BATCH_ROWS = 10_000


def read_scenes(path: AnyPath) -> Dataset:
    """The scenes of a COCO file, a YOLO or Pascal VOC data set or a games file, in the form of `Scene.to_row`."""
    match detect_format(path):
        case "coco":
            return read_coco(path)
        case "yolo":
            return read_yolo(path)
        case "voc":
            return read_voc(path)
        case "guesswhat":
            games = read_games(path)
            return read_cached(
                existing_file(path), "guesswhat", SCENE_COLUMNS, lambda *_: _distinct_scenes(games), part="scenes"
            )
    raise InputError(f"{path}: holds no scenes; give a COCO instances file, a YOLO or Pascal VOC folder, or games")


def _distinct_scenes(games: Dataset) -> Iterable[Row]:
    """Each image's scene, as its first game has it."""
    firsts = np.flatnonzero(~games.data.column("image_id").to_pandas().duplicated())
    return games.select_columns(list(SCENE_COLUMNS)).select(firsts)


def categories_of(dataset: Dataset) -> dict[str, str]:
    """Each label in a dataset of scenes or games, in alphabetical order, and its supercategory ("" if none)."""
    pairs: set[tuple[str, str]] = set()
    for batch in dataset.select_columns("objects").with_format("arrow").iter(_BATCH_ROWS):
        objects = batch["objects"].combine_chunks()
        table = pa.table({name: objects.field(name).flatten() for name in ("label", "supercategory")})
        pairs.update(zip(*table.group_by(table.column_names).aggregate([]).to_pydict().values(), strict=True))
    return dict(sorted(pairs))  # "" sorts first, so a stated supercategory wins over a missing one.
