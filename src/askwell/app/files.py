"""Serves the pages' own files, which lie in `web/`."""

from pathlib import Path
from typing import Any

from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles

_FOLDER = Path(__file__).with_name("web")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:",
    "Cache-Control": "no-cache",  # A browser asks whether its copy is current, so an upgrade reaches it.
}


def page_response(name: str, status: int = 200) -> Response:
    """An HTML file. The browser lets it load nothing from another host, and run no inline script."""
    return FileResponse(_FOLDER / name, status, headers=_HEADERS)


class WebFiles(StaticFiles):
    """The scripts and styles, to be mounted at `/web`."""

    def __init__(self) -> None:
        super().__init__(directory=_FOLDER)

    def file_response(self, *args: Any, **options: Any) -> Response:
        """Windows may call a script plain text, which a browser refuses to run as a module."""
        response = super().file_response(*args, **options)
        response.headers.update(_HEADERS)
        if Path(args[0]).suffix == ".js":
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response
