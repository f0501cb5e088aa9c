"""`askwell study`: set up the two human studies, and report on them."""

import json
import shlex
from collections import defaultdict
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
    export: Annotated[Path | None, typer.Option(help="Write every response to a .xlsx, .csv or .json file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Print each system's figures, with 95% intervals and the participants' agreement, and then every item's votes."""
    from askwell.app.studies.export import export_responses
    from askwell.app.studies.report import summarise
    from askwell.app.studies.responses import Responses
    from askwell.app.studies.study import Study

    study = Study.load(folder)
    responses = Responses(study).all()
    if export is not None:
        export_responses(study, responses, export)
    summary = summarise(study, responses)
    if as_json:
        print(json.dumps(summary, indent=2))
    elif not responses:
        print(f"{folder}: nobody has responded yet")
    else:
        _print_systems(summary)
        _print_votes(summary)


def _print_systems(summary: dict[str, Any]) -> None:
    systems = summary["systems"]
    print_table([{"system": name} | _cells(own) | {"uncovered": own["uncovered"]} for name, own in systems.items()])
    print(f"Participants: {summary['participants']}. Intervals are 95%; agreement is Krippendorff's alpha.")
    print(f"Finished: {summary['finished']}. Nobody has responded to what is uncovered, and it counts for nothing.")
    if empty := [f"{name} {own['empty']}" for name, own in systems.items() if own["empty"]]:
        print(f"Empty predictions, which nobody is shown and no mean includes: {', '.join(empty)}.")
    if any(own["common"]["items"] != own["items"] for own in systems.values()):
        print("\nThe systems were judged on different images. On those that all have a response for:")
        print_table([{"system": name} | _cells(own["common"]) for name, own in systems.items()])


def _cells(figures: dict[str, Any]) -> dict[str, object]:
    agreement = {"agreement": with_interval(figures["agreement"], None, scale=1, digits=2)}
    if "won" not in figures:
        mean = with_interval(figures["mean"], figures["interval"], scale=1, digits=2)
        return {"questions": figures["items"], **figures["counts"], "mean": mean, **agreement}
    counts = {"games": figures["items"], "responses": figures["responses"], "won": figures["won"]}
    success = with_interval(figures["success"], figures["interval"])
    return {**counts, "won %": success, **agreement, "ties": figures["ties"]}


def _print_votes(summary: dict[str, Any]) -> None:
    guessing = summary["kind"] == "guessing"
    images: dict[str, dict[str, str]] = defaultdict(dict)
    for item in summary["votes"]:
        cell = (
            f"{item['right']}/{item['responses']} {item['outcome']:4}"
            if guessing
            else " ".join(map(str, item["grades"]))
        )
        without_votes = "empty" if item.get("question") == "" else "uncovered"
        images[item["image_id"]] |= dict.fromkeys(item["systems"], cell if item["responses"] else without_votes)
    print("\nRight votes of all, for each dialogue:" if guessing else "\nThe grades of each question:")
    print_table(
        [{"": image_id} | {name: cells[name] for name in summary["systems"]} for image_id, cells in images.items()]
    )


def _announce(study: "Study") -> None:
    print(f"{study.folder}: {len(study.screens)} screens for each participant, from {', '.join(study.systems)}")
    print(f"Serve it with: askwell app --studies-only --study {shlex.quote(str(study.folder))}")
