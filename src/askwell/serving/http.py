"""What askwell's servers share: the socket, the app's defaults, and a request's body within limits."""

import asyncio
import socket
from collections.abc import AsyncGenerator
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from askwell.core.errors import ChatError, InputError

UPLOAD_SECONDS = 60
"""A body must arrive within this time."""
GRACE_SECONDS = 3
"""After SIGTERM or Ctrl+C, requests have this long to finish."""


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. With the port 0, the system picks a free one."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"can't listen on {host}, port {port}: {error.strerror}") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """The address to show for a listening socket, without a final slash."""
    host, port, *_ = listener.getsockname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    """What runs `app`, on the sockets given to its `run`."""
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=GRACE_SECONDS))


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until SIGTERM or Ctrl+C."""
    with suppress(KeyboardInterrupt):
        server_for(app).run([listener])


def add_error_replies(app: FastAPI) -> None:
    """Have `app` refuse with `{"error": ...}`. An `InputError` gets a 400, and a `ChatError` a 502."""

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> Response:
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    @app.exception_handler(InputError)
    @app.exception_handler(ChatError)
    async def explain(_: Request, error: Exception) -> Response:
        return JSONResponse({"error": str(error)}, 400 if isinstance(error, InputError) else 502)

    @app.exception_handler(ClientDisconnect)
    async def tell_nobody(*_: object) -> Response:
        return Response(status_code=400)


async def stream_body(request: Request, max_bytes: int) -> AsyncGenerator[bytes, None]:
    """The body's chunks. One that is too large gets a 413, and one that arrives too slowly a 408."""
    too_large = HTTPException(413, f"The body is larger than the limit of {max_bytes:,} bytes.")
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise too_large
    deadline, chunks, size = asyncio.get_running_loop().time() + UPLOAD_SECONDS, request.stream(), 0
    while True:
        try:
            async with asyncio.timeout_at(deadline):
                chunk = await anext(chunks, None)
        except TimeoutError:
            raise HTTPException(408, f"The body didn't arrive within {UPLOAD_SECONDS} seconds.") from None
        if chunk is None:
            return
        if (size := size + len(chunk)) > max_bytes:
            raise too_large
        yield chunk


async def read_body(request: Request, max_bytes: int) -> bytes:
    """The whole body, within the limits of `stream_body`."""
    content = bytearray()
    async for chunk in stream_body(request, max_bytes):
        content += chunk
    return bytes(content)
