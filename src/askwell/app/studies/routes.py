"""Each study's address, and what is served there: its page, its photos, and the replies to a participant's actions."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, Response
from pydantic import TypeAdapter, ValidationError

from askwell.app.files import page_response
from askwell.app.studies.codes import CodeError
from askwell.app.studies.screens import Action, Screen, StudyScreens
from askwell.app.studies.study import Study
from askwell.core.errors import InputError
from askwell.data.fields import explain
from askwell.serving.http import read_body

_MAX_ACTION_BYTES = 2**14
_ACTION = TypeAdapter(Action)
_CLOSED = "This study can't take responses at the moment. Please tell the person who runs it."

logger = logging.getLogger(__name__)


def addresses(studies: Sequence[Study]) -> dict[str, Study]:
    """Each study by the path of its page. That names no system, and depends only on the study and its folder's name."""
    found: dict[str, Study] = {}
    for folder, study in sorted({study.folder.resolve(): study for study in studies}.items()):
        digest = hashlib.sha256(f"{study.fingerprint}/{folder.name!a}".encode()).hexdigest()
        address = f"{study.kind}-{digest[:8]}"
        while address in found:  # a copy in a folder of the same name
            address += "-copy"
        found[address] = study
    return found


def link_names(studies: Sequence[Study]) -> dict[str, str]:
    """The text of the link to each address. Studies of one kind are told apart by their addresses."""
    served = addresses(studies)
    kinds = Counter(study.kind for study in served.values())
    return {at: (f"{study.kind} study" if kinds[study.kind] == 1 else at).capitalize() for at, study in served.items()}


def study_routes(studies: Sequence[Study], front_page: bool) -> APIRouter:
    """`GET /studies`, which lists them, and each one's routes. With `front_page`, `/` links to them."""
    router, names = APIRouter(), link_names(studies)
    for address, study in addresses(studies).items():
        router.include_router(_routes_of(StudyScreens(study, address)), prefix=f"/{address}")

    @router.get("/studies")
    def links() -> list[dict[str, str]]:
        return [{"address": address, "name": name} for address, name in names.items()]

    @router.post("/guessing-{_}")
    @router.post("/rating-{_}")
    def not_served() -> None:
        raise HTTPException(404, "No study is served at this address.")

    @router.get("/guessing-{_}")
    @router.get("/rating-{_}")
    def missing_page() -> Response:
        return page_response("no-study.html", 404)

    if front_page:
        router.get("/")(lambda: page_response("studies.html"))
    return router


def _routes_of(screens: StudyScreens) -> APIRouter:
    router, study = APIRouter(), screens.study

    @router.get("")
    def page() -> Response:
        return page_response("study.html")

    @router.post("")
    async def act(request: Request) -> Screen:
        try:
            action = _ACTION.validate_json(await read_body(request, _MAX_ACTION_BYTES))
        except ValidationError as error:
            raise InputError(f"the body: {explain(error)}") from None
        with _closing_on_faults():
            return await run_in_threadpool(screens.after, action)

    @router.get("/photos/{subject:int}.jpg")
    def photo(subject: int) -> Response:
        with _closing_on_faults():
            if subject not in study.subjects or (path := study.photo(subject)) is None:
                raise HTTPException(404, "The study has no such photo.")
        return FileResponse(path)

    return router


@contextmanager
def _closing_on_faults() -> Iterator[None]:
    """A participant is told what is wrong with their code. Any other cause goes to the server's log."""
    try:
        yield
    except CodeError:
        raise
    except InputError as error:
        logger.error("%s", error)
        raise HTTPException(409, _CLOSED) from None
