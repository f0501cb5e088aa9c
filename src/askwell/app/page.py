"""Put the Play and Ask tabs together, and add them to the site."""

from collections.abc import Sequence
from typing import Any

import gradio as gr
from fastapi import FastAPI

from askwell.app import render
from askwell.app.ask import MAX_QUESTIONS, AskView
from askwell.app.play.view import PlayView
from askwell.app.screens import static
from askwell.app.studies.routes import link_names
from askwell.app.studies.study import Study
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

_HEADER = "<h1>askwell</h1><p>A machine that asks questions about images.</p>"


def load_page(game: str | None, natural: str | None, studies: Sequence[Study], device: str | None) -> gr.Blocks:
    """The page for the checkpoints of these names."""
    player = None if game is None else GuessWhatPipeline.load(game, device=device)
    asker = None if natural is None else VisualQuestionGenerationPipeline.load(natural, device=device)
    for_example = (  # The example downloads nothing.
        GuessWhatPipeline.load("game", device=device) if game == "game-vision" else None,
        VisualQuestionGenerationPipeline.load("natural", device=device) if natural == "natural-vlm" else None,
    )
    return build_page(player, asker, studies, for_example)


def build_page(
    game: Any, ask: Any, studies: Sequence[Study] = (), for_example: Sequence[Any] = (None, None)
) -> gr.Blocks:
    """A tab for each of the two pipelines that is not None, and a link to each study.

    `for_example` take the example in place of `game` and of `ask`.
    """
    with gr.Blocks(title="askwell", analytics_enabled=False) as page:
        links = render.study_links(link_names(studies)) if studies else ""
        gr.HTML(_HEADER + links, elem_id="header", js_on_load=None)
        if game is not None:
            with gr.Tab("Play"):
                PlayView(game, for_example[0]).lay_out("play.html")
        if ask is not None:
            with gr.Tab("Ask"):
                AskView(ask, for_example[1]).lay_out("ask.html", max_questions=MAX_QUESTIONS)
    return page


def mount(page: gr.Blocks, site: FastAPI) -> None:
    """Serve the page at `/`. It loads nothing from any other host."""
    theme = gr.themes.Base(primary_hue="teal", font=["system-ui", "sans-serif"], font_mono=["monospace"])
    theme.set(body_text_color_subdued="*neutral_500", color_accent="*primary_600")
    gr.mount_gradio_app(
        site,
        page,
        "/",
        theme=theme,
        css=static("style.css"),
        max_file_size=1,  # This closes Gradio's upload route, which keeps files. Photos don't use it.
        show_error=False,
        ssr_mode=False,
        mcp_server=False,
        enable_monitoring=False,
        run_history=False,
        footer_links=[],
    )
