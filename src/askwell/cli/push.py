"""`askwell push` and `askwell card`: publish a checkpoint, and write the card that goes with it."""

import json
from pathlib import Path
from typing import Annotated

import typer

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, user_path


def push(
    model: Annotated[str, typer.Argument(help="A checkpoint's folder, or a shipped name.")],
    repo_id: Annotated[str, typer.Argument(help="The repository to create or update, as OWNER/NAME.")],
    private: Annotated[bool | None, typer.Option("--private/--public", help="A new one is private by default.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would be sent, and send nothing.")] = False,
    message: Annotated[str | None, typer.Option(help="The commit message.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the outcome as JSON.")] = False,
) -> None:
    """Publish a checkpoint's weights, configs, processor and card to the Hub, in one commit."""
    from askwell.hub.publish import preview, publish

    if dry_run:
        sizes = preview(model, repo_id)
        lines = [f"Would send to {repo_id}:", *(f"{size:>12,}  {name}" for name, size in sizes.items())]
        print(json.dumps({"repo_id": repo_id, "files": sizes}) if as_json else "\n".join(lines))
    else:
        url = publish(model, repo_id, private=private, commit_message=message)
        print(json.dumps({"repo_id": repo_id, "commit_url": url}) if as_json else f"Published: {url}")


def card(
    folder: Annotated[Path, typer.Argument(help="A checkpoint's folder.")],
    results: Annotated[list[Path] | None, typer.Argument(help="Result files of `askwell evaluate`.")] = None,
    data: Annotated[list[str] | None, typer.Option(help="What it learned from, with the terms. Repeatable.")] = None,
    limit: Annotated[list[str] | None, typer.Option(help="A further limit to state. Repeatable.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the folder's README.md.")] = False,
) -> None:
    """Write a checkpoint's README.md from its configs, its recipe and result files."""
    from askwell.hub.cards import render_card
    from askwell.metrics.results import read_result
    from askwell.models.layout import CARD

    folder = user_path(folder).resolve()
    if (folder / CARD).exists() and not overwrite:
        raise InputError(f"{folder / CARD} exists; pass --overwrite to replace it")
    rendered = render_card(folder, [read_result(path) for path in results or []], data=data or (), limits=limit or ())
    with atomic_path(folder / CARD) as draft:
        rendered.save(draft)
    print(folder / CARD)
