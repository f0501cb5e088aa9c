"""`askwell features` and `askwell detect`: run a frozen vision model over photos once, and keep what it finds."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askwell.cli.placement import Device, Precision, placement
from askwell.core.errors import InputError
from askwell.core.files import user_path

if TYPE_CHECKING:
    from askwell.vision.cache import CacheUpdate

Output = Annotated[
    Path, typer.Option("--output", "-o", help="The cache to write. An existing one is brought up to date.")
]
Revision = Annotated[str | None, typer.Option(help="The model's branch, tag or commit.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")]


def features(
    source: Annotated[Path, typer.Argument(help="A folder of photos, or your own features in an NPZ or HDF5 file.")],
    output: Output,
    backbone: Annotated[
        str | None, typer.Option(help="A vision model's Hub id or folder.", show_default="SigLIP2")
    ] = None,
    revision: Revision = None,
    batch_size: Annotated[int, typer.Option(min=1)] = 8,
    device: Device = "cpu",
    dtype: Precision = "float32",
    as_json: AsJson = False,
) -> None:
    """Cache a vision model's features of photos, or import features that you have."""
    from askwell.data.photos import find_photos
    from askwell.vision.backbone import DEFAULT_BACKBONE, Backbone
    from askwell.vision.features import cache_features

    if user_path(source).is_file():
        update = _import(user_path(source), output)
    else:
        photos = find_photos(source)
        model = Backbone(backbone or DEFAULT_BACKBONE, revision, **placement(device, dtype))
        update = cache_features(photos, output, model, batch_size)
    _report(update, output, as_json)


def detect(
    folder: Annotated[Path, typer.Argument(help="A folder of photos.")],
    output: Output,
    detector: Annotated[
        str | None, typer.Option(help="A detection model's Hub id or folder.", show_default="DETR")
    ] = None,
    revision: Revision = None,
    threshold: Annotated[float, typer.Option(min=0, max=1, help="Keep the objects scored above this.")] = 0.7,
    device: Device = "cpu",
    dtype: Precision = "float32",
    as_json: AsJson = False,
) -> None:
    """Detect the objects in photos, and cache them as a COCO file with scores."""
    from askwell.data.photos import find_photos
    from askwell.vision.detections import cache_detections
    from askwell.vision.detector import DEFAULT_DETECTOR, Detector

    photos = find_photos(folder)
    model = Detector(detector or DEFAULT_DETECTOR, revision, threshold=threshold, **placement(device, dtype))
    _report(cache_detections(photos, output, model), output, as_json)


def _import(source: Path, output: Path) -> "CacheUpdate":
    from askwell.vision.cache import CacheUpdate
    from askwell.vision.features import FeatureCache
    from askwell.vision.imported import import_features

    imported = import_features(source)
    cache = FeatureCache.resume(output, imported.backbone)
    if cache and cache.size != imported.size:
        raise InputError(f"{source}: has {imported.size} features an image, but {output} has {cache.size}.")
    cache.warn_of_others(output, imported)
    cache.entries.update(imported)
    cache.save(output)
    return CacheUpdate(computed=len(imported))


def _report(update: "CacheUpdate", output: Path, as_json: bool) -> None:
    if update.failed and not update.computed + update.reused:
        raise InputError(f"None of the {len(update.failed)} photos could be read.")
    summary = f"{output}: {update.computed} images added, {update.reused} up to date, {len(update.failed)} unreadable"
    print(json.dumps({"output": str(output), **asdict(update)}) if as_json else summary)
