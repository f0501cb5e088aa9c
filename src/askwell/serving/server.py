"""The HTTP server. One thread runs the pipelines, a request at a time, while the event loop goes on answering."""

import asyncio
import json
import socket
from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, Response
from fastapi_offline import FastAPIOffline
from PIL import Image
from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from askwell.core.errors import InputError
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.serving.bodies import reply_to
from askwell.serving.openapi import PHOTO_TYPES, describe, schemas

UPLOAD_SECONDS = 60
"""A body must arrive within this time, since it holds a place in the queue."""


def build_app(pipelines: Mapping[str, AskwellPipeline], queue_size: int, max_body_bytes: int) -> FastAPI:
    """An app with `POST /NAME` for each of `pipelines`, `GET /health`, and the OpenAPI page at `/docs`."""
    app = FastAPIOffline(redoc_url=None, title="askwell", version=version("askwell"))
    queue = _Queue(queue_size, max_body_bytes)
    for name, pipeline in pipelines.items():
        app.post(f"/{name}", name=name, **describe(pipeline.task_name))(queue.route_to(pipeline))

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once, however busy the server is. `pending` counts the requests that it has taken on."""
        return {"status": "ok", "pending": queue.pending, "queue_size": queue.size}

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> Response:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    app.openapi().setdefault("components", {}).setdefault("schemas", {}).update(schemas())
    return app


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. With the port 0, the system picks a free one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"can't listen on {host}, port {port}: {error.strerror}") from None


def preload(pipeline: AskwellPipeline) -> None:
    """Have `pipeline` download and load all that a photo needs."""
    photo, box = Image.new("RGB", (64, 64)), {"xmin": 0, "ymin": 0, "xmax": 32, "ymax": 32}
    label = next(iter(pipeline.checkpoint.processor.categories), "dog")
    options = {"hint": "a dog"} if isinstance(pipeline, GuessWhatPipeline) else {}
    pipeline.reader.read(photo)
    pipeline({"image": photo, "objects": [{"label": label, "box": box}] * 2}, **options)


def server_for(app: FastAPI) -> uvicorn.Server:
    """What runs `app`, on the sockets given to its `run`."""
    return uvicorn.Server(uvicorn.Config(app, log_level="warning"))


class _Queue:
    """Takes on at most `size` requests. A request counts from its first byte, which bounds the memory of bodies."""

    def __init__(self, size: int, max_body_bytes: int) -> None:
        self.size, self.max_body_bytes, self.pending = size, max_body_bytes, 0
        self._turn, self._worker = asyncio.Lock(), ThreadPoolExecutor(1, "askwell")

    def route_to(self, pipeline: AskwellPipeline) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            self._check_size(int(request.headers.get("content-length", 0)))
            if self.pending >= self.size:
                raise HTTPException(503, f"The queue of {self.size} is full. Try again.", {"Retry-After": "1"})
            self.pending += 1
            try:
                return Response(await self._reply(request, pipeline), media_type="application/json")
            except InputError as error:
                raise HTTPException(400, str(error)) from None
            except ClientDisconnect:
                return Response(status_code=400)
            finally:
                self.pending -= 1

        return route

    async def _reply(self, request: Request, pipeline: AskwellPipeline) -> str:
        content = await self._read(request)
        async with self._turn:
            if await request.is_disconnected():  # Under load, work for clients that gave up would keep the queue full.
                raise ClientDisconnect
            work = self._worker.submit(lambda: json.dumps(reply_to(_body_of(request, content), pipeline)))
            return await asyncio.wrap_future(work)

    async def _read(self, request: Request) -> bytearray:
        content = bytearray()
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    self._check_size(len(content) + len(chunk))
                    content += chunk
        except TimeoutError:
            raise HTTPException(408, f"The body didn't arrive within {UPLOAD_SECONDS} seconds.") from None
        return content

    def _check_size(self, size: int) -> None:
        if size > self.max_body_bytes:
            raise HTTPException(413, f"The body is larger than the limit of {self.max_body_bytes:,} bytes.")


def _body_of(request: Request, content: bytearray) -> Any:
    """The JSON that was sent; or a photo's own bytes, with the parameters in the query string."""
    query = request.query_params
    if request.headers.get("content-type", "").lower().startswith(tuple(kind.rstrip("*") for kind in PHOTO_TYPES)):
        parameters = {name: query.getlist(name) if name == "labels" else query[name] for name in query}
        return {"inputs": bytes(content), "parameters": parameters}
    if query:
        raise InputError("With a JSON body, the parameters go in its `parameters`, not in the URL.")
    try:
        return from_json(content.removeprefix(BOM_UTF8))
    except ValueError as error:
        raise InputError(f"The body is not JSON ({error}). Send a photo's bytes with its Content-Type.") from None
