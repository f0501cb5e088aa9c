"""`askwell plot`: figures of results, training logs and single games."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.naming import named_paths
from askwell.core.errors import InputError

Output = Annotated[Path, typer.Option("--output", "-o", help="The figure to write: .png, .svg or .pdf.")]


def rounds(
    results: Annotated[list[str], typer.Argument(help="Results of `askwell evaluate game`, as FILE or NAME=FILE.")],
    output: Output,
) -> None:
    """Draw the success after each round of questions."""
    from askwell.plots.curves import success_by_round
    from askwell.plots.saving import save_figure

    save_figure(lambda: success_by_round(named_paths(results)), output)
    print(output)


def training(
    logs: Annotated[list[str], typer.Argument(help="Folders of training stages or their logs, as PATH or NAME=PATH.")],
    output: Output,
    curve: Annotated[
        list[str] | None,
        typer.Option(help="A logged name or a pattern. May be repeated.", show_default="reward/*, validation/*, loss"),
    ] = None,
) -> None:
    """Draw each reward, and other logged numbers, over the steps of training."""
    from askwell.plots.curves import DEFAULT_CURVES, training_curves
    from askwell.plots.saving import save_figure

    save_figure(lambda: training_curves(named_paths(logs), curve or DEFAULT_CURVES), output)
    print(output)


def game(
    transcripts: Annotated[Path, typer.Argument(help="Transcripts of `askwell evaluate game`.")],
    output: Output,
    game_id: Annotated[str | None, typer.Option(help="Which game to draw.", show_default="the first")] = None,
    photos: Annotated[Path | None, typer.Option(help="A folder with its photo. Else boxes are drawn alone.")] = None,
) -> None:
    """Draw one game on its photo, with the belief at each turn."""
    from askwell.data.photo_folder import PhotoFolder
    from askwell.game.evaluation.transcripts import read_transcripts
    from askwell.plots.game import game_figure
    from askwell.plots.saving import save_figure

    games = [played for played in read_transcripts(transcripts) if game_id in (None, played.game_id)]
    if not games:
        raise InputError(f"{transcripts}: holds no game{'' if game_id is None else f' with the id {game_id}'}")
    chosen = games[0] if photos is None else replace(games[0], scene=PhotoFolder(photos).attach(games[0].scene))
    save_figure(lambda: game_figure(chosen), output)
    print(output)
