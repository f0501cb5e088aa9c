"""The web page: play the game, ask about a photo, and take part in the human studies."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import askwell
from askwell.core.errors import InputError
from askwell.core.files import AnyPath

__all__ = ["serve"]


def serve(
    game: str | None = "game-vision",
    natural: str | None = "natural-vlm",
    studies: Sequence[AnyPath] = (),
    host: str | None = "127.0.0.1",
    port: int | None = None,
    device: str | None = None,
    writer: Any = None,
) -> None:
    """Serve the page until interrupted. A model is a shipped name, a folder or a Hub id, and None leaves its tab out.

    With `host=None` the address is that of `GRADIO_SERVER_NAME`, which a Hugging Face Space sets. A `writer`, such as
    a `ChatModel`, writes the questions of both tabs, and is sent the visitors' photos.
    """
    if not all(map(find_spec, ["fastapi", "fastapi_offline", "python_multipart", "uvicorn"])):
        raise InputError('the web page needs the `app` extra: run `pip install ".[app]"` in your clone of askwell')
    if game is None and natural is None and not studies:
        raise InputError("the page would be empty: give it a model or a study")
    from askwell.app.site import build_site, listen_on
    from askwell.app.studies.routes import addresses
    from askwell.app.studies.study import Study
    from askwell.serving import http

    opened = [Study.load(folder) for folder in studies]
    with listen_on(host or os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1"), port) as listener:
        site, url = build_site(opened, _pipelines(game, natural, device=device, writer=writer)), http.url_of(listener)
        print(f"askwell is at {url}/ (Ctrl+C stops it)", flush=True)
        for address, study in addresses(opened).items():
            print(f"The study in {study.folder} is at {url}/{address}", flush=True)
        http.run(site, listener)


def _pipelines(game: str | None, natural: str | None, **options: Any) -> dict[str, Any]:
    pipelines: dict[str, Any] = {}
    if game is not None:
        pipelines["game"] = askwell.GuessWhatPipeline.load(game, **options)
    if natural is not None:
        pipelines["ask"] = askwell.VisualQuestionGenerationPipeline.load(natural, **options)
    return pipelines
