"""Put the tabs and the studies' pages together, and start the server."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import gradio as gr

from askwell.app import render
from askwell.app.ask import MAX_QUESTIONS, AskView
from askwell.app.play.view import PlayView
from askwell.app.screens import static
from askwell.app.studies.study import GRADES, Study
from askwell.app.studies.view import StudyView
from askwell.core.errors import InputError

_HEADER = "<h1>askwell</h1><p>A machine that asks questions about images.</p>"


def addresses(studies: Sequence[Study]) -> dict[str, Study]:
    """Each study by the path of its page. That names no system, and depends only on the study and its folder's name."""
    found: dict[str, Study] = {}
    for study in sorted(studies, key=lambda study: study.folder.resolve()):
        digest = hashlib.sha256(f"{study.fingerprint}/{study.folder.resolve().name!a}".encode()).hexdigest()
        address = f"{study.kind}-{digest[:8]}"
        while address in found:  # a copy in a folder of the same name
            address += "-copy"
        found[address] = study
    return found


def build_page(
    game: Any, ask: Any, studies: Sequence[Study] = (), for_example: Sequence[Any] = (None, None)
) -> gr.Blocks:
    """A tab for each of the two pipelines that is not None, and a page of its own for each study.

    `for_example` take the example in place of `game` and of `ask`.
    """
    if game is None and ask is None and not studies:
        raise InputError("the page would be empty: give it a model or a study")
    by_address = addresses(studies)
    with gr.Blocks(title="askwell", analytics_enabled=False) as page:
        gr.HTML(_HEADER + _links(by_address), elem_id="header", js_on_load=None)
        if game is not None:
            with gr.Tab("Play"):
                PlayView(game, for_example[0]).lay_out("play.html")
        if ask is not None:
            with gr.Tab("Ask"):
                AskView(ask, for_example[1]).lay_out("ask.html", max_questions=MAX_QUESTIONS)
    for address, study in by_address.items():
        with page.route(address, address, show_in_navbar=False):
            grades = [{"grade": grade, "word": word} for grade, word in GRADES.items() if study.kind == "rating"]
            StudyView(study, address).lay_out("study.html", grades=grades)
    return page


def _links(studies: Mapping[str, Study]) -> str:
    """Studies of one kind are told apart by their addresses."""
    kinds = [study.kind for study in studies.values()]
    names = {at: f"{study.kind} study" if kinds.count(study.kind) == 1 else at for at, study in studies.items()}
    return render.study_links({address: name.capitalize() for address, name in names.items()}) if names else ""


def launch(page: gr.Blocks, host: str | None, port: int | None) -> str:
    """Start serving in the background, and return the address. The page loads nothing from any other host."""
    theme = gr.themes.Base(primary_hue="teal", font=["system-ui", "sans-serif"], font_mono=["monospace"])
    theme.set(body_text_color_subdued="*neutral_500", color_accent="*primary_600")
    try:
        _, address, _ = page.launch(
            server_name=host,
            server_port=port,
            theme=theme,
            css=static("style.css"),
            max_file_size=1,  # This closes Gradio's upload route, which keeps files. Photos don't use it.
            share=False,
            ssr_mode=False,
            mcp_server=False,
            enable_monitoring=False,
            run_history=False,
            footer_links=[],
            quiet=True,
            prevent_thread_lock=True,
        )
    except OSError as error:
        raise InputError(f"can't listen on {host}, port {port or 'any'}; choose another --port or --host") from error
    return address
