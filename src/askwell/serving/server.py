"""The app that `askwell serve` runs: a route for each pipeline."""

import asyncio
import json
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import Response
from fastapi_offline import FastAPIOffline
from PIL import Image
from pydantic import BaseModel

from askwell.core.errors import InputError
from askwell.core.limits import MAX_REQUEST_COST
from askwell.pipelines.base import AskwellPipeline
from askwell.serving.bodies import options_schema, parse_call
from askwell.serving.http import add_error_replies
from askwell.serving.uploads import FORM_TYPE, Upload, body_of, receive
from askwell.serving.worker import Worker, while_connected

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^\s/?#*@]+")
_EXAMPLE = {
    "width": 640,
    "height": 480,
    "objects": [
        {"label": "dog", "box": {"xmin": 10, "ymin": 200, "xmax": 180, "ymax": 420}},
        {"label": "person", "box": {"xmin": 400, "ymin": 90, "xmax": 560, "ymax": 400}},
    ],
}


class Refusal(BaseModel):
    """Why a request was refused."""

    error: str


def build_app(
    pipelines: Mapping[str, AskwellPipeline],
    queue_size: int,
    max_body_bytes: int,
    max_cost: int = MAX_REQUEST_COST,
    origins: Sequence[str] = (),
) -> FastAPI:
    """An app with `POST /NAME` for each of `pipelines`, `GET /health`, and the OpenAPI page at `/docs`.

    Web pages at `origins`, which `parse_origins` gives, may call it from a browser.
    """
    app = FastAPIOffline(redoc_url=None, title="askwell", version=version("askwell"))
    worker = Worker(queue_size, next((each.device for each in pipelines.values()), "cpu"))
    add_error_replies(app)
    app.include_router(pipeline_routes(pipelines, worker, max_body_bytes, max_cost))
    if origins:
        allowed: dict[str, Any] = {"allow_methods": ["GET", "POST"], "allow_headers": ["*"]}
        app.add_middleware(CORSMiddleware, allow_origins=origins, expose_headers=["Retry-After"], **allowed)

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once, however busy the server is. `pending` counts the requests that it has taken on."""
        return {"status": "ok", "pending": worker.pending, "queue_size": worker.queue_size}

    return app


def pipeline_routes(
    pipelines: Mapping[str, AskwellPipeline], worker: Worker, max_body_bytes: int, max_cost: int = MAX_REQUEST_COST
) -> APIRouter:
    """`POST /NAME` for each of `pipelines`. A list's inputs are queued one by one, so other requests run between."""
    router = APIRouter(responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}})
    checker = ThreadPoolExecutor(1, "askwell-checks")  # So a bad request fails without waiting for the models.

    def add_route(name: str, pipeline: AskwellPipeline) -> None:
        schema = options_schema(pipeline)

        async def reply_to(upload: Upload) -> str:
            checked = checker.submit(lambda: parse_call(body_of(upload, schema), pipeline, max_cost))
            call = await asyncio.wrap_future(checked)
            results = call.results()
            return json.dumps(call.reply([await worker.run(results.__next__) for _ in range(call.size)]))

        @router.post(f"/{name}", name=pipeline.task_name, openapi_extra=_request_body(schema))
        async def route(request: Request) -> Response:
            """Send JSON, a multipart form, or a photo's own bytes with the parameters in the URL."""
            with worker.place():
                upload = await receive(request, max_body_bytes)
                return Response(await while_connected(request, reply_to(upload)), media_type="application/json")

    for name, pipeline in pipelines.items():
        add_route(name, pipeline)
    return router


def _request_body(parameters: dict[str, Any]) -> dict[str, Any]:
    """A route takes three types of body, and FastAPI derives the description of only one."""
    inputs = {"description": "A photo in base64 or as a data URI, a scene dict, or a list of them."}
    photo = {"type": "string", "format": "binary"}
    body = {"type": "object", "required": ["inputs"], "properties": {"inputs": inputs, "parameters": parameters}}
    content = {
        "application/json": {"schema": body, "example": {"inputs": _EXAMPLE}},
        FORM_TYPE: {"schema": {"type": "object", "properties": {"file": photo, "parameters": {"type": "string"}}}},
        "image/*": {"schema": photo},
    }
    return {"requestBody": {"required": True, "content": content}}


def parse_origins(origins: Sequence[str]) -> list[str]:
    """The origins as a browser writes them: in lower case, with no final slash and no default port."""
    written = [origin.lower().removesuffix("/") for origin in origins]
    if wrong := [origin for origin in written if not _ORIGIN.fullmatch(origin)]:
        raise InputError(f"{wrong[0]!r} is not an origin; give a scheme and a host, such as https://example.org")
    return [origin.removesuffix(":443" if origin.startswith("https:") else ":80") for origin in written]


def preload(pipeline: AskwellPipeline) -> None:
    """Have `pipeline` download and load all that a photo needs. A blank one would need less."""
    photo, box = Image.linear_gradient("L").convert("RGB"), {"xmin": 0, "ymin": 0, "xmax": 32, "ymax": 32}
    label = next(iter(pipeline.checkpoint.processor.categories), "dog")
    options = {"hint": "a dog"} if "hint" in pipeline.call_options.__annotations__ else {}
    options |= {"context": "A dog."} if getattr(pipeline, "converses", False) else {}
    pipeline.reader.read(photo)
    pipeline({"image": photo, "objects": [{"label": label, "box": box}] * 2}, **options)
