"""`askwell write-questions`: a large model writes the examples from which a small one learns."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Any

import typer
from filelock import FileLock, Timeout

from askwell.cli.writer_options import BaseUrl, Language, WriterName, writer_options
from askwell.core.errors import BadReplyError, InputError
from askwell.core.files import progress, user_path, writing
from askwell.data.photos import find_photos, load_photo
from askwell.natural.chat.examples import write_example
from askwell.natural.options import parse_audience
from askwell.writers.chat.options import parse_language, split_writer
from askwell.writers.chat.prompting import name_of

_FAILURES_IN_A_ROW = 5


def write_questions(
    photos: Annotated[Path, typer.Argument(help="A folder of photos.")],
    writer: WriterName = None,
    base_url: BaseUrl = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSON Lines file.")] = Path("questions.jsonl"),
    style: Annotated[str, typer.Option(help='How to ask, such as "playful, and about food".')] = "",
    language: Language = None,
    audience: Annotated[str | None, typer.Option(help="Give `child` for questions to a child.")] = None,
) -> None:
    """Have your model write questions and talk for each photo, for natural-vlm/own-photos. Run it again to resume."""
    if (chat := split_writer(writer_options(writer, base_url).get("writer"))[1]) is None:
        raise InputError("--writer should name a chat model: its name at --base-url, or a function as module:name")
    settings: dict[str, Any] = {"style": style, "language": language and parse_language(language)}
    settings["audience"] = audience and parse_audience(audience)
    model, folder, output = getattr(chat, "model", name_of(chat)), user_path(photos), user_path(output)
    sources = {
        path.relative_to(folder).as_posix(): f"{model}, {_digest(path, settings)}"
        for path in progress(find_photos(folder).values(), "Checking photos")
    }
    with writing(output), _locked(output):
        done, skipped, failures = _resume(output, sources), 0, 0
        for name in progress([name for name in sources if name not in done], "Writing"):
            try:
                example, failures = write_example(chat, load_photo(folder / name), **settings), 0
            except (InputError, BadReplyError) as error:
                skipped, failures = skipped + 1, failures + isinstance(error, BadReplyError)
                if failures == _FAILURES_IN_A_ROW:
                    raise
                typer.echo(f"askwell: skipped {typer.format_filename(name)}: {error}", err=True)
                continue
            with output.open("a", encoding="utf-8", errors="backslashreplace") as file:
                print(json.dumps({"photo": name, **example, "source": sources[name]}, ensure_ascii=False), file=file)
    typer.echo(f"{output} has examples for {len(sources) - skipped} of {len(sources)} photos.")
    raise typer.Exit(skipped == len(sources))


def _digest(photo: Path, settings: dict[str, Any]) -> str:
    try:
        return hashlib.sha256(photo.read_bytes() + json.dumps(settings).encode()).hexdigest()[:12]
    except OSError:  # It is reported when it is loaded.
        return ""


def _locked(output: Path) -> Any:
    try:
        return FileLock(output.with_name(f".{output.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{output}: another command is writing there now") from None


def _resume(output: Path, sources: dict[str, str]) -> set[str]:
    """The photos that `output` holds. Half a line that a kill left at its end is removed."""
    if output.suffix != ".jsonl":
        raise InputError(f"{output}: the output's name should end in .jsonl")
    content = output.read_bytes() if output.exists() else b""
    lines, done, is_torn = content.split(b"\n"), set(), False
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line) if line.strip() else None
        except ValueError:
            if not (is_torn := number == len(lines) and line.startswith(b'{"photo": "'[: len(line)])):
                raise InputError(f"{output}, line {number}: isn't JSON; mend it, or choose another --output") from None
            continue
        if record is None:
            continue
        if not (isinstance(record, dict) and isinstance(name := record.get("photo"), str) and "source" in record):
            raise InputError(f"{output}, line {number}: wasn't written by this command; choose another --output")
        if sources.get(name, record["source"]) != record["source"]:
            raise InputError(
                f"{output}, line {number}: {name} has changed since, or the model, style, language or audience has; "
                "delete that line, or choose another --output"
            )
        done.add(name)
    if lines[-1]:
        with output.open("ab") as file:
            file.truncate(len(content) - len(lines[-1])) if is_torn else file.write(b"\n")
    return done
