"""`askwell benchmark`: a model of the user's on fixed games, beside chance and askwell's checkpoints."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option, echo

from askwell.cli.placement import Device, placement
from askwell.cli.tables import print_table, with_interval
from askwell.cli.writer_options import BaseUrl, WriterName, writer_options
from askwell.core.errors import InputError

_COLUMNS = {"success": "won, %", "questions": "questions", "information": "bits", "invalid_turns": "invalid turns"}


def benchmark(
    writer: WriterName = None,
    base_url: BaseUrl = None,
    scenes: Annotated[Path | None, Option(help="Annotated scenes.", show_default="drawn ones")] = None,
    photos: Annotated[Path | None, Option(help="Their photos. Scenes without one are left out.")] = None,
    model: Annotated[
        list[str] | None,
        Option(help="A checkpoint to compare with. Repeat it, or say none.", show_default="game and game-vision"),
    ] = None,
    games: Annotated[int, Option(min=1, max=100_000)] = 100,
    max_questions: Annotated[int, Option(min=1, max=100)] = 5,
    image: Annotated[bool, Option(help="Whether your model is sent the picture. It always gets the list.")] = True,
    at_once: Annotated[int, Option(min=1, max=256, help="How many games your model plays at a time.")] = 4,
    seed: int = 0,
    device: Device = "cpu",
    output: Annotated[
        Path, Option("--output", "-o", help="The result file. The games are kept beside it, so a second run resumes.")
    ] = Path("benchmark.json"),
) -> None:
    """Play fixed games with your model, alone and with askwell's planner."""
    from askwell.core.files import user_path
    from askwell.game.environment.benchmark import (
        Benchmark,
        Contestant,
        contestant_of,
        figures_of,
        play_alone,
        play_with_planner,
    )
    from askwell.game.environment.scenes import PlayableScenes
    from askwell.metrics.results import write_result
    from askwell.models.checkpoint import Checkpoint
    from askwell.writers.chat.options import split_writer

    own, chat = split_writer(writer_options(writer, base_url).get("writer"))
    if own is not None:
        raise InputError("--writer should name a chat model: its name at --base-url, or a function as module:name")
    contestants = {}
    for name in (name for name in model or ("game", "game-vision") if name != "none"):
        contestants[name] = contestant_of(Checkpoint.load(name).to(placement(device)["device"]))
    for way, play in {"alone": play_alone, "with the planner": play_with_planner}.items() if chat else ():
        identity = f"{writer} at {getattr(chat, 'server', None)}, {way}"
        contestants[f"{writer}, {way}"] = Contestant(identity, partial(play, chat), at_once)  # type: ignore[arg-type]
    journal = user_path(output).with_suffix(".games.jsonl")
    journal.parent.mkdir(parents=True, exist_ok=True)
    fixed = Benchmark(PlayableScenes(scenes, photos, "evaluation"), games, journal, max_questions, image, seed)
    rows: dict[str, Any] = {"chance": fixed.chance()}
    rows |= {name: figures_of(fixed.outcomes(name, contestant)) for name, contestant in contestants.items()}
    protocol = {"writer": writer, "scenes": scenes or "drawn", "photos": photos, "games": games, "image": image}
    protocol |= {"max_questions": max_questions, "seed": seed, "answerer": "simulated, from the boxes"}
    write_result(output, "benchmark", protocol, rows)
    echo(f"{games} games of at most {max_questions} questions, with a simulated answerer. Means, with 95% intervals.\n")
    print_table([{"player": name} | _cells(figures) for name, figures in rows.items()])


def _cells(figures: dict[str, Any]) -> dict[str, str]:
    return {
        heading: with_interval(figures[name], figures[f"{name}_interval"], *((100, 1) if name == "success" else (1, 2)))
        for name, heading in _COLUMNS.items()
    }
