"""`askwell train`."""

import gc
import json
from pathlib import Path
from typing import Annotated

import typer


def train(
    recipe: Annotated[Path, typer.Argument(help="A YAML recipe, such as those in training/.")],
    overrides: Annotated[list[str] | None, typer.Argument(help="Changes such as seed=1 stages.rl.steps=100.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the run that the output holds.")] = False,
) -> None:
    """Run a recipe's stages and print their summaries. The same command resumes an interrupted run."""
    from accelerate import PartialState

    from askwell.trainers.loop import DivergedError
    from askwell.trainers.train import train as run_recipe

    gc.freeze()  # Batches make many small records, and each full collection would walk all the libraries.
    try:
        summaries = run_recipe(recipe, overrides or (), overwrite)
    except DivergedError as error:
        typer.echo(f"askwell: {error}", err=True)
        raise typer.Exit(1) from None
    if PartialState().is_main_process:
        typer.echo(json.dumps(summaries, indent=2))
