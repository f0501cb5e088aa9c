"""Read Pascal VOC: an XML file of boxes for each photo."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ParseError, fromstring

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.core.limits import MAX_COORDINATE, MAX_NAME_CHARACTERS, MAX_XML_BYTES, MIN_SIDE
from askwell.data.boxes import AnnotatedImage, Annotation, rotated_box, scene_rows
from askwell.data.cache import SCENE_COLUMNS, Row, content_stamp, read_cached, stamp
from askwell.data.photos import PHOTO_SUFFIXES, image_id_of, list_files, measure_photo, relative_name
from askwell.data.report import Report
from askwell.data.text import existing_file, first_bytes

if TYPE_CHECKING:
    from datasets import Dataset


def read_voc(path: AnyPath) -> Dataset:
    """One row for each Pascal VOC file in a folder and below it, or for one file, in the form of `Scene.to_row`."""
    given = user_path(path)
    files = list_files(given) if given.is_dir() else [existing_file(given)]
    documents = [file for file in files if file.suffix.lower() == ".xml" or file == given]
    photos = defaultdict(list)
    for file in files:
        if file.suffix.lower() in PHOTO_SUFFIXES and file.exists():
            photos[file.stem].append(file)
    photo_of = {document: _nearest(photos[document.stem], document) for document in documents}
    stamps = [*map(content_stamp, documents), *(stamp(photo) for photo in photo_of.values() if photo)]
    return read_cached(given, "voc", SCENE_COLUMNS, partial(_parse, photo_of), stamps)


def is_voc_file(path: Path) -> bool:
    """Whether `path` is an XML file of annotations."""
    return path.suffix.lower() == ".xml" and path.is_file() and b"<annotation" in first_bytes(path, 1024)


def _nearest(photos: list[Path], document: Path) -> Path | None:
    """The name in a file's `filename` outlives a renaming of the photo, so the file's own name counts for more."""
    return min(photos, key=lambda photo: len(set(photo.parent.parts) ^ set(document.parent.parts)), default=None)


def _parse(photo_of: dict[Path, Path | None], path: Path, report: Report) -> Iterator[Row]:
    return scene_rows(_images(photo_of, path if path.is_dir() else path.parent, report), path, report)


def _images(photo_of: dict[Path, Path | None], root: Path, report: Report) -> Iterator[AnnotatedImage]:
    uses = Counter(image_id_of(document.stem) for document in photo_of)
    for document, photo in photo_of.items():
        place, image_id = relative_name(document, root), image_id_of(document.stem)
        try:
            annotation = _read_xml(document, place)
            width, height = _size(annotation, photo, place, report)
        except InputError as error:
            report.skip("XML file that can't be used", str(error))
            continue
        file_name = relative_name(photo, root) if photo else _text(annotation, "filename").replace("\\", "/")
        if uses[image_id] > 1:
            image_id = file_name if photo else place
        yield AnnotatedImage(image_id, file_name, width, height, place, list(_objects(annotation, place, report)))


def _read_xml(path: Path, place: str) -> Element:
    if len(content := first_bytes(path, MAX_XML_BYTES + 1)) > MAX_XML_BYTES:
        raise InputError(f"{place}: larger than the limit of {MAX_XML_BYTES:,} bytes")
    try:
        annotation = fromstring(content.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{place}: not valid XML: {error}") from None
    if annotation.tag.rpartition("}")[2] != "annotation":
        raise InputError(f"{place}: is not Pascal VOC, which starts with <annotation>; export as VOC, COCO or YOLO")
    return annotation


def _size(annotation: Element, photo: Path | None, place: str, report: Report) -> tuple[float, float]:
    width, height = _number(annotation, "size/width"), _number(annotation, "size/height")
    if width >= MIN_SIDE and height >= MIN_SIDE:
        return width, height
    if photo is None:
        raise InputError(f"{place}: has no size, and there is no photo of its name to measure")
    report.note("image without a size, measured from its photo", place)
    return measure_photo(photo)[:2]


def _objects(annotation: Element, place: str, report: Report) -> Iterator[Annotation]:
    for number, item in enumerate(annotation.iterfind("{*}object"), 1):
        label, source = _text(item, "name"), f"{place}, object {number}"
        left, top, right, bottom = (_number(item, f"bndbox/{side}") for side in ("xmin", "ymin", "xmax", "ymax"))
        if not 0 < len(label) <= MAX_NAME_CHARACTERS or math.isnan(left + top + right + bottom):
            report.skip("object without a usable name or bndbox", source)
            continue
        box = left, top, right - left, bottom - top
        for attribute in item.iterfind("{*}attributes/{*}attribute"):
            if _text(attribute, "name") == "rotation" and not math.isnan(degrees := _number(attribute, "value")):
                box = rotated_box(box, degrees, source, report)
        yield str(number), label, "", box


def _text(element: Element, path: str) -> str:
    return element.findtext("/".join(f"{{*}}{tag}" for tag in path.split("/")), "").strip()


def _number(element: Element, path: str) -> float:
    """NaN where there is no usable number."""
    try:
        number = float(_text(element, path))
    except ValueError:
        return math.nan
    return number if abs(number) <= MAX_COORDINATE else math.nan
