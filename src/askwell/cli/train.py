"""`askwell train` and `askwell recipes`."""

import gc
import json
from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.tables import print_table


def train(
    recipe: Annotated[Path, typer.Argument(help="A YAML recipe, or the name of one that `askwell recipes` lists.")],
    overrides: Annotated[list[str] | None, typer.Argument(help="Changes such as seed=1 stages.rl.steps=100.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the run that the output holds.")] = False,
) -> None:
    """Run a recipe's stages and print their summaries. The same command resumes an interrupted run."""
    from accelerate import PartialState

    from askwell.recipes import train as run_recipe
    from askwell.training.loop import DivergedError

    gc.freeze()  # Batches make many small records, and each full collection would walk all the libraries.
    try:
        summaries = run_recipe(recipe, overrides or (), overwrite)
    except DivergedError as error:
        typer.echo(f"askwell: {error}", err=True)
        raise typer.Exit(1) from None
    if PartialState().is_main_process:
        typer.echo(json.dumps(summaries, indent=2))


def recipes(
    name: Annotated[str | None, typer.Argument(help="A recipe to print, such as game/own-objects.")] = None,
) -> None:
    """List the packaged recipes, or print one."""
    from askwell.training.packaged import find_recipe, packaged_recipes

    if name is not None:
        typer.echo(find_recipe(name).read_bytes(), nl=False)
        return
    first_lines = {
        listed: path.read_text(encoding="utf-8").splitlines()[0] for listed, path in packaged_recipes().items()
    }
    print_table([{"recipe": listed, "does": line.lstrip("# ")} for listed, line in first_lines.items()], justify="left")
