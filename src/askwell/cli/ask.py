"""`askwell ask`: natural questions about photos."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from askwell.cli.placement import Backend, Device, Precision, placement
from askwell.cli.writer_options import BaseUrl, Language, WriterName, writer_options
from askwell.core.errors import InputError
from askwell.core.files import atomic_path, progress, user_path
from askwell.core.records import FORMAT_VERSION
from askwell.data.inputs import check_not_input
from askwell.data.photos import find_photos, image_id_of, load_photo

if TYPE_CHECKING:
    from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

Model = Annotated[str, typer.Option(help="A shipped checkpoint's name, a folder or a Hub id.")]
DetectorId = Annotated[str | None, typer.Option(help="An object-detection model in place of the checkpoint's own.")]


@dataclass
class _Photo:
    image_id: str
    place: str
    in_folder: bool
    failed: bool = False


def ask(
    photos: Annotated[list[str], typer.Argument(help="Photos, folders of photos, or URLs.")],
    model: Model = "natural-vlm",
    num_questions: Annotated[int, typer.Option("--num-questions", "-n", min=1, help="Questions for each photo.")] = 3,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write JSON Lines to this file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines, one line for each photo.")] = False,
    about: Annotated[
        str | None, typer.Option(help="What to ask about: words, or a box in pixels as XMIN,YMIN,XMAX,YMAX.")
    ] = None,
    context: Annotated[str | None, typer.Option(help="What is already known of the photos, and isn't asked.")] = None,
    audience: Annotated[str | None, typer.Option(help="Give `child` to ask a child about a picture.")] = None,
    writer: WriterName = None,
    base_url: BaseUrl = None,
    language: Language = None,
    detector: DetectorId = None,
    device: Device = "cpu",
    dtype: Precision = None,
    backend: Backend = None,
) -> None:
    """Ask what a person would ask about each photo. An unreadable photo is reported, and the rest go on."""
    from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

    found = [photo for place in photos for photo in _photos_at(place)]
    if output is not None:
        check_not_input(output, [photo.place for photo in found])  # A link in a folder may lead anywhere.
    options: dict[str, Any] = {"detector": detector, "num_questions": num_questions, "about": _topic(about)}
    options |= placement(device, dtype) | {"backend": backend, "context": context, "audience": audience}
    options |= writer_options(writer, base_url, language)
    records = _records(VisualQuestionGenerationPipeline.load(model, **options), found)
    if output is None:
        for record in records:
            print(json.dumps(record) if as_json else _as_text(record, titled=len(found) > 1), flush=True)
    else:
        _write(records, output)
    if any(photo.failed and not photo.in_folder for photo in found):
        raise typer.Exit(2)


def _topic(about: str | None) -> str | dict[str, float] | None:
    try:
        return dict(zip(("xmin", "ymin", "xmax", "ymax"), map(float, (about or "").split(",")), strict=True))
    except ValueError:
        return about


def _photos_at(place: str) -> list[_Photo]:
    if "://" not in place and user_path(place).is_dir():
        return [_Photo(image_id, str(path), True) for image_id, path in find_photos(place).items()]
    return [_Photo(image_id_of(place), place, False)]


def _records(pipeline: "VisualQuestionGenerationPipeline", photos: list[_Photo]) -> Iterator[dict[str, Any]]:
    """One record for each readable photo. `image_id` and `question` make the lines a predictions file as well."""
    from askwell.models.frozen.in_step import photos_at_once

    readable = _readable(photos)
    while batch := list(islice(readable, photos_at_once(pipeline.device))):
        images = [image for _, image in batch]
        asked = pipeline(images, batch_size=len(images)) if len(images) > 1 else [pipeline(images[0])]
        for (photo, _), questions in zip(batch, asked, strict=True):
            names = {"format_version": FORMAT_VERSION, "photo": photo.place, "image_id": photo.image_id}
            yield names | {"question": questions[0]["question"] if questions else "", "questions": questions}
    if all(photo.failed for photo in photos):
        raise InputError(f"None of the {len(photos)} photos could be read.")


def _readable(photos: list[_Photo]) -> Iterator[tuple[_Photo, Any]]:
    for photo in progress(photos, "Asking") if len(photos) > 1 else photos:
        try:
            yield photo, load_photo(photo.place)
        except InputError as error:
            if len(photos) == 1:
                raise
            photo.failed = True
            typer.echo(f"askwell: skipped {error}", err=True)


def _as_text(record: dict[str, Any], titled: bool) -> str:
    lines = [f"{item['score']:.2f}  {item['question']}" for item in record["questions"]] or ["(no good question)"]
    return "\n  ".join([typer.format_filename(record["photo"]), *lines]) if titled else "\n".join(lines)


def _write(records: Iterable[dict[str, Any]], output: Path) -> None:
    with atomic_path(output) as draft, draft.open("w", encoding="utf-8") as file:
        for record in records:
            print(json.dumps(record), file=file)
