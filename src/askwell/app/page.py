"""Put the tabs together, and start the server."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import gradio as gr

from askwell.app.ask import add_ask_tab
from askwell.app.play import PlayTab
from askwell.app.studies.study import Study
from askwell.app.studies.tab import StudyTab
from askwell.app.widgets import KEEP_SECONDS, MAX_UPLOAD_MB
from askwell.core.errors import InputError

_HEADER = "<h1>askwell</h1><p>A machine that asks questions about images.</p>"


def build_page(game: Any, ask: Any, studies: Sequence[Study] = ()) -> gr.Blocks:
    """A tab for each of the two pipelines that is not None, and one for each study."""
    if game is None and ask is None and not studies:
        raise InputError("the page would be empty: give it a model or a study")
    with gr.Blocks(title="askwell", analytics_enabled=False, delete_cache=(KEEP_SECONDS, KEEP_SECONDS)) as page:
        gr.HTML(_HEADER, elem_id="header")
        if game is not None:
            with gr.Tab("Play", elem_id="play"):
                PlayTab(game)
        if ask is not None:
            with gr.Tab("Ask", elem_id="ask"):
                add_ask_tab(ask)
        seen: Counter[str] = Counter()
        for study in studies:
            seen[study.kind] += 1
            name = study.kind if seen[study.kind] == 1 else f"{study.kind} {seen[study.kind]}"
            with gr.Tab(name.capitalize(), elem_id=name.replace(" ", "-")):
                StudyTab(study)
    return page


def launch(page: gr.Blocks, host: str | None, port: int | None) -> str:
    """Start serving in the background, and return the address. The page loads nothing from any other host."""
    theme = gr.themes.Base(primary_hue="teal", font=["system-ui", "sans-serif"], font_mono=["monospace"])
    theme.set(body_text_color_subdued="*neutral_500", color_accent="*primary_600")
    try:
        _, address, _ = page.launch(
            server_name=host,
            server_port=port,
            theme=theme,
            css=(files("askwell.app") / "style.css").read_text(encoding="utf-8"),
            max_file_size=f"{MAX_UPLOAD_MB}mb",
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
