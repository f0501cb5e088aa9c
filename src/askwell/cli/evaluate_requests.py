"""`askwell evaluate requests`: games that open with a request, against a simulated person."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option, echo

from askwell.cli.placement import Device, Precision, placement
from askwell.cli.tables import print_table, with_interval
from askwell.core.errors import InputError

_KINDS = ("yes_no", "choice", "open", "point")
_USUAL_GAMES = ("yes_no,choice,open,point", "yes_no,choice,open", "yes_no")
_MEASURES = {
    "has_box": "the target has a box",
    "any_request": "any request alone gives it",
    "clear_request": "a clear request alone gives it",
    "rightly_found": "rightly found",
    "wrongly_found": "wrongly found",
    "right_guess": "right guess, whatever the status",
    "mean_questions": "mean questions",
    "clear_in_one_question": "clear requests with at most one question",
    "not_found_with_box": "not_found, where the target has a box",
    "not_found_without_box": "not_found, where it has none",
}


def requests(
    requests: Annotated[Path, Option(help="JSON Lines with image_id, object_id and request.")],
    scenes: Annotated[Path, Option(help="The annotated scenes of those images.")],
    photos: Annotated[Path, Option(help="The folder of their photos.")],
    model: Annotated[str, Option(help="A shipped name, a folder or a Hub id.")] = "game-vision",
    split: Annotated[str | None, Option(help="Use only the requests of this split.")] = None,
    replies: Annotated[Path | None, Option(help="People's wordings of yes, no and maybe, in JSON Lines.")] = None,
    boxes: Annotated[
        Literal["found", "given"], Option(help="Play on the boxes found in the pixels, or on the annotated ones.")
    ] = "found",
    kinds: Annotated[
        list[str] | None,
        Option(
            help="Kinds of question, with commas between. Repeat it for more games, or say none.",
            show_default="all four, all but point, and yes_no",
        ),
    ] = None,
    limit: Annotated[int | None, Option(min=1, help="Use only the first so many requests.")] = None,
    seed: Annotated[int, Option(help="Of the person's wording and doubts.")] = 0,
    cache: Annotated[
        Path | None, Option(help="A folder that keeps what the vision models saw, for the next run.")
    ] = None,
    device: Device = "cpu",
    dtype: Precision = None,
    transcripts: Annotated[Path | None, Option(help="Write every game to this JSON Lines file.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write a result file with the protocol.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures and the protocol as JSON.")] = False,
) -> None:
    """How well a player settles which object a request means: from the request alone, and by asking."""
    from transformers import pipeline

    from askwell.core.files import atomic_path
    from askwell.game.requests.cases import read_cases
    from askwell.game.requests.evaluation import first_guesses, game_figures, opening_moves, play_games
    from askwell.game.requests.person import PLAIN_WORDINGS, UNSURE_RATE, read_wordings
    from askwell.metrics.results import write_result
    from askwell.models.checkpoint import locate
    from askwell.vision.sights import cached_sights

    games = [_kinds_in(each) for each in kinds or _USUAL_GAMES if each != "none"]
    cases = read_cases(requests, scenes, photos, split)[:limit]
    wordings = read_wordings(replies) if replies else PLAIN_WORDINGS
    task: Any = "guess-what"
    game = pipeline(task, model=str(locate(model)), **placement(device, dtype))
    precision = str(game.checkpoint.frozen_dtype).removeprefix("torch.")
    with cached_sights(cache):
        openings = {each: opening_moves(game, cases, each == "given") for each in dict.fromkeys([boxes, "given"])}
    played = {",".join(each): play_games(game, cases, openings[boxes], each, wordings, seed) for each in games}
    metrics: dict[str, Any] = {
        "requests": len(cases),
        "first_guess": {name: first_guesses(cases, moves) for name, moves in openings.items()},
        "games": {name: game_figures(outcomes) for name, outcomes in played.items()},
    }
    protocol = {"model": model, "requests": requests, "scenes": scenes, "photos": photos, "split": split}
    protocol |= {"replies": replies, "boxes": boxes, "limit": limit, "seed": seed, "dtype": precision}
    protocol |= {"person": "simulated", "unsure_rate": UNSURE_RATE}
    if as_json:
        echo(json.dumps(metrics | {"protocol": protocol}, default=os.fspath))
    else:
        echo(f"{model} on {len(cases)} requests, with a simulated person. Shares in %, with 95% intervals.\n")
        print_table(_columns("boxes", {name: _with_styles(each) for name, each in metrics["first_guess"].items()}))
        if played:
            echo()
            print_table(_columns(f"games on {boxes} boxes", {k: dict(_cells(v)) for k, v in metrics["games"].items()}))
    if output:
        write_result(output, "requests", protocol, metrics)
    if transcripts:
        lines = [json.dumps({"kinds": name} | each.transcript()) + "\n" for name in played for each in played[name]]
        with atomic_path(transcripts) as draft:
            draft.write_text("".join(lines), encoding="utf-8")


def _kinds_in(text: str) -> list[str]:
    kinds = [kind.strip() for kind in text.split(",")]
    if unknown := [kind for kind in kinds if kind not in _KINDS]:
        raise InputError(f"--kinds: {unknown[0]!r} is not one of {', '.join(_KINDS)}")
    return kinds


def _cells(figures: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name in (name for name in _MEASURES if name in figures):
        scale, digits = (1, 2) if name == "mean_questions" else (100, 1)
        yield _MEASURES[name], with_interval(figures[name], figures[f"{name}_interval"], scale, digits)


def _with_styles(figures: Mapping[str, Any]) -> dict[str, str]:
    styles = figures["by_style"].items()
    cells = {f"  {style} ({each['clear_request_count']})": next(_cells(each))[1] for style, each in styles}
    return dict(_cells(figures)) | cells


def _columns(heading: str, columns: Mapping[str, Mapping[str, str]]) -> list[dict[str, str]]:
    measures = next(iter(columns.values()))
    return [{heading: measure} | {name: cells[measure] for name, cells in columns.items()} for measure in measures]
