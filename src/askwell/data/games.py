"""Read GuessWhat?! games in either official schema, and write them in the original one. See docs/formats.md."""

from __future__ import annotations

import gzip
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NotRequired, get_args

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import AliasChoices, AliasPath, Field, TypeAdapter, ValidationError
from pydantic_core import to_json
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path, check_format_version, progress
from askwell.core.limits import MAX_OBJECTS, MAX_TURNS
from askwell.core.records import FORMAT_VERSION, Game, Scene, Status
from askwell.data.answers import parse_answer
from askwell.data.boxes import fit_objects
from askwell.data.cache import read_cached
from askwell.data.fields import Bbox, Id, Label, Name, Question, Side, explain
from askwell.data.report import Report
from askwell.data.rows import DATASET, GAME_COLUMNS, Row, as_dataset, from_rows, has_columns, is_dataset, table_of
from askwell.data.text import existing_file, read_lines

if TYPE_CHECKING:
    from datasets import Dataset

_STATUSES = get_args(Status)
_OFFICIAL_ANSWERS = {"yes": "Yes", "no": "No", "n/a": "N/A"}
_WHOLE_NUMBER = re.compile("0|[1-9][0-9]{0,14}")


def _either(*names: str | AliasPath) -> Any:
    return Field(validation_alias=AliasChoices(*names))


class _Image(TypedDict):
    width: Side
    height: Side
    file_name: NotRequired[Name | None]


class _Object(TypedDict):
    category: Label
    bbox: Bbox
    id: NotRequired[Id]
    supercategory: NotRequired[Name | None]
    iscrowd: NotRequired[bool | None]


class _Turn(TypedDict):
    question: Annotated[Question, _either("question", "q")]
    answer: Annotated[Name, _either("answer", "a")]


class _Game(TypedDict):
    image: Annotated[_Image, _either("image", "picture")]
    image_id: Annotated[Id, _either(AliasPath("image", "id"), "picture_id", "image_id")]
    objects: (
        Annotated[list[_Object], Field(max_length=MAX_OBJECTS)]
        | Annotated[dict[Name, _Object], Field(max_length=MAX_OBJECTS)]
    )
    object_id: Annotated[Id, _either("object_id", "target_id")]
    qas: NotRequired[Annotated[list[_Turn], Field(max_length=MAX_TURNS)] | None]
    id: NotRequired[Annotated[Id, _either("id", "dialogue_id")]]
    status: NotRequired[Name]
    format_version: NotRequired[int]


_GAME = TypeAdapter(_Game)
_parse_answer = lru_cache(maxsize=64)(parse_answer)


def read_games(path: AnyPath | Dataset, status: Collection[Status] | None = None) -> Dataset:
    """One row for each game of a JSON Lines file or a dataset, in the form of `Game.to_row`.

    `status` keeps only the games with those outcomes.
    """
    wanted = {status} if isinstance(status, str) else set(_STATUSES if status is None else status)
    if unknown := wanted.difference(_STATUSES):
        raise InputError(f"{unknown.pop()!r} is not a game status; use {', '.join(_STATUSES)}")
    report = Report(format="guesswhat")
    if not is_dataset(path):
        games = read_cached(existing_file(path), report.format, GAME_COLUMNS, _parse)
    elif has_columns(path, GAME_COLUMNS):
        games = as_dataset(table_of(path, GAME_COLUMNS), report)
    else:
        games = from_rows(_parse_dataset(path, report), GAME_COLUMNS, report)
    keep = pc.index_in(games.data["status"], pa.array(wanted, pa.string())).is_valid().to_numpy()
    return games if keep.all() else games.select(keep.nonzero()[0])


