"""The routes of the Play and Ask page: those of `askwell serve`, and the few that only the page needs."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from pydantic import BaseModel, ValidationError

from askwell.app.example import example_photo, example_scene
from askwell.app.files import page_response
from askwell.app.photos import MAX_UPLOAD_BYTES, for_browser
from askwell.core.errors import InputError
from askwell.core.limits import MAX_REQUEST_COST
from askwell.data.fields import explain
from askwell.data.photos import load_photo
from askwell.serving.cost import check_cost
from askwell.serving.http import read_body
from askwell.serving.server import pipeline_routes
from askwell.serving.worker import Worker, while_connected

_QUEUE_SIZE, _MAX_BODY_BYTES = 16, 2**22
"""The page sends its photos scaled down."""


class _OracleQuestion(BaseModel):
    scene: dict[str, Any]
    question: str
    target: int


def page_routes(pipelines: Mapping[str, Any]) -> APIRouter:
    """The page at `/`, with a tab for each of `pipelines`, which are named `game` and `ask`. It keeps no state."""
    router, models, uploads = APIRouter(), Worker(_QUEUE_SIZE), Worker(_QUEUE_SIZE)
    router.include_router(pipeline_routes(pipelines, models, _MAX_BODY_BYTES))

    @router.get("/")
    def page() -> Response:
        return page_response("page.html")

    @router.get("/tabs")
    def tabs() -> dict[str, bool]:
        asks = "ask" in pipelines
        return {"play": "game" in pipelines, "ask": asks, "converses": asks and pipelines["ask"].converses}

    @router.post("/example")
    def example() -> dict[str, Any]:
        return for_browser(example_photo()) | example_scene()

    @router.post("/photo")
    async def photo(request: Request, name: str = "the photo") -> dict[str, Any]:
        with uploads.place():
            upload = {"bytes": await read_body(request, MAX_UPLOAD_BYTES), "path": name}
            return await while_connected(request, uploads.run(lambda: for_browser(load_photo(upload))))

    async def oracle(request: Request) -> dict[str, str]:
        def answer() -> str:
            try:
                asked = _OracleQuestion.model_validate_json(body)
            except ValidationError as error:
                raise InputError(f"the body: {explain(error)}") from None
            check_cost([asked.scene], {"question": asked.question}, MAX_REQUEST_COST)
            return pipelines["game"].answer(asked.scene, asked.question, asked.target)

        with models.place():
            body = await read_body(request, _MAX_BODY_BYTES)
            return {"answer": await while_connected(request, models.run(answer))}

    if "game" in pipelines:
        router.post("/oracle")(oracle)
    return router
