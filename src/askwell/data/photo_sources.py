"""The forms in which a photo may be given, each resolved to a file, bytes or a PIL image."""

import base64
import os
import re
import reprlib
import string
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from http.client import HTTPException
from pathlib import Path
from typing import Any, BinaryIO
from urllib.request import Request, urlopen

import numpy as np
from PIL import Image

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.limits import MAX_DOWNLOAD_BYTES, MAX_IMAGE_PIXELS
from askwell.data.pixels import white_level
from askwell.data.text import existing_file

Photo = AnyPath | Image.Image | bytes | BinaryIO | np.ndarray | Mapping[str, Any]
"""A path, an http(s) URL, base64, a PIL image, a file's bytes, an array, or the bytes-and-path dict of `datasets`."""

_DATA_URI = re.compile(r"data:[^,]{0,200};base64,", re.IGNORECASE)
_BASE64 = re.compile(r"[\w+/\r\n-]{48,}=?=?\s*", re.ASCII)
"""Shorter text is taken for a path: even a photo of one pixel has 48 characters in base64."""
_NO_SPACES = str.maketrans("", "", string.whitespace)
_TIMEOUT_SECONDS = 30
_is_serving = ContextVar("is_serving", default=False)


@contextmanager
def only_sent_photos() -> Iterator[None]:
    """In this block, text that stands for a photo is base64 and nothing else, wherever in an input it lies."""
    token = _is_serving.set(True)
    try:
        yield
    finally:
        _is_serving.reset(token)


def resolve_photo(photo: Photo) -> tuple[str, Path | bytes | Image.Image]:
    """What messages call `photo`, and where its pixels are."""
    match photo:
        case Image.Image():
            return getattr(photo, "filename", "") or "the image", photo
        case bytes() | bytearray() | memoryview():
            return "the photo's bytes", _unless_base64(bytes(photo))
        case str() | os.PathLike() if _is_serving.get():
            name = "the photo (send it as base64; the server opens no path or URL)"
            return name, photo_bytes(str(photo), name)
        case str() if photo[:8].lower().startswith(("http://", "https://")):
            return photo, _download(photo)
        case str() if _DATA_URI.match(photo):
            return "the data URI", photo_bytes(photo)
        case str() if _BASE64.fullmatch(photo) and not os.path.lexists(photo):
            name = f"{photo[:100]}{'...' * (len(photo) > 100)} (no such file, so read as base64)"
            return name, photo_bytes(photo, name)
        case str() | os.PathLike():
            return str(photo), existing_file(photo)
        case Mapping() if is_photo_dict(photo):
            return _resolve_dict(photo)
    if hasattr(photo, "__array__"):
        return "the array", _array_image(photo)
    if hasattr(photo, "read") and hasattr(photo, "seek") and not hasattr(photo, "encoding"):
        photo.seek(0)
        return str(getattr(photo, "name", "the open file")), photo.read()
    raise InputError(
        f"a photo should be a path, a URL or a PIL image, or else base64, bytes or an array, not {reprlib.repr(photo)}"
    )


def is_photo_dict(value: object) -> bool:
    """Whether `value` is an undecoded photo of `datasets`, as opposed to a scene dict."""
    return isinstance(value, Mapping) and bool(value) and set(value) <= {"bytes", "path"}


def photo_bytes(text: str, name: str = "the photo") -> bytes:
    """The bytes that base64 or a data URI spells. It never opens a path or a URL, so a server can give it any text."""
    if not isinstance(text, str):
        raise InputError(f"{name}: should be base64 text, not {reprlib.repr(text)}")
    if len(text) > MAX_DOWNLOAD_BYTES * 4 // 3:
        raise InputError(f"{name}: larger than the limit of {MAX_DOWNLOAD_BYTES:,} bytes")
    digits = text[prefix.end() if (prefix := _DATA_URI.match(text)) else 0 :].translate(_NO_SPACES).rstrip("=")
    try:
        return base64.b64decode(digits + "=" * (-len(digits) % 4), altchars=b"-_", validate=True)
    except ValueError:
        raise InputError(f"{name}: is not valid base64") from None


def _unless_base64(content: bytes) -> bytes:
    """`base64.b64encode` returns bytes. No photo's file starts with so many letters and digits."""
    start = content[:256].decode("latin-1")
    return photo_bytes(content.decode("latin-1")) if _DATA_URI.match(start) or _BASE64.fullmatch(start) else content


def _resolve_dict(photo: Mapping[str, Any]) -> tuple[str, Path | bytes | Image.Image]:
    """Where there are bytes, `path` is only the name that the file once had."""
    content, path = photo.get("bytes"), photo.get("path")
    if content is None:
        return resolve_photo(path)  # type: ignore[arg-type]
    name = str(path or "the photo's bytes")
    return name, bytes(content) if isinstance(content, bytes | bytearray | memoryview) else photo_bytes(content, name)


def _download(url: str) -> bytes:
    try:
        with urlopen(Request(url, headers={"User-Agent": "askwell"}), timeout=_TIMEOUT_SECONDS) as response:
            content = response.read(MAX_DOWNLOAD_BYTES + 1)
    except (OSError, ValueError, HTTPException) as error:
        raise InputError(f"{url}: the photo can't be read: {error}") from None
    if len(content) > MAX_DOWNLOAD_BYTES:
        raise InputError(f"{url}: larger than the limit of {MAX_DOWNLOAD_BYTES:,} bytes")
    return content


def _array_image(array: Any) -> Image.Image:
    """Grey, RGB or RGBA levels, with the channels last or first."""
    levels = np.asarray(array.detach().cpu().float() if hasattr(array, "detach") else array)
    is_fractional = array.is_floating_point() if hasattr(array, "detach") else levels.dtype.kind in "fb"
    if levels.ndim == 3 and levels.shape[2] not in (1, 3, 4):
        levels = np.moveaxis(levels, 0, 2)
    if levels.ndim < 2 or levels.shape[2:] not in ((), (1,), (3,), (4,)) or not levels.size:
        raise InputError(f"an array of shape {tuple(np.shape(array))} is not one photo of 1, 3 or 4 channels")
    if levels.shape[0] * levels.shape[1] > MAX_IMAGE_PIXELS:
        raise InputError(f"the array: larger than the limit of {MAX_IMAGE_PIXELS:,} pixels; scale it down")
    if levels.dtype != np.uint8:
        levels = _eight_bit(levels, is_fractional)
    return Image.fromarray(levels[..., 0] if levels.shape[2:] == (1,) else levels)


def _eight_bit(levels: np.ndarray, is_fractional: bool) -> np.ndarray:
    if levels.dtype.kind in "fbiu":
        peak = float(levels.max())
        white = white_level(peak) if levels.dtype == np.uint16 else 1 if is_fractional and peak < 1.01 else 255
        if levels.min() >= -0.01 * white and peak <= 1.01 * white:  # Resampling overshoots a little.
            return (levels * np.float32(255 / white)).round().clip(0, 255).astype(np.uint8)
    raise InputError(
        "the array: a photo's levels run from 0 to 255, or from 0.0 to 1.0; give it before it is normalised"
    )
