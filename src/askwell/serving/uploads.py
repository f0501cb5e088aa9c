"""The three ways to send a request (JSON, a photo's own bytes, or a multipart form), each read as the JSON body."""

import reprlib
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from fastapi import Request
from pydantic_core import from_json
from starlette.formparsers import MultiPartException, MultiPartParser

from askwell.core.errors import InputError
from askwell.core.limits import MAX_JSON_VALUES, MAX_LABELS, MAX_REQUEST_INPUTS
from askwell.serving.http import read_body, stream_body

PHOTO_TYPES = ("image/", "application/octet-stream")
FORM_TYPE = "multipart/form-data"
_JSON_PARTS = ("parameters", "options")


@dataclass
class Upload:
    """A request as it arrived: a `document` in JSON, or else `photos` and the text `fields` of its URL and its form."""

    document: bytes | None = None
    photos: list[bytes] = field(default_factory=list)
    fields: list[tuple[str, str]] = field(default_factory=list)


async def receive(request: Request, max_bytes: int) -> Upload:
    """Read the request's body into memory. No upload is written to disk."""
    kind, query = request.headers.get("content-type", "").lower(), request.query_params.multi_items()
    if kind.startswith(FORM_TYPE):
        return await _receive_form(request, max_bytes, Upload(fields=query))
    content = await read_body(request, max_bytes)
    if kind.startswith(PHOTO_TYPES):
        return Upload(photos=[content], fields=query)
    if query:
        raise InputError("With a JSON body, the parameters go in its `parameters`, not in the URL.")
    return Upload(document=content)


async def _receive_form(request: Request, max_bytes: int, upload: Upload) -> Upload:
    limits = {"max_files": MAX_REQUEST_INPUTS + len(_JSON_PARTS), "max_fields": MAX_LABELS, "max_part_size": max_bytes}
    parser = MultiPartParser(request.headers, stream_body(request, max_bytes), **limits)
    parser.spool_max_size = max_bytes
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise InputError(f"The multipart form can't be read. {error.message}") from None
    for name, part in form.multi_items():
        if isinstance(part, str):
            upload.fields.append((name, part))
        elif name in _JSON_PARTS:  # A browser sends a Blob of JSON as a file.
            upload.fields.append((name, (await part.read()).decode(errors="replace")))
        else:
            upload.photos.append(await part.read())
    await form.close()
    return upload


def body_of(upload: Upload, schema: Mapping[str, Any]) -> Any:
    """The JSON body that says the same. `schema` is that of its `parameters`, and says how a field's text is read."""
    if upload.document is not None:
        _check_value_count([upload.document])
        return _parse(upload.document, "The body", " Send a photo's bytes with its Content-Type.")
    _check_value_count(text.encode() for _, text in upload.fields)
    texts = defaultdict(list)
    for name, text in upload.fields:
        if text:  # A form sends its empty fields too.
            texts[name].append(text)
    body = {name: _parse(_only(name, texts.pop(name)).encode(), name) for name in _JSON_PARTS if name in texts}
    inputs = upload.photos + [_json_or_text("inputs", text) for text in texts.pop("inputs", [])]
    if not inputs:
        raise InputError("The multipart form holds no photo. Send each as a file.")
    if texts:
        if "parameters" in body:
            raise InputError(f"Put {reprlib.repr(next(iter(texts)))} in the form's `parameters`, with the others.")
        body["parameters"] = {name: _option(name, given, schema["properties"]) for name, given in texts.items()}
    return body | {"inputs": inputs if len(inputs) > 1 else inputs[0]}


def _option(name: str, texts: list[str], schemas: Mapping[str, Any]) -> Any:
    """A list may be repeated, or have commas. A list or a dict may be JSON. The pipeline's types read numbers."""
    schema = schemas.get(name, {})
    types = {choice.get("type") for choice in schema.get("anyOf", [schema])}
    if not types & {"array", "object"}:
        return _only(name, texts)
    value = _json_or_text(name, ",".join(texts))
    return [part.strip() for part in value.split(",")] if isinstance(value, str) and "string" not in types else value


def _only(name: str, texts: list[str]) -> str:
    if len(texts) > 1:
        raise InputError(f"{reprlib.repr(name)} is given {len(texts)} times; give it once")
    return texts[0]


def _json_or_text(name: str, text: str) -> Any:
    return _parse(text.encode(), name) if text.lstrip().startswith(("[", "{")) else text


def _parse(document: bytes, name: str, advice: str = "") -> Any:
    try:
        return from_json(document.removeprefix(BOM_UTF8))
    except ValueError as error:
        raise InputError(f"{name} is not JSON ({error}).{advice}") from None


def _check_value_count(documents: Iterable[bytes]) -> None:
    """A parsed value takes up to 30 times its text's memory, so they are counted first, by the marks before them."""
    if sum(document.count(mark) for document in documents for mark in (b",", b"[", b"{")) > MAX_JSON_VALUES:
        raise InputError(f"The body holds more than the limit of {MAX_JSON_VALUES:,} values.")
