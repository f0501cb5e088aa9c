"""`askwell evaluate game` and `grounding`, and `oracle`, `guesser` and `questioner` for each model alone."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option, echo

from askwell.cli.evaluate_natural import KeepQuestionMark, Meteor, Metrics, metric_names
from askwell.cli.placement import Device, placement

if TYPE_CHECKING:
    from askwell.core.records import Status
    from askwell.models.checkpoint import Checkpoint

Outcome = Literal["success", "failure", "incomplete", "all"]
Model = Annotated[str, Option(help="A shipped name, a folder or a Hub id.")]
Games = Annotated[Path, Option(help="Recorded games, in the official format.")]
Outcomes = Annotated[Outcome, Option(help="Which of the recorded games to use.")]
Limit = Annotated[int | None, Option(min=1, help="Use only the first so many games.")]
Features = Annotated[Path | None, Option(help="A cache from `askwell features`, for the backbone view.")]
Output = Annotated[Path | None, Option("--output", "-o", help="Write a result file with the protocol.")]
AsJson = Annotated[bool, Option("--json", help="Print the figures and the protocol as JSON.")]

_NOT_SHARES = ("mean_questions", "perplexity", "ece")


def game(
    model: Annotated[str, Option(help="A shipped name, a folder, a Hub id, or the baseline.")] = "scripted-planner",
    scenes: Annotated[Path | None, Option(help="Annotated scenes, in which targets are drawn at random.")] = None,
    games: Annotated[Path | None, Option(help="Recorded games instead, whose targets are played again.")] = None,
    targets: Annotated[Path | None, Option(help="Play these targets of the scenes, from `askwell hold-out`.")] = None,
    status: Outcomes = "all",
    games_per_scene: Annotated[int, Option(help="How many different random targets a scene gives, at most.")] = 1,
    limit: Limit = None,
    features: Features = None,
    detections: Annotated[Path | None, Option(help="Play from pixels, on a cache from `askwell detect`.")] = None,
    photos: Annotated[Path | None, Option(help="Play from pixels, detecting objects in this folder's photos.")] = None,
    threshold: Annotated[float | None, Option(min=0, max=1, help="Keep the detections scored above this.")] = None,
    asker: Annotated[str | None, Option(help="Your own asker in the model's place, as module:name.")] = None,
    answerer: Annotated[
        str | None, Option(help="oracle, scripted, both, or module:name.", show_default="both, where possible")
    ] = None,
    guesser: Annotated[str | None, Option(help="Your own guesser in the model's place, as module:name.")] = None,
    every_object: Annotated[bool, Option(help="Ask about every object, to tell which questions inform.")] = True,
    error_rate: Annotated[float, Option(help="The share of yes/no answers that are flipped.")] = 0.0,
    decoder: Annotated[
        Literal["sampling", "greedy", "beam"] | None, Option(help="Decode this way, without planning.")
    ] = None,
    max_questions: Annotated[int | None, Option(help="The most questions in a game.")] = None,
    num_candidates: Annotated[int | None, Option(help="Plan among this many questions; 0 turns planning off.")] = None,
    confidence: Annotated[float | None, Option(help="End a game when one object has this probability.")] = None,
    reference_questions: Annotated[Path | None, Option(help="Look the questions up in this text file.")] = None,
    seed: Annotated[int, Option(help="Of the targets, of sampling and of wrong answers.")] = 0,
    name: Annotated[str | None, Option(help="What to call the player in results and transcripts.")] = None,
    device: Device = "cpu",
    transcripts: Annotated[Path | None, Option(help="Write every game to this JSON Lines file.")] = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games. The way of playing follows the model's config, where no option changes it."""
    from askwell.game.evaluation.cases import CaseSettings, load_cases
    from askwell.game.evaluation.transcripts import write_transcripts
    from askwell.game.evaluation.whole_games import PLANNER, PlaySettings, evaluate_game

    which = CaseSettings(
        scenes=scenes,
        games=games,
        targets=targets,
        status=_statuses(status),
        games_per_scene=games_per_scene,
        limit=limit,
        seed=seed,
        features=features,
        detections=detections,
        photos=photos,
        threshold=threshold,
    )
    how = PlaySettings(
        answerer,
        error_rate,
        decoder,
        max_questions,
        num_candidates,
        confidence,
        seed,
        reference_questions,
        asker,
        guesser,
        every_object,
    )
    checkpoint = None if model == PLANNER else _load(model, device)
    cases = load_cases(which, checkpoint)
    evaluation = evaluate_game(checkpoint, cases, how, name)
    _report("game", evaluation.protocol, evaluation.metrics, output, as_json)
    if transcripts:
        write_transcripts(evaluation.transcripts, transcripts)


