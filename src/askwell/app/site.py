"""The FastAPI app that `askwell app` runs, and the socket that it listens on."""

import socket
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from fastapi import FastAPI

from askwell.app.files import WebFiles
from askwell.app.studies.routes import study_routes
from askwell.app.studies.study import Study
from askwell.core.errors import InputError
from askwell.serving.http import add_error_replies, listen

_PORTS = range(7860, 7960)


def build_site(studies: Sequence[Study], pipelines: Mapping[str, Any] | None = None) -> FastAPI:
    """The pages' files, each study's routes, and the page for `pipelines`. Without any, `/` lists the studies."""
    app = FastAPI(openapi_url=None)
    add_error_replies(app)
    app.mount("/web", WebFiles())
    app.include_router(study_routes(studies, front_page=not pipelines))
    if pipelines:
        from askwell.app.page import page_routes  # It imports torch, which a study doesn't need.

        app.include_router(page_routes(pipelines))
    return app


def listen_on(host: str, port: int | None) -> socket.socket:
    """A socket on `port`, or without one on the first free port from 7860."""
    for candidate in _PORTS[:-1] if port is None else ():
        with suppress(InputError):
            return listen(host, candidate)
    return listen(host, _PORTS[-1] if port is None else port)
