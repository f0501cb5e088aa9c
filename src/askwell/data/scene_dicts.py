"""Scenes as the pipelines take and return them."""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired

from PIL.Image import Image
from pydantic import AfterValidator, FailFast, Field, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_LABELS, MAX_OBJECTS
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.appearance import appearance_from_text, appearance_to_text
from askwell.data.boxes import are_fractions, fit_box
from askwell.data.fields import Corners, Id, Label, Name, Side, at_most, validate
from askwell.data.orientation import turned_scene, upright_scene
from askwell.data.photos import load_with_orientation
from askwell.data.pixels import full_size
from askwell.data.report import Report

_Probability = Annotated[float, Field(ge=0, le=1)]


class _Object(TypedDict):
    label: NotRequired[Label | None]
    box: Corners
    id: NotRequired[Id | None]
    supercategory: NotRequired[Name | None]
    score: NotRequired[Annotated[float, Field(allow_inf_nan=False)] | None]
    names: NotRequired[Annotated[dict[Label, _Probability], at_most(MAX_LABELS)] | None]
    appearance: NotRequired[Annotated[Any, AfterValidator(appearance_from_text)]]


class _Scene(TypedDict):
    width: NotRequired[Side]
    height: NotRequired[Side]
    objects: NotRequired[Annotated[list[_Object], FailFast(), Field(max_length=MAX_OBJECTS), at_most(MAX_OBJECTS)]]
    image: NotRequired[Any]
    image_id: NotRequired[Id | None]
    file_name: NotRequired[Name | None]


_SCENE = TypeAdapter(_Scene)


def scene_from_dict(scene: Mapping[str, Any]) -> Scene:
    """Check a scene dict and load its `image`, if it has one. The image gives the size where the dict doesn't.

    Callers refer to objects by position, so none is ever left out: a box with no area in the image is an error.
    """
    given = validate(_SCENE, scene, "scene")
    if "objects" not in given and (unknown := [key for key in scene if key not in given]):
        raise InputError(f"scene: has the unknown key {unknown[0]!r} and no objects")
    image, orientation = (None, 1) if given.get("image") is None else load_with_orientation(given["image"])
    report, is_stored = Report(format="scene"), False
    if "width" in given and "height" in given:
        width, height = given["width"], given["height"]
    elif image is not None and "width" not in given and "height" not in given:
        width, height = full_size(image)
        is_stored = orientation > 1 and _is_drawn_on_stored(given, width, height, orientation, report)
        width, height = (height, width) if is_stored and orientation > 4 else (width, height)
    else:
        raise InputError(f"scene: {'height' if 'width' in given else 'width'} is missing")
    objects = tuple(
        _object(item, width, height, report, f"objects[{index}]") for index, item in enumerate(given.get("objects", []))
    )
    if are_fractions([item.box for item in objects], width, height):
        raise InputError(f"scene: boxes should be in pixels of the {width:g} x {height:g} image, not fractions of it")
    parsed = Scene(width, height, objects, _text(given.get("image_id")), _text(given.get("file_name")), image)
    if is_stored:
        parsed = turned_scene(parsed, orientation)
    elif image is not None and "width" in given:
        parsed = upright_scene(parsed, *image.size, orientation, report, "image")
    report.log("scene")
    return parsed


def _is_drawn_on_stored(given: _Scene, width: int, height: int, orientation: int, report: Report) -> bool:
    """Whether the boxes of a scene without a size are on the stored pixels, or on the upright `width` x `height` photo.

    They are on the one that they fit in. If that doesn't tell, they are on what the caller saw: Pillow shows the stored
    pixels of all but a TIFF, while viewers and browsers show a file upright.
    """
    if not (boxes := [item["box"] for item in given.get("objects", [])]):
        return False
    right, bottom = max(box["xmax"] for box in boxes) - 1, max(box["ymax"] for box in boxes) - 1
    fits_upright, fits_stored = right <= width and bottom <= height, right <= height and bottom <= width
    if orientation > 4 and fits_upright != fits_stored:
        return fits_stored
    is_stored = isinstance(photo := given["image"], Image) and photo.format != "TIFF"
    frame = "stored pixels, and turned with them" if is_stored else "upright photo"
    report.note(f"photo turned by its EXIF tag; its boxes are taken as drawn on the {frame}", "image")
    return is_stored


def _object(item: _Object, width: float, height: float, report: Report, place: str) -> SceneObject:
    corners = item["box"]
    box = Box(corners["xmin"], corners["ymin"], corners["xmax"] - corners["xmin"], corners["ymax"] - corners["ymin"])
    fitted = fit_box(box, width, height)
    if fitted is None:
        raise InputError(f"scene: {place}.box has no area inside the {width:g} x {height:g} image: {corners}")
    if fitted is not box:
        report.note("box past the edge, clipped", place)
    return SceneObject(
        label=_text(item.get("label")),
        box=Box(*fitted),
        id=_text(item.get("id")),
        supercategory=_text(item.get("supercategory")),
        score=item.get("score"),
        names=tuple(sorted((item.get("names") or {}).items(), key=lambda name: -name[1])),
        appearance=item.get("appearance"),
    )


def _text(value: int | str | None) -> str:
    return "" if value is None else str(value)


def scene_to_dict(scene: Scene) -> dict[str, Any]:
    """The inverse of `scene_from_dict`. Optional keys, `image` among them, are there only if they have a value."""
    objects = [_object_to_dict(item) for item in scene.objects]
    optional = _present(image_id=scene.image_id, file_name=scene.file_name, image=scene.image)
    return {"width": _plain(scene.width), "height": _plain(scene.height), "objects": objects} | optional


def _object_to_dict(item: SceneObject) -> dict[str, Any]:
    return _present(
        label=item.label,
        box=_corners(item.box),
        id=item.id,
        supercategory=item.supercategory,
        score=item.score,
        names=dict(item.names) or None,
        appearance=None if item.appearance is None else appearance_to_text(item.appearance),
    )


def _corners(box: Box) -> dict[str, float]:
    corners = {"xmin": box.x, "ymin": box.y, "xmax": box.x + box.width, "ymax": box.y + box.height}
    return {name: _plain(value) for name, value in corners.items()}


def _plain(number: float) -> float:
    """Without the noise of float arithmetic, and as an int if it is whole."""
    rounded = round(float(number), 8)
    return int(rounded) if rounded.is_integer() else rounded


def _present(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, "")}
