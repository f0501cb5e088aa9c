"""The web page: play the game, ask about a photo, and take part in the human studies."""

import os
from collections.abc import Sequence
from importlib.util import find_spec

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
) -> None:
    """Serve the page until interrupted. A model is a shipped name, a folder or a Hub id, and None leaves its tab out.

    With `host=None` the address is that of `GRADIO_SERVER_NAME`, which a Hugging Face Space sets.
    """
    has_models = game is not None or natural is not None
    if not all(map(find_spec, ["fastapi", "uvicorn", *["gradio"] * has_models])):
        raise InputError('the web page needs the `app` extra: run `pip install ".[app]"` in your clone of askwell')
    if not (has_models or studies):
        raise InputError("the page would be empty: give it a model or a study")
    from askwell.app.site import build_site, listen_on
    from askwell.app.studies.routes import addresses
    from askwell.app.studies.study import Study
    from askwell.serving import http

    opened = [Study.load(folder) for folder in studies]
    with listen_on(host or os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1"), port) as listener:
        site, url = build_site(opened, front_page=not has_models), http.url_of(listener)
        if has_models:
            from askwell.app.page import load_page, mount

            mount(load_page(game, natural, opened, device), site)
        print(f"askwell is at {url}/ (Ctrl+C stops it)", flush=True)
        for address, study in addresses(opened).items():
            print(f"The study in {study.folder} is at {url}/{address}", flush=True)
        http.run(site, listener)
