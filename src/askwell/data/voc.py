"""Read Pascal VOC: an XML file of boxes for each photo."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, ParseError, fromstring

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path
from askwell.core.limits import MAX_COORDINATE, MAX_NAME_CHARACTERS, MAX_XML_BYTES, MIN_SIDE
from askwell.data.boxes import AnnotatedImage, Annotation, box_around, rotated_box, scene_rows
from askwell.data.cache import content_stamp, read_cached, stamp
from askwell.data.photos import PHOTO_SUFFIXES, image_id_of, list_files, measure_photo, relative_name
from askwell.data.report import Report
from askwell.data.rows import SCENE_COLUMNS, Row
from askwell.data.splits import SPLIT_NAME, named_split, splits_by_folder
from askwell.data.text import existing_file, first_bytes, read_lines

if TYPE_CHECKING:
    from datasets import Dataset


_DECLARED_ENCODING = re.compile(rb"(?:\xef\xbb\xbf)?\s*<\?xml[^>]*?encoding\s*=\s*[\"']([\w.-]+)")
_MASK_FOLDER = re.compile("segmentation|mask", re.IGNORECASE)
_OTHER_TASKS = ("segmentation", "layout", "action")
"""Folders of ImageSets/ that split the photos differently from Main/."""


def read_voc(path: AnyPath, split: str | None = None) -> Dataset:
    """One row for each Pascal VOC file in a folder and below it, or for one file, in the form of `Scene.to_row`.

    `split` names one of its splits. By default all are read.
    """
    given = user_path(path)
    files = list_files(given) if given.is_dir() else [existing_file(given)]
    documents = [file for file in files if file.suffix.lower() == ".xml" or file == given]
    photos = [file for file in files if file.suffix.lower() in PHOTO_SUFFIXES and file.exists()]
    lists = split_lists(given, files)
    stamps: list[object] = [*map(content_stamp, [*documents, *lists]), *map(stamp, photos)]
    stamps += [relative_name(file, given) for file in (*documents, *photos)]  # A stamp misses a link that was moved.

    def parse(path: Path, report: Report) -> Iterator[Row]:
        return scene_rows(
            _images(documents, photos, lists, path if path.is_dir() else path.parent, report), path, report
        )

    return named_split(read_cached(given, "voc", SCENE_COLUMNS, parse, stamps), split, path)


def split_lists(folder: Path, files: list[Path]) -> list[Path]:
    """The files such as ImageSets/Main/train.txt among a folder's `files`, or beside it if it is Annotations/."""
    if folder.name.lower() == "annotations" and (beside := folder.resolve().parent / "ImageSets").is_dir():
        files = files + list_files(beside)
    lists = [file for file in files if file.suffix.lower() == ".txt" and SPLIT_NAME.fullmatch(file.stem.lower())]
    return [file for file in lists if file.parent.name.lower() not in _OTHER_TASKS] or lists


def is_voc_file(path: Path) -> bool:
    """Whether `path` is an XML file of annotations."""
    return path.suffix.lower() == ".xml" and path.is_file() and b"<annotation" in first_bytes(path, 1024)


def _images(
    documents: list[Path], photos: list[Path], lists: list[Path], root: Path, report: Report
) -> Iterator[AnnotatedImage]:
    uses, by_stem = Counter(image_id_of(document.stem) for document in documents), defaultdict(list)
    for file in photos:
        by_stem[image_id_of(file.name)].append(file)
    listed = _listed_splits(documents, lists)
    in_folder = {file: [name] for name, files in splits_by_folder(documents, root).items() for file in files}
    for document in documents:
        place, image_id = relative_name(document, root), image_id_of(document.stem)
        try:
            annotation = _read_xml(document, place)
            named = _text(annotation, "filename").replace("\\", "/")
            # A stale <filename> may name the photo of another XML file.
            others = [] if uses[image_id_of(named)] else by_stem[image_id_of(named)]
            photo = _best_photo(by_stem[image_id] + others, document, named)
            width, height = _size(annotation, photo, place, report)
        except InputError as error:
            report.skip("XML file that can't be used", str(error))
            continue
        file_name = relative_name(photo, root) if photo else named
        if uses[image_id] > 1:
            image_id = file_name if photo else place
        objects, splits = list(_objects(annotation, place, report)), listed[document] or in_folder.get(document, [])
        yield AnnotatedImage(image_id, file_name, width, height, place, objects, splits)


def _best_photo(candidates: list[Path], document: Path, named: str) -> Path | None:
    """The photo that <filename> names, or else the one nearest to the XML file. A mask is no photo."""

    def rank(photo: Path) -> tuple[bool, int]:
        is_named = photo.name.casefold() == named.rpartition("/")[2].casefold()
        return not is_named, len(set(photo.parent.parts) ^ set(document.parent.parts))

    def is_mask(photo: Path) -> bool:
        folders = set(photo.parent.parts) - set(document.parent.parts)
        return any(map(_MASK_FOLDER.search, folders)) and (rank(photo)[0] or len(candidates) > 1)

    return min(filterfalse(is_mask, candidates), key=rank, default=None)


def _listed_splits(documents: list[Path], lists: list[Path]) -> dict[Path, list[str]]:
    """The splits whose list names each XML file. A list is about the files in the nearest folder above it with any."""
    splits: dict[Path, list[str]] = defaultdict(list)
    places = {document: document.parent.resolve() / document.name for document in documents}
    for file in lists:
        entries = {line.strip().replace("\\", "/") for _, line in read_lines(file) if line.strip()}
        names = {image_id_of(name) for entry in entries for name in (entry, entry.split()[0])}
        nearby = ([each for each in documents if places[each].is_relative_to(top)] for top in file.resolve().parents)
        for document in next(filter(None, nearby), []):
            if image_id_of(document.stem) in names and file.stem not in splits[document]:
                splits[document].append(file.stem)
    return splits


def _read_xml(path: Path, place: str) -> Element:
    if len(content := first_bytes(path, MAX_XML_BYTES + 1)) > MAX_XML_BYTES:
        raise InputError(f"{place}: larger than the limit of {MAX_XML_BYTES:,} bytes")
    try:
        annotation = fromstring(_decoded(content.lstrip()))
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{place}: not valid XML: {error}") from None
    if annotation.tag.rpartition("}")[2] != "annotation":
        raise InputError(f"{place}: is not Pascal VOC, which starts with <annotation>; export as VOC, COCO or YOLO")
    return annotation


def _decoded(content: bytes) -> str | bytes:
    """The XML parser knows few encodings, so Python decodes a declared one. GB18030 includes GB2312 and GBK."""
    if not (declared := _DECLARED_ENCODING.match(content)):
        return content
    encoding = declared[1].decode().lower()
    return content.decode("gb18030" if encoding in ("gb2312", "gbk") else encoding).lstrip("\ufeff \t\r\n")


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
        if right < left or bottom < top:
            report.note("box with swapped corners, put in order", source)
        box = box_around((left, right), (top, bottom))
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
