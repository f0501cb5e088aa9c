"""Tells a blank picture or a bare sky from a photo of things. Detectors see a "sheet of paper" in either."""

import numpy as np
from PIL import ImageFilter
from PIL.Image import Image, Resampling

_SIDE = 320
_BLANK, _SOFT = 0.035, 0.2
"""Grain stays under the first, and clouds under the second. Every validation photo has an edge of 0.4 or more."""
_SURE = 0.5


def least_score(photo: Image) -> float:
    """The score that a box needs in this photo: 1 if it is blank, 0.5 if it has only soft edges, and else 0."""
    edge = sharpest_edge(photo)
    return 1 if edge < _BLANK else _SURE if edge < _SOFT else 0


def sharpest_edge(photo: Image) -> float:
    """The largest step in any colour across two pixels, from 0 to 1, in a small and slightly blurred copy."""
    scale = min(_SIDE / max(photo.size), 1)
    small = photo.resize((max(round(photo.width * scale), 3), max(round(photo.height * scale), 3)), Resampling.BOX)
    pixels = np.asarray(small.convert("RGB").filter(ImageFilter.BoxBlur(1)), dtype=np.int16)
    return float(max(abs(pixels[2:] - pixels[:-2]).max(), abs(pixels[:, 2:] - pixels[:, :-2]).max())) / 255
