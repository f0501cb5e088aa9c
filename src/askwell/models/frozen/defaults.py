"""The pinned image-text model that embeds what objects look like. See vision/appearances.py."""

from typing import Any

IMAGE_TEXT_MODEL: dict[str, Any] = {
    "id": "google/siglip2-base-patch16-224",
    "revision": "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
}
