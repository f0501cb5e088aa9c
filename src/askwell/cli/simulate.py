"""`askwell simulate` and `askwell hold-out`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

Scenes = Annotated[Path, Argument(help="A COCO instances file, a YOLO or VOC folder, or a games file.")]
Seed = Annotated[int, Option(help="The same seed gives the same file.")]


def simulate(
    scenes: Scenes,
    output: Annotated[Path, Option("--output", "-o", help="The games file to write: .jsonl or .jsonl.gz.")],
    asker: Annotated[
        str,
        Option(help="person knows only which categories are present; planning sees the objects; or module:name."),
    ] = "person",
    answerer: Annotated[str | None, Option(help="Your own answerer, as module:name.")] = None,
    guesser: Annotated[str | None, Option(help="Your own guesser, as module:name.")] = None,
    purpose: Annotated[
        Literal["training", "validation", "evaluation"],
        Option(help="What the games are for, which chooses the split of a YOLO or VOC data set."),
    ] = "training",
    games_per_scene: Annotated[int, Option(help="How many games each scene gets.")] = 4,
    games: Annotated[int | None, Option(help="A total instead, spread evenly over the scenes.")] = None,
    seed: Seed = 0,
    max_questions: Annotated[int, Option(help="The most questions in a game.")] = 8,
    answer_noise: Annotated[float, Option(help="The share of yes/no answers that are flipped.")] = 0.0,
    jitter: Annotated[float, Option(help="The answerer's error in boxes, as a fraction of the picture.")] = 0.0,
    held_out: Annotated[str | None, Option(help="Targets to leave out, from `askwell hold-out`.")] = None,
    human_questions: Annotated[
        str | None, Option(help="Person asker: a text file of questions, one a line, for the wording and the mix.")
    ] = None,
    temperature: Annotated[float, Option(help="Planning asker: 0 always asks the best question.")] = 0.1,
    confidence: Annotated[float, Option(help="Planning asker: stop when an object has this probability.")] = 0.9,
    exploration: Annotated[float, Option(help="Planning asker: the share of questions drawn at random.")] = 0.0,
    relative: Annotated[bool, Option(help="Planning asker: ask about ranks and landmarks too.")] = True,
    as_json: Annotated[bool, Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Turn annotated scenes into dialogues, in the official game format."""
    from askwell.game.scripted.settings import SimulatorSettings
    from askwell.game.scripted.simulate import simulate_to_file

    settings = SimulatorSettings(
        asker=asker,
        answerer=answerer,
        guesser=guesser,
        games_per_scene=games_per_scene,
        games=games,
        seed=seed,
        max_questions=max_questions,
        answer_noise=answer_noise,
        jitter=jitter,
        held_out=held_out,
        human_questions=human_questions,
        temperature=temperature,
        confidence=confidence,
        exploration=exploration,
        relative=relative,
    )
    summary = simulate_to_file(scenes, output, settings, purpose)
    if as_json:
        typer.echo(json.dumps(asdict(summary) | {"settings": asdict(settings)}))
    else:
        typer.echo(
            f"Wrote {summary.games:,} games to {output}. "
            f"The asker won {summary.success:.1%}, with {summary.mean_questions:.1f} questions on average."
        )


def hold_out(
    scenes: Scenes,
    output: Annotated[Path, Option("--output", "-o", help="The JSON file to write.")],
    count: Annotated[int | None, Option(min=1, help="How many scenes give a target. All by default.")] = None,
    seed: Seed = 0,
) -> None:
    """Choose targets for training to leave out, one a scene, for the NewObject evaluation."""
    from askwell.core.records import Scene
    from askwell.data.scenes import scenes_for
    from askwell.game.targets import choose_targets, write_targets

    targets = choose_targets(map(Scene.from_row, scenes_for(scenes, "training")), count, seed)
    write_targets(targets, output, scenes=str(scenes), seed=seed)
    typer.echo(f"Wrote {len(targets):,} targets to {output}.")