def _parse_dataset(dataset: Dataset, report: Report) -> Iterator[Row]:
    for number, record in enumerate(progress(dataset.with_format(None), "Reading games"), 1):
        place = f"row {number}"
        try:
            game = {key: _as_in_a_file(value) if key in ("qas", "objects") else value for key, value in record.items()}
            if row := _row(_GAME.validate_python(_without_nulls(game)), number, place, report):
                yield row
        except (ValidationError, InputError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else error
            raise InputError(f"{DATASET}, {place}: {cause}") from None


def _as_in_a_file(records: Any) -> Any:
    """`datasets` may store a list of records as one list for each key, and fills absent keys with None."""
    if isinstance(records, dict) and all(isinstance(column, list) for column in records.values()):
        if len(lengths := {len(column) for column in records.values()}) > 1:
            raise InputError(f"its lists of {', '.join(records)} differ in length: {sorted(lengths)}")
        records = [dict(zip(records, values, strict=True)) for values in zip(*records.values(), strict=True)]
    return list(map(_without_nulls, records)) if isinstance(records, list) else _without_nulls(records)


def _without_nulls(record: Any) -> Any:
    return {key: value for key, value in record.items() if value is not None} if isinstance(record, dict) else record


def _parse(path: Path, report: Report) -> Iterator[Row]:
    lines = ((number, line) for number, line in read_lines(path) if not line.isspace())
    for number, line in lines:
        try:
            if row := _row(_GAME.validate_json(line), number, f"line {number}", report):
                yield row
        except ValidationError as error:
            problem = error.errors()[0]
            if problem["type"] != "json_invalid":
                raise InputError(f"{path}, line {number}: {explain(error)}") from None
            if not _is_cut_short(line) or next(lines, None):
                cause = problem["ctx"]["error"].replace("line 1 column", "column")
                raise InputError(f"{path}, line {number}: not one whole game in JSON: {cause}") from None
            report.skip("last line cut short", f"line {number}")
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None


def _is_cut_short(line: str) -> bool:
    try:
        _GAME.validate_json(line.rstrip())
    except ValidationError as error:
        return "EOF while parsing" in error.errors()[0]["msg"]
    return False


def _row(game: _Game, number: int, place: str, report: Report) -> Row | None:
    image = game["image"]
    check_format_version(game.get("format_version", FORMAT_VERSION), "the game")
    objects, target = _objects(game, report, place), str(game["object_id"])
    if (matches := objects["id"].count(target)) != 1:
        cause = "is the id of several objects" if matches else "isn't among its objects"
        report.skip(f"game whose target {cause}", place)
        return None
    if "status" not in game:
        report.note("game without a status, taken as a success", place)
    if (status := game.get("status", "success").lower()) not in _STATUSES:
        raise InputError(f"status should be one of {', '.join(_STATUSES)}, not {status!r}")
    if game.get("qas") is None:
        report.note("game without qas, kept with no turns", place)
    turns = game.get("qas") or []
    questions = [turn["question"] for turn in turns]
    if "" in questions:
        report.note("empty question, kept", place)
    return {
        "image_id": str(game["image_id"]),
        "file_name": image.get("file_name") or "",
        "width": image["width"],
        "height": image["height"],
        "objects": objects,
        "game_id": str(game.get("id", number)),
        "target": objects["id"].index(target),
        "status": status,
        "questions": questions,
        "answers": [_parse_answer(turn["answer"]) for turn in turns],
    }


def _objects(game: _Game, report: Report, place: str) -> Row:
    listed, annotations = game["objects"], []
    for key, item in listed.items() if isinstance(listed, dict) else ((each.get("id"), each) for each in listed):
        if key is None:
            raise InputError(f"an object ({item['category']}) has no id")
        if item.get("iscrowd"):
            report.skip("crowd region", f"{place}, object {key}")
        else:
            annotations.append((str(key), item["category"], item.get("supercategory") or "", item["bbox"]))
    return fit_objects(annotations, game["image"]["width"], game["image"]["height"], report, place)


def write_games(games: Iterable[Game], path: AnyPath, extra: Mapping[str, Any] | None = None) -> int:
    """Write games one by one, gzipped if `path` ends in .gz, and return how many. `extra` goes on every line.

    Records that lack the ids that the format needs are numbered. The same games always give the same bytes.
    """
    shared = _members({"format_version": FORMAT_VERSION, **(extra or {})})
    category_ids: dict[str, int] = {}
    count, scene = 0, None
    with atomic_path(path) as draft, _create(draft) as file:
        for count, game in enumerate(games, 1):
            if game.scene is not scene:  # Games on one scene usually follow each other, and it is most of the line.
                scene, official = game.scene, _official_scene(game.scene, count, category_ids)
                scene_members = _members(official)
            dialogue = {
                "id": _official_id(game.game_id or str(count)),
                "status": game.status,
                "object_id": official["objects"][game.target]["id"],
                "qas": [{"question": question, "answer": _OFFICIAL_ANSWERS[answer]} for question, answer in game.turns],
            }
            file.write(b"{%s,%s,%s}\n" % (shared, _members(dialogue), scene_members))
    return count


def _create(path: Path) -> BufferedIOBase:
    return gzip.GzipFile(path, "wb", compresslevel=3, mtime=0) if path.suffix.lower() == ".gz" else path.open("wb")


def _members(record: Mapping[str, Any]) -> bytes:
    """A JSON object without its braces."""
    return to_json(record)[1:-1]


def _official_id(text: str) -> int | str:
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else text


def _official_scene(scene: Scene, number: int, category_ids: dict[str, int]) -> dict[str, Any]:
    ids = [item.id for item in scene.objects]
    if not all(ids) or len(set(ids)) < len(ids):
        ids = [str(index + 1) for index in range(len(ids))]
    width, height = (int(side) if side == int(side) else float(side) for side in (scene.width, scene.height))
    image_id = _official_id(scene.image_id or f"scene-{number}")
    objects = [
        {
            "id": _official_id(object_id),
            "category": item.label,
            "category_id": category_ids.setdefault(item.label, len(category_ids) + 1),
            "supercategory": item.supercategory,
            "bbox": list(map(float, item.box)),
            "area": round(float(item.box.width * item.box.height), 2),
            "segment": [],
        }
        for object_id, item in zip(ids, scene.objects, strict=True)
    ]
    image = {"id": image_id, "file_name": scene.file_name, "width": width, "height": height}
    return {"image": image, "objects": objects}
