"""`askwell serve`: both pipelines over HTTP."""

from importlib.util import find_spec
from typing import Annotated, Any

import typer

from askwell.cli.ask import DetectorId
from askwell.cli.placement import Backend, Device, Precision, placement
from askwell.cli.writer_options import BaseUrl, WriterName, writer_options
from askwell.core.errors import InputError
from askwell.core.limits import MAX_REQUEST_COST


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. The server has no login.")] = "127.0.0.1",
    game_model: Annotated[str, typer.Option(help="For /game: a shipped name, folder or Hub id.")] = "game-vision",
    natural_model: Annotated[str, typer.Option(help="For /ask: a shipped name, folder or Hub id.")] = "natural-vlm",
    detector: DetectorId = None,
    device: Device = "cpu",
    dtype: Precision = None,
    backend: Backend = None,
    queue_size: Annotated[int, typer.Option(min=1, help="Requests taken on at a time. One more gets a 503.")] = 32,
    max_body_mb: Annotated[int, typer.Option(min=1, help="The largest body, in MiB. A larger gets a 413.")] = 32,
    preload: Annotated[bool, typer.Option("--preload", help="Load the vision models now, not at need.")] = False,
    max_cost: Annotated[
        int, typer.Option(min=200, help="Of a request's inputs, pixels and text together. One input may cost a tenth.")
    ] = MAX_REQUEST_COST,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="A site whose pages may call the server (CORS). May be repeated.")
    ] = None,
    writer: WriterName = None,
    base_url: BaseUrl = None,
) -> None:
    """Serve both pipelines over HTTP, at POST /ask and POST /game."""
    if not all(map(find_spec, ("fastapi", "fastapi_offline", "python_multipart", "uvicorn"))):
        raise InputError('the server needs the `serve` extra: run `pip install ".[serve]"` in your clone of askwell')
    from askwell.pipelines.guess_what import GuessWhatPipeline
    from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline
    from askwell.serving import http, server

    origins = server.parse_origins(allow_origin or ())
    options: dict[str, Any] = placement(device, dtype) | {"detector": detector, "backend": backend}
    options |= writer_options(writer, base_url)
    with http.listen(host, port) as listener:
        pipelines = {
            "ask": VisualQuestionGenerationPipeline.load(natural_model, **options),
            "game": GuessWhatPipeline.load(game_model, **options),
        }
        for pipeline in pipelines.values() if preload else ():
            server.preload(pipeline)
        app = server.build_app(pipelines, queue_size, max_body_mb * 2**20, max_cost, origins)
        url = http.url_of(listener)
        print(f"askwell is at {url}, and describes itself at {url}/docs (Ctrl+C stops it)", flush=True)
        http.run(app, listener)
