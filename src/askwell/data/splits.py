"""Choose among the train, val and test splits of an annotated data set."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pyarrow.compute as pc

from askwell.core.errors import InputError
from askwell.data.photos import relative_name
from askwell.data.report import logger
from askwell.data.rows import as_dataset, report_of, take_rows

if TYPE_CHECKING:
    from datasets import Dataset

Purpose = Literal["training", "validation", "evaluation"]

SPLIT_NAME = re.compile(
    "(?<![a-z])(?:(?P<trainval>trainval)|(?P<train>train(?:ing)?)|(?P<val>val(?:id|idation)?)|(?P<test>test(?:ing)?))"
    "(?![a-z])"
)
_OTHER = "other"
_PREFERENCE = {
    "training": ("train", "trainval", _OTHER, "val", "test"),
    "validation": ("val", "trainval", "train", _OTHER, "test"),
    "evaluation": ("test", "val", _OTHER, "trainval", "train"),
}


def splits_by_folder(files: Iterable[Path], root: Path) -> dict[str, list[Path]]:
    """The files by the split that their innermost such folder names, as in images/val2017/ or valid/images/.

    A lone train/ among other folders is no split: it may hold photos of trains.
    """
    splits = defaultdict(list)
    for file in files:
        kinds = map(_kind, reversed(relative_name(file, root).split("/")[:-1]))
        splits[next((kind for kind in kinds if kind != _OTHER), _OTHER)].append(file)
    return dict(splits) if set(splits) - {"train", _OTHER} else {}


def named_split(scenes: Dataset, name: str | None, source: object) -> Dataset:
    """The split with this name, or all scenes for None. `val`, `valid` and `Validation` are one name."""
    if name is None:
        return scenes
    splits = report_of(scenes).splits
    found = [name] if name in splits else [each for each in splits if _kind(each) == _kind(name) != _OTHER]
    if not found:
        raise InputError(f"{source}: has no split {name!r}; it has {', '.join(splits) or 'none'}")
    return _subset(scenes, {row for each in found for row in splits[each]})


def split_for(scenes: Dataset, purpose: Purpose, source: object) -> Dataset:
    """Train for training, val for validation, and test or else val for evaluation. The choice is logged.

    A split without any object, such as a test split whose labels are withheld, is passed over. Training leaves out
    the images that val or test lists too, unless that would leave none.
    """
    if not (splits := report_of(scenes).splits):
        return scenes
    counts = pc.list_value_length(pc.struct_field(scenes.data["objects"], "label")).to_pylist()
    rows: dict[str, set[int]] = defaultdict(set)
    for name, positions in splits.items():
        if any(counts[row] for row in positions):
            rows[_kind(name)].update(positions)
    if not (kinds := [kind for kind in _PREFERENCE["training"] if rows[kind]]):
        raise InputError(f"{source}: no image of its splits ({', '.join(splits)}) has an object")
    trained = rows[kinds[0]]
    for held_out in (rows["test"], rows["val"]):
        trained = trained - held_out or trained
    kind = next(kind for kind in _PREFERENCE[purpose] if kind in kinds)
    chosen = trained if kind == kinds[0] else rows[kind]
    names = " and ".join(name for name in splits if _kind(name) == kind)
    message = f"{source}: {purpose} uses the split {names}: {len(chosen):,} of {len(scenes):,} images"
    if purpose != "training" and (shared := len(chosen & trained)):
        message += f", of which training uses {shared:,} too"
    logger.warning("%s", message)
    return _subset(scenes, chosen)


def has_validation_split(scenes: Dataset) -> bool:
    """Whether `scenes` has a val split beside one to train on."""
    kinds = set(map(_kind, report_of(scenes).splits))
    return "val" in kinds and bool(kinds - {"val", "test"})


def _kind(name: str) -> str:
    match = SPLIT_NAME.search(name.lower())
    return (match and match.lastgroup) or _OTHER


def _subset(scenes: Dataset, rows: set[int]) -> Dataset:
    return as_dataset(take_rows(scenes.data.table, rows), report_of(scenes).model_copy(update={"splits": {}}))
