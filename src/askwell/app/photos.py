"""Photos on their way to the browser. They travel as data URLs, so none is ever stored on the server."""

import base64
import io
from typing import Any

from PIL import Image

MAX_UPLOAD_BYTES = 25 * 2**20
PHOTO_SIDE = 1024


def to_jpeg(photo: Image.Image) -> bytes:
    """The photo at the size that the page shows, without its metadata."""
    small, buffer = photo.copy(), io.BytesIO()
    small.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
    small.info.clear()
    small.save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def for_browser(photo: Image.Image) -> dict[str, Any]:
    """The `url` that an `<img>` takes, and the `width` and `height` at which it holds the photo."""
    jpeg = to_jpeg(photo)
    width, height = Image.open(io.BytesIO(jpeg)).size
    return {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}", "width": width, "height": height}
