"""Photos on their way to and from the browser. They travel as data URLs, so none is ever stored on the server."""

import base64
import io

from PIL import Image

from askwell.core.errors import InputError
from askwell.data.photo_sources import photo_bytes
from askwell.data.photos import load_photo

MAX_UPLOAD_MB = 25
PHOTO_SIDE = 1024


def to_jpeg(photo: Image.Image) -> bytes:
    """The photo at the size that the page shows, without its metadata."""
    small, buffer = photo.copy(), io.BytesIO()
    small.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
    small.info.clear()
    small.save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def data_url(jpeg: bytes) -> str:
    """What an `<img>` takes as its `src`."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def open_photo(url: str | None, name: str = "the photo") -> Image.Image:
    """The photo in a data URL from a browser, scaled down. It is never taken for a path or an address."""
    content = photo_bytes(url or "", name)
    if len(content) > MAX_UPLOAD_MB * 2**20:
        raise InputError(f"{name}: larger than the limit of {MAX_UPLOAD_MB} MB")
    photo = load_photo({"bytes": content, "path": name})
    photo.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
    return photo
