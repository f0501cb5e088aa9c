"""The web page: play the game, ask about a photo, and take part in the human studies."""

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

    With `host=None` Gradio takes the address from `GRADIO_SERVER_NAME`, which a Hugging Face Space sets.
    """
    if find_spec("gradio") is None:
        raise InputError('the web page needs the `app` extra: run `pip install ".[app]"` in your clone of askwell')
    from askwell.app.page import addresses, build_page, launch
    from askwell.app.studies.study import Study
    from askwell.pipelines.guess_what import GuessWhatPipeline
    from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

    opened = [Study.load(folder) for folder in studies]
    player = None if game is None else GuessWhatPipeline.load(game, device=device)
    asker = None if natural is None else VisualQuestionGenerationPipeline.load(natural, device=device)
    for_example = (  # The example downloads nothing.
        GuessWhatPipeline.load("game", device=device) if game == "game-vision" else None,
        VisualQuestionGenerationPipeline.load("natural", device=device) if natural == "natural-vlm" else None,
    )
    page = build_page(player, asker, opened, for_example)
    address = launch(page, host, port)
    print(f"askwell is at {address} (Ctrl+C stops it)", flush=True)
    for path, study in addresses(opened).items():
        print(f"The study in {study.folder} is at {address}{path}", flush=True)
    page.block_thread()