def oracle(
    model: Model,
    games: Games,
    status: Outcomes = "success",
    limit: Limit = None,
    device: Device = "cpu",
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """How often the Oracle gives the recorded answer."""
    from askwell.game.evaluation.recorded import evaluate_oracle, recorded_games

    metrics = evaluate_oracle(_load(model, device), recorded_games(games, _statuses(status), limit))
    _report("oracle", {"model": model, "games": games, "status": status, "limit": limit}, metrics, output, as_json)


def guesser(
    model: Model,
    games: Games,
    status: Outcomes = "success",
    limit: Limit = None,
    device: Device = "cpu",
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """How often the Guesser finds the target of a recorded dialogue."""
    from askwell.game.evaluation.recorded import evaluate_guesser, recorded_games

    metrics = evaluate_guesser(_load(model, device), recorded_games(games, _statuses(status), limit))
    _report("guesser", {"model": model, "games": games, "status": status, "limit": limit}, metrics, output, as_json)


def questioner(
    model: Model,
    games: Games,
    status: Outcomes = "success",
    limit: Limit = None,
    features: Features = None,
    metric: Metrics = None,
    meteor: Meteor = False,
    keep_question_mark: KeepQuestionMark = False,
    device: Device = "cpu",
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """The Questioner's perplexity on recorded questions, and the text metrics of those it would ask instead."""
    from askwell.game.evaluation.next_questions import score_next_questions
    from askwell.game.evaluation.recorded import evaluate_questioner, recorded_games
    from askwell.models.recurrent.questioner.modeling import QuestionerModel
    from askwell.vision.features import FeatureCache, check_features

    checkpoint, cache = _load(model, device), FeatureCache.load(features) if features else None
    views = checkpoint.get("questioner", QuestionerModel).config.views
    check_features(checkpoint, views, None if cache is None else cache.backbone)
    recorded = list(recorded_games(games, _statuses(status), limit, cache))
    metrics = evaluate_questioner(checkpoint, recorded)
    metrics |= score_next_questions(checkpoint, recorded, metric_names(metric, meteor), keep_question_mark)
    protocol = {"model": model, "views": views, "games": games, "status": status, "limit": limit, "features": features}
    _report("questioner", protocol | {"keep_question_mark": keep_question_mark}, metrics, output, as_json)


def grounding(
    model: Model,
    expressions: Annotated[Path, Option(help="JSON Lines of image_id, text, and object_id or bbox.")],
    scenes: Annotated[Path, Option(help="The images' annotated objects.")],
    photos: Annotated[Path | None, Option(help="Their photos.", show_default="photos/ beside the scenes")] = None,
    split: Annotated[str | None, Option(help="Use only the expressions of this split.")] = None,
    source: Annotated[list[str] | None, Option(help="Use only those of this source. Repeatable.")] = None,
    device: Device = "cpu",
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """How often a hint alone finds its object."""
    from askwell.data.expressions import read_expressions
    from askwell.game.evaluation.grounding import described_objects, evaluate_grounding
    from askwell.pipelines.guess_what import GuessWhatPipeline

    photos = photos or next(filter(Path.is_dir, [scenes.expanduser().with_name("photos")]), None)
    cases = described_objects(read_expressions(expressions, split, source or ()), scenes)
    metrics = evaluate_grounding(GuessWhatPipeline.load(model, **placement(device)), cases, photos)
    protocol = {"model": model, "expressions": expressions, "scenes": scenes, "photos": photos, "split": split}
    _report("grounding", protocol | {"sources": source}, metrics, output, as_json)


def _load(model: str, device: str) -> "Checkpoint":
    from askwell.models.checkpoint import Checkpoint

    return Checkpoint.load(model).to(placement(device)["device"])


def _statuses(status: Outcome) -> "tuple[Status, ...] | None":
    return None if status == "all" else (status,)


def _report(kind: str, protocol: dict[str, Any], metrics: dict[str, Any], output: Path | None, as_json: bool) -> None:
    """Print first, so that the figures survive a file that can't be written."""
    from askwell.metrics.results import write_result

    if as_json:
        echo(json.dumps(metrics | {"protocol": protocol}, default=os.fspath))
    else:
        echo(_heading(protocol))
        echo("\n".join(_lines(metrics)))
        for name, figures in metrics.get("by_source", {}).items():
            echo("\n".join([name, *_lines(figures)]))
        if "scripted" in metrics:
            echo("\n".join(["with the scripted answerer", *_lines(metrics["scripted"])]))
    if output:
        write_result(output, kind, protocol, metrics)


def _heading(protocol: Mapping[str, Any]) -> str:
    if "expressions" in protocol:
        return f"{protocol['model']} on {protocol['expressions']}, with {protocol['photos'] or 'no photos'}"
    if "answerer" not in protocol:
        return f"{protocol['model']} on {protocol['games']}"
    answerer = {"oracle": "its Oracle", "scripted": "the scripted answerer"}.get(name := protocol["answerer"], name)
    view = f"{', '.join(protocol['views'])} view, " * bool(protocol["views"])
    return f"{protocol['model']} ({view}{protocol['objects']} objects) with {answerer}"


def _lines(metrics: Mapping[str, Any]) -> Iterator[str]:
    for name, value in metrics.items():
        if not name.endswith("_interval") and not isinstance(value, dict):
            interval = metrics.get(f"{name}_interval")
            spread = f"  (95%: {interval[0]:.1%} to {interval[1]:.1%})" if interval else ""
            yield f"  {name.replace('_', ' '):<20}{_shown(name, value)}{spread}"


def _shown(name: str, value: Any) -> str:
    if isinstance(value, list):
        return " ".join(_shown(name, each) for each in value)
    if isinstance(value, float):
        return f"{value:.3f}" if name in _NOT_SHARES else f"{value:.1%}"
    return "-" if value is None else f"{value:,}"
