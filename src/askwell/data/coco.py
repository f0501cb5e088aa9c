"""Read COCO instances files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from pydantic import FailFast, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.boxes import Annotation, check_object_count, fit_objects
from askwell.data.cache import SCENE_COLUMNS, Row, read_cached
from askwell.data.fields import Bbox, Id, Label, Name, Side, validate
from askwell.data.report import Report
from askwell.data.text import existing_file, read_json

if TYPE_CHECKING:
    from datasets import Dataset


class _Image(TypedDict):
    id: Id
    width: Side
    height: Side
    file_name: NotRequired[Name | None]


class _Annotation(TypedDict):
    image_id: Id
    category_id: Id
    bbox: Bbox
    id: NotRequired[Id]
    iscrowd: NotRequired[bool | None]


class _Category(TypedDict):
    id: Id
    name: Label
    supercategory: NotRequired[Name | None]


class _Instances(TypedDict):
    images: Annotated[list[_Image], FailFast()]
    annotations: Annotated[list[_Annotation], FailFast()]
    categories: Annotated[list[_Category], FailFast()]


_INSTANCES = TypeAdapter(_Instances)


def read_coco(path: AnyPath) -> Dataset:
    """One row for each image of a COCO instances file, in the form of `Scene.to_row`."""
    return read_cached(existing_file(path), "coco", SCENE_COLUMNS, _parse)


def _parse(path: Path, report: Report) -> Iterator[Row]:
    instances = validate(_INSTANCES, read_json(path), path)
    _check_pixels(instances, path)
    images = _by_id(instances["images"], f"{path}: images")
    categories = _by_id(instances["categories"], f"{path}: categories")
    annotations: dict[str, list[Annotation]] = {image_id: [] for image_id in images}
    for index, item in enumerate(instances["annotations"]):
        image_id, category = str(item["image_id"]), categories.get(str(item["category_id"]))
        if category is None:
            raise InputError(f"{path}: annotations[{index}]: no category has the id {item['category_id']!r}")
        if image_id not in images:
            report.skip("annotation of an image that isn't listed", f"annotations[{index}]")
        elif item.get("iscrowd"):
            report.skip("crowd region", f"annotations[{index}]")
        else:
            supercategory = category.get("supercategory") or ""
            annotations[image_id].append((str(item.get("id", index)), category["name"], supercategory, item["bbox"]))
    for image_id, image in images.items():
        place, width, height = f"image {image_id}", image["width"], image["height"]
        check_object_count(len(annotations[image_id]), f"{path}, {place}")
        objects = fit_objects(annotations[image_id], width, height, report, place)
        if not objects["id"]:
            report.note("image without objects, kept", place)
        file_name = image.get("file_name") or ""
        yield {"image_id": image_id, "file_name": file_name, "width": width, "height": height, "objects": objects}


def _check_pixels(instances: _Instances, path: Path) -> None:
    """Some converters leave boxes as fractions of the image, which would read as specks in its corner."""
    largest = max((max(item["bbox"]) for item in instances["annotations"]), default=0)
    if 0 < largest <= 1 and all(image["width"] > 1 for image in instances["images"]):
        raise InputError(f"{path}: no bbox has a number above 1; boxes should be in pixels, not fractions")


def _by_id(records: Sequence[Any], source: str) -> dict[str, Any]:
    """Index records by id. One may be listed twice, as in merged files, but two may not share an id."""
    indexed: dict[str, Any] = {}
    for index, record in enumerate(records):
        if indexed.setdefault(str(record["id"]), record) != record:
            raise InputError(f"{source}[{index}]: an earlier, different entry also has the id {record['id']!r}")
    return indexed
