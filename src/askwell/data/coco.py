"""Read COCO instances files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NotRequired, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.boxes import AnnotatedImage, box_around, rotated_box, scene_rows
from askwell.data.cache import read_cached
from askwell.data.fields import Bbox, Coordinate, Id, Label, Name, Side, explain, validate
from askwell.data.report import Report
from askwell.data.rows import SCENE_COLUMNS, Row
from askwell.data.text import existing_file, read_json

if TYPE_CHECKING:
    from datasets import Dataset

T = TypeVar("T")


class _Image(TypedDict):
    id: Id
    width: Side
    height: Side
    file_name: NotRequired[Name | None]


class _Attributes(TypedDict):
    rotation: NotRequired[Coordinate | None]


class _Annotation(TypedDict):
    image_id: Id
    category_id: Id
    bbox: Bbox
    id: NotRequired[Id | None]
    iscrowd: NotRequired[bool | None]
    attributes: NotRequired[_Attributes | list[Any] | str | None]
    box_from_polygon: NotRequired[bool]


class _Category(TypedDict):
    id: Id
    name: Label
    supercategory: NotRequired[Name | None]


class _Instances(TypedDict):
    images: list[Any]
    annotations: list[Any]
    categories: list[Any]


_INSTANCES, _IMAGE, _ANNOTATION = TypeAdapter(_Instances), TypeAdapter(_Image), TypeAdapter(_Annotation)
_CATEGORY = TypeAdapter(_Category)
_BOX: TypeAdapter[Bbox] = TypeAdapter(Bbox)
_POLYGONS: TypeAdapter[list[list[float]]] = TypeAdapter(
    Annotated[list[Annotated[list[Coordinate], Field(min_length=6)]], Field(min_length=1)]
)


def read_coco(path: AnyPath) -> Dataset:
    """One row for each image of a COCO instances file, in the form of `Scene.to_row`."""
    return read_cached(existing_file(path), "coco", SCENE_COLUMNS, _parse)


def _parse(path: Path, report: Report) -> Iterator[Row]:
    instances = validate(_INSTANCES, read_json(path, _without_mask), path)
    named = list(_usable(instances["categories"], _CATEGORY, "categories", "category without an id or a name", report))
    categories = _by_id(named, f"{path}: categories")
    listed = _usable(instances["images"], _IMAGE, "images", "image without a usable id or size", report)
    images = {
        key: AnnotatedImage(key, image.get("file_name") or "", image["width"], image["height"], f"image {key}", [])
        for key, image in _by_id(listed, f"{path}: images").items()
    }
    first_uses: dict[str, str] = {}
    reason = "annotation without a usable box, image or category"
    for index, item in _usable(instances["annotations"], _ANNOTATION, "annotations", reason, report):
        place, category = f"annotations[{index}]", categories.get(str(item["category_id"]))
        first_uses.setdefault(str(item["category_id"]), place)
        if category is None:
            report.skip("annotation of an unknown category", f"{place}: no category has the id {item['category_id']!r}")
        elif str(item["image_id"]) not in images:
            report.skip("annotation of an image that isn't listed", place)
        elif item.get("iscrowd"):
            report.skip("crowd region", place)
        else:
            object_id = str(index if item.get("id") is None else item["id"])
            annotation = object_id, category["name"], category.get("supercategory") or "", _box(item, place, report)
            images[str(item["image_id"])].annotations.append(annotation)
    if len(named) == len(instances["categories"]):
        _check_numbering(first_uses, set(categories), path)
    return scene_rows(images.values(), path, report)


def _without_mask(record: dict[str, Any]) -> dict[str, Any]:
    """Drop the mask while parsing, since masks are most of a COCO file. If the box is bad, take it from the mask."""
    mask = record.pop("segmentation", None)
    needs_box = mask and min((_valid(_BOX, record.get("bbox")) or (0, 0, 0, 0))[2:]) <= 0
    if needs_box and (polygons := _valid(_POLYGONS, mask) or _valid(_POLYGONS, [mask])):
        xs, ys = ([value for polygon in polygons for value in polygon[axis::2]] for axis in (0, 1))
        record |= {"bbox": box_around(xs, ys), "box_from_polygon": True}
    return record


def _valid(adapter: TypeAdapter[T], value: Any) -> T | None:
    try:
        return adapter.validate_python(value)
    except ValidationError:
        return None


def _usable(records: list[Any], kind: TypeAdapter[T], key: str, reason: str, report: Report) -> Iterator[tuple[int, T]]:
    """The records of the right `kind`, each after its position. The others are reported with their cause."""
    for index, record in enumerate(records):
        try:
            yield index, kind.validate_python(record)
        except ValidationError as error:
            report.skip(reason, f"{key}[{index}]{'.' if isinstance(record, dict) else ': '}{explain(error)}")


def _box(item: _Annotation, place: str, report: Report) -> Bbox:
    attributes = item.get("attributes")
    if item.get("box_from_polygon"):
        report.note("bad or missing box, taken from its polygon", place)
    elif isinstance(attributes, dict) and attributes.get("rotation"):
        return rotated_box(item["bbox"], attributes["rotation"] or 0, place, report)
    return item["bbox"]


def _check_numbering(used: dict[str, str], known: set[str], path: Path) -> None:
    """If annotations count from 0 and categories from 1, or the reverse, the ids that do match name the wrong thing."""
    if not known or not all(key.isdecimal() and len(key) < 20 for key in (*used, *known)):
        return
    numbers, listed = set(map(int, used)), set(map(int, known))
    for shift, stray in ((1, min(listed) - 1), (-1, max(listed) + 1)):
        if str(stray) in used and {number + shift for number in numbers} <= listed:
            raise InputError(
                f"{path}: {used[str(stray)]}: no category has the id {stray}, and every category_id would fit if it "
                f"were {'higher' if shift > 0 else 'lower'} by one; number annotations and categories alike"
            )


def _by_id(records: Iterable[tuple[int, Any]], source: str) -> dict[str, Any]:
    """Index records by id. One may be listed twice, as in merged files, but two may not share an id."""
    indexed: dict[str, Any] = {}
    for index, record in records:
        if indexed.setdefault(str(record["id"]), record) != record:
            raise InputError(f"{source}[{index}]: an earlier, different entry also has the id {record['id']!r}")
    return indexed
