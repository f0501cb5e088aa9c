"""The controls that several tabs have."""

from pathlib import Path
from typing import Any

import gradio as gr
from PIL import Image

from askwell.app.render import PHOTO_SIDE
from askwell.core.errors import InputError
from askwell.data.photos import load_photo

MAX_UPLOAD_MB = 25
KEEP_SECONDS = 3600
"""How long an upload and an idle visitor's game are kept."""

QUIET: dict[str, Any] = {"api_visibility": "private", "show_progress": "hidden"}
"""For every event: the page has no API of its own, and says in words when it is busy."""

_REPORT_CLICKS = """
element.addEventListener('click', (event) => {
    const clicked = event.target.closest('[data-object]:enabled');
    if (clicked) trigger('select', {index: Number(clicked.dataset.object), value: null});
});
"""


def board_widget(value: str = "") -> gr.HTML:
    """Holds `render.board`. A click on an object is a `select` event with the object's index."""
    return gr.HTML(value, js_on_load=_REPORT_CLICKS, apply_default_css=False)


def html_widget(value: str = "") -> gr.HTML:
    """Holds any other HTML of `render`."""
    return gr.HTML(value, js_on_load=None, apply_default_css=False)


def photo_buttons() -> tuple[gr.UploadButton, gr.Button]:
    """The two ways to get a picture: an upload, and the drawn example."""
    with gr.Row():
        upload = gr.UploadButton("Upload a photo", variant="primary", size="md", min_width=130)
        return upload, gr.Button("Use the example", size="md", min_width=130)


def read_upload(path: str) -> Image.Image:
    """The uploaded photo, scaled down. An error names the visitor's file, not its place on the server."""
    try:
        photo = load_photo(Path(path))
    except InputError as error:
        raise InputError(str(error).replace(path, Path(path).name)) from None
    photo.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
    return photo
