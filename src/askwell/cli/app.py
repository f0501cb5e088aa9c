"""`askwell app`: the web page."""

from pathlib import Path
from typing import Annotated

import typer

from askwell.cli.placement import DEVICES, placement
from askwell.cli.writer_options import BaseUrl, WriterName, writer_options


def app(
    port: Annotated[int | None, typer.Option(min=1, max=65535, show_default="the first free one from 7860")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on. The page has no login.")] = "127.0.0.1",
    game_model: Annotated[
        str, typer.Option(help="For the Play tab: a shipped name, folder or Hub id.")
    ] = "game-vision",
    natural_model: Annotated[
        str, typer.Option(help="For the Ask tab: a shipped name, folder or Hub id.")
    ] = "natural-vlm",
    study: Annotated[list[Path] | None, typer.Option(help="A study's folder. May be repeated.")] = None,
    studies_only: Annotated[bool, typer.Option("--studies-only", help="Load no model; show only the studies.")] = False,
    device: Annotated[str | None, typer.Option(help=DEVICES, show_default="the first GPU, if any")] = None,
    writer: WriterName = None,
    base_url: BaseUrl = None,
) -> None:
    """Serve a web page to play the game, ask about photos and run studies."""
    from askwell.app import serve

    game, natural = (None, None) if studies_only else (game_model, natural_model)
    device = device and str(placement(device)["device"])
    serve(game, natural, study or (), host, port, device, **writer_options(writer, base_url))
