"""Measure how often a hint alone finds its object among the annotated ones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.records import Scene
from askwell.data.expressions import Expression
from askwell.data.photo_folder import PhotoFolder
from askwell.data.report import Report
from askwell.data.scene_dicts import scene_to_dict
from askwell.data.scenes import read_scenes
from askwell.game.evaluation.cases import LEAST_OVERLAP
from askwell.metrics.statistics import wilson_interval
from askwell.vision.detector import overlap


class LocatedExpression(NamedTuple):
    """An expression about `scene.objects[target]`."""

    expression: Expression
    scene: Scene
    target: int


def described_objects(expressions: Sequence[Expression], scenes: AnyPath) -> list[LocatedExpression]:
    """Find each expression's object by its id, or else by its box. Those without one are left out, and reported."""
    wanted = {expression.image_id for expression in expressions}
    by_id = {row["image_id"]: Scene.from_row(row) for row in read_scenes(scenes) if row["image_id"] in wanted}
    found, report = [], Report(format="expressions")
    for expression in expressions:
        scene = by_id.get(expression.image_id)
        if scene is None or (target := _target(expression, scene)) is None:
            report.skip("expression about no annotated object", f"image {expression.image_id}")
        else:
            found.append(LocatedExpression(expression, scene, target))
    if not found:
        raise InputError(f"{scenes}: has the object of none of the {len(expressions):,} expressions")
    report.log(str(scenes))
    return found


def evaluate_grounding(
    game: Callable[..., Any], cases: Sequence[LocatedExpression], photos: AnyPath | None
) -> dict[str, Any]:
    """The share of `cases` in which the pipeline `game` guesses right before any question, in all and by source."""
    album, looked_at = PhotoFolder(photos) if photos else None, {}
    hits = defaultdict(list)
    for expression, scene, target in progress(cases, "Reading hints"):
        if scene.image_id not in looked_at:
            photo = {"image": album.get(scene.file_name, scene.image_id)} if album else {}
            looked_at[scene.image_id] = game(scene_to_dict(scene) | photo)["scene"]
        hits[expression.source].append(game(looked_at[scene.image_id], hint=expression.text)["guess"] == target)
    figures = _share([hit for each in hits.values() for hit in each])
    figures["chance"] = sum(1 / len(case.scene.objects) for case in cases) / len(cases)
    return figures | {"by_source": {source: _share(each) for source, each in sorted(hits.items()) if source}}


def _target(expression: Expression, scene: Scene) -> int | None:
    if expression.object_id in (ids := [item.id for item in scene.objects]):
        return ids.index(expression.object_id)
    fits = [overlap(item.box, expression.box) for item in scene.objects] if expression.box else []
    return fits.index(max(fits)) if max(fits, default=0) >= LEAST_OVERLAP else None


def _share(hits: Sequence[bool]) -> dict[str, Any]:
    interval = wilson_interval(sum(hits), len(hits))
    return {"expressions": len(hits), "accuracy": sum(hits) / len(hits), "accuracy_interval": interval}
