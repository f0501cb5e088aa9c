"""`askwell study`: set up the two human studies, and report on them."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from askwell.cli.naming import named_paths
from askwell.cli.tables import print_table, with_interval

if TYPE_CHECKING:
    from askwell.app.studies.study import Study

Output = Annotated[Path, typer.Option("--output", "-o", help="The new study's folder.")]
Seed = Annotated[int, typer.Option(help="Of the sample and of each participant's order.")]


def guessing(
    transcripts: Annotated[list[str], typer.Argument(help="Each system's transcripts, as FILE or NAME=FILE.")],
    output: Output,
    photos: Annotated[Path | None, typer.Option(help="A folder of photos. Else boxes are shown alone.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games each participant guesses, at most.")] = 50,
    seed: Seed = 0,
) -> None:
    """Set up a study in which people read a system's dialogue and click the object."""
    from askwell.app.studies.design import create_guessing_study

    _announce(create_guessing_study(output, named_paths(transcripts), photos, games, seed))


def rating(
    predictions: Annotated[list[str], typer.Argument(help="Each system's predictions, as FILE or NAME=FILE.")],
    output: Output,
    photos: Annotated[Path, typer.Option(help="A folder of photos.")],
    people: Annotated[Path | None, typer.Option(help="A table of people's questions, to be rated too.")] = None,
    images: Annotated[int, typer.Option(min=1, help="How many photos to draw, at most.")] = 50,
    seed: Seed = 0,
) -> None:
    """Set up a study in which people rate questions from 1 to 3."""
    from askwell.app.studies.design import create_rating_study

    _announce(create_rating_study(output, named_paths(predictions), photos, people, images, seed))


def report(
    folder: Annotated[Path, typer.Argument(help="A study's folder.")],
    export: Annotated[Path | None, typer.Option(help="Also write every response to this CSV file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Print each system's figures, with 95% intervals and the participants' agreement."""
    from askwell.app.studies.report import export_responses, summarise
    from askwell.app.studies.responses import Responses
    from askwell.app.studies.study import Study

    study = Study.load(folder)
    responses = Responses(study.folder).all()
    if export is not None:
        export_responses(study, responses, export)
    summary = summarise(study, responses)
    if as_json:
        print(json.dumps(summary, indent=2))
    elif not responses:
        print(f"{folder}: nobody has responded yet")
    else:
        print_table([{"system": system} | _cells(figures) for system, figures in summary["systems"].items()])
        print(f"Participants: {summary['participants']}. Intervals are 95%; agreement is Krippendorff's alpha.")


def _cells(figures: dict[str, Any]) -> dict[str, object]:
    if "won" in figures:
        success = with_interval(figures["success"], figures["interval"])
        own = {"games": figures["items"], "responses": figures["responses"], "won": figures["won"], "won %": success}
    else:
        mean = with_interval(figures["mean"], figures["interval"], scale=1, digits=2)
        own = {"questions": figures["items"], **figures["counts"], "mean": mean}
    return own | {"agreement": with_interval(figures["agreement"], None, scale=1, digits=2)}


def _announce(study: "Study") -> None:
    print(f"{study.folder}: {len(study.schedule(0))} screens for each participant, from {', '.join(study.systems)}")
    print(f"Serve it with: askwell app --studies-only --study {shlex.quote(str(study.folder))}")
