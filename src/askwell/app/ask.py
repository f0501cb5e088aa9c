"""The Ask tab: natural questions about a photo."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from askwell.app import render
from askwell.app.example import example_scene
from askwell.app.widgets import KEEP_SECONDS, MAX_UPLOAD_MB, QUIET, html_widget, photo_buttons, read_upload
from askwell.core.errors import InputError

MAX_QUESTIONS = 8
_WELCOME = f"Upload a photo (up to {MAX_UPLOAD_MB} MB) to see what a person might ask about it."


def add_ask_tab(ask: Any) -> None:
    """Lay out the tab for a `visual-question-generation` pipeline."""
    state = gr.State(None, time_to_live=KEEP_SECONDS)
    upload, example = photo_buttons()
    with gr.Row():
        with gr.Column(scale=3):
            photo = html_widget(render.EMPTY_BOARD)
        with gr.Column(scale=2):
            answer = html_widget(render.message(_WELCOME))
            count = gr.Slider(1, MAX_QUESTIONS, 4, step=1, label="Number of questions", buttons=[])

    def show(source: Any, wanted: int) -> Iterator[tuple[Any, ...]]:
        """`source` is a photo or a scene dict."""
        if source is None:
            yield None, render.EMPTY_BOARD, render.message(_WELCOME)
            return
        picture = render.photo(render.to_jpeg(source["image"] if isinstance(source, dict) else source))
        yield source, picture, render.message("Looking at the photo\u2026")
        try:
            result = render.message("Best first, each with its score from 0 to 1:")
            result += render.questions(ask(source, num_questions=int(wanted)))
        except InputError as error:
            result = render.message(str(error), "problem")
        yield source, picture, result

    def show_upload(path: str, wanted: int) -> Iterator[tuple[Any, ...]]:
        try:
            yield from show(read_upload(path), wanted)
        except InputError as error:
            yield None, render.EMPTY_BOARD, render.message(str(error), "problem")

    def show_example(wanted: int) -> Iterator[tuple[Any, ...]]:
        yield from show(example_scene(), wanted)

    one_at_a_time = {"outputs": [state, photo, answer], "concurrency_id": "ask", **QUIET}
    upload.upload(show_upload, [upload, count], **one_at_a_time)
    example.click(show_example, count, **one_at_a_time)
    count.change(show, [state, count], trigger_mode="always_last", **one_at_a_time)
