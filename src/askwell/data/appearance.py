"""An object's appearance is a unit vector, which is stored as one signed byte for each dimension."""

import base64
from typing import Any

import numpy as np

from askwell.core.limits import MAX_APPEARANCE_SIZE

_PEAK = 127


def to_codes(vectors: np.ndarray) -> np.ndarray:
    """int8 [..., size], scaled so that each vector's largest number fills the range."""
    return np.round(vectors * (_PEAK / np.abs(vectors).max(axis=-1, keepdims=True))).astype(np.int8)


def from_codes(codes: np.ndarray) -> np.ndarray:
    """Unit vectors, float32 [..., size]. `to_codes` gives the same codes back, so a second round trip loses nothing."""
    whole = codes.astype(np.float64)
    return (whole / np.linalg.norm(whole, axis=-1, keepdims=True)).astype(np.float32)


def appearance_to_text(appearance: np.ndarray) -> str:
    """The codes in base64."""
    return base64.b64encode(to_codes(appearance).tobytes()).decode()


def appearance_from_text(text: Any) -> np.ndarray | None:
    """The inverse of `appearance_to_text`."""
    if text is None:
        return None
    problem = ValueError("should be the text that askwell wrote there, or absent")
    if not isinstance(text, str) or len(text) > MAX_APPEARANCE_SIZE * 4 / 3 + 3:
        raise problem
    try:
        codes = np.frombuffer(base64.b64decode(text, validate=True), dtype=np.int8)
    except ValueError:
        raise problem from None
    if not codes.any():
        raise problem
    return from_codes(codes)
