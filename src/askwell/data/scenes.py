"""Read scenes from any format that holds them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pyarrow as pa

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.coco import read_coco
from askwell.data.formats import detect_format
from askwell.data.games import read_games
from askwell.data.report import Report, unreported
from askwell.data.rows import DATASET, SCENE_COLUMNS, as_dataset, has_columns, is_dataset, table_of, take_rows
from askwell.data.splits import Purpose, has_validation_split, named_split, split_for
from askwell.data.voc import read_voc
from askwell.data.yolo import read_yolo

if TYPE_CHECKING:
    from datasets import Dataset

_READERS: dict[str, Callable[[AnyPath], Dataset]] = {"coco": read_coco, "yolo": read_yolo, "voc": read_voc}
_BATCH_ROWS = 10_000


def read_scenes(path: AnyPath | Dataset, split: str | None = None) -> Dataset:
    """The scenes of a COCO file, a YOLO or Pascal VOC data set or some games, in the form of `Scene.to_row`.

    `split` names one split of a YOLO or VOC data set. By default all are read.
    """
    if is_dataset(path):
        return named_split(
            _distinct_scenes(path if has_columns(path, SCENE_COLUMNS) else read_games(path)), split, DATASET
        )
    found = detect_format(path)
    if found == "guesswhat":
        return named_split(_distinct_scenes(read_games(path)), split, path)
    if found not in _READERS:
        raise InputError(f"{path}: holds no scenes; give a COCO instances file, a YOLO or Pascal VOC folder, or games")
    return named_split(_READERS[found](path), split, path)


def scenes_for(path: AnyPath | Dataset, purpose: Purpose) -> Dataset:
    """`read_scenes` of the split that suits `purpose`, which is logged. Without splits, that is every scene."""
    return split_for(read_scenes(path), purpose, path)


def validation_scenes(train: AnyPath, valid: AnyPath | None) -> Dataset | None:
    """The scenes to validate on: those of `valid`, or else the val split of `train`, if it has one."""
    if valid:
        return scenes_for(valid, "validation")
    with unreported():
        scenes = read_scenes(train)
    return split_for(scenes, "validation", train) if has_validation_split(scenes) else None


def _distinct_scenes(rows: Dataset) -> Dataset:
    """Each image's scene, as its first row has it. Scenes without an id are all kept."""
    table, firsts = table_of(rows, SCENE_COLUMNS), dict[object, int]()
    for position, image_id in enumerate(table["image_id"].to_pylist()):
        firsts.setdefault(image_id or position, position)
    return as_dataset(take_rows(table, list(firsts.values())), Report(format="guesswhat"))


def categories_of(dataset: Dataset) -> dict[str, str]:
    """Each label in a dataset of scenes or games, in alphabetical order, and its supercategory ("" if none)."""
    pairs: set[tuple[str, str]] = set()
    for batch in dataset.select_columns("objects").with_format("arrow").iter(_BATCH_ROWS):
        objects = batch["objects"].combine_chunks()
        table = pa.table({name: objects.field(name).flatten() for name in ("label", "supercategory")})
        pairs.update(zip(*table.group_by(table.column_names).aggregate([]).to_pydict().values(), strict=True))
    return dict(sorted(pairs))  # "" sorts first, so a stated supercategory wins over a missing one.
