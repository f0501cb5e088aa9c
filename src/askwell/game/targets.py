"""Stored lists of targets that training leaves out, for the NewObject evaluation."""

import json
import random
from collections.abc import Collection, Iterable, Sequence

from pydantic import TypeAdapter

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path, check_format_version
from askwell.core.records import FORMAT_VERSION, Scene
from askwell.data.fields import validate
from askwell.data.text import read_json

Target = tuple[str, str]
"""An image's id and the id of one of its objects."""

_TARGETS = TypeAdapter(list[Target])


def choose_targets(
    scenes: Iterable[Scene], count: int | None = None, seed: int = 0, played: Collection[Target] = ()
) -> list[Target]:
    """One random object, not a `played` one, in each of `count` random scenes (all by default) of two or more."""
    rng = random.Random(seed)
    targets = [
        (scene.image_id, scene.objects[rng.choice(unplayed)].id)
        for scene in scenes
        if len(scene.objects) > 1 and (unplayed := allowed_targets(scene, played))
    ]
    return targets if count is None or count >= len(targets) else rng.sample(targets, count)


def write_targets(targets: Sequence[Target], path: AnyPath, **origin: object) -> None:
    """Store targets as JSON, along with notes on their `origin`."""
    with atomic_path(path) as draft:
        record = {"format_version": FORMAT_VERSION, **origin, "targets": targets}
        draft.write_text(json.dumps(record) + "\n", encoding="utf-8")


def read_targets(path: AnyPath) -> set[Target]:
    """The targets that `write_targets` stored."""
    record = read_json(path)
    if not isinstance(record, dict) or "targets" not in record:
        raise InputError(f"{path}: is not a list of targets; make one with `askwell hold-out`")
    check_format_version(record.get("format_version"), path)
    return set(validate(_TARGETS, record["targets"], f"{path}: targets"))


def allowed_targets(scene: Scene, held_out: Collection[Target]) -> list[int]:
    """The indices of a scene's objects that training may use as targets."""
    return [index for index, item in enumerate(scene.objects) if (scene.image_id, item.id) not in held_out]
