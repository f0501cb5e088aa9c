"""What the words for places mean, for the scripted players and for the models that learn from them."""

from math import inf

REGIONS: dict[str, tuple[str, float, float]] = {
    "left": ("x", -inf, 1 / 2),
    "right": ("x", 1 / 2, inf),
    "top": ("y", -inf, 1 / 2),
    "bottom": ("y", 1 / 2, inf),
    "left third": ("x", -inf, 1 / 3),
    "middle": ("x", 1 / 3, 2 / 3),
    "right third": ("x", 2 / 3, inf),
    "top third": ("y", -inf, 1 / 3),
    "bottom third": ("y", 2 / 3, inf),
    "far left": ("x", -inf, 1 / 4),
    "far right": ("x", 3 / 4, inf),
    "far top": ("y", -inf, 1 / 4),
    "far bottom": ("y", 3 / 4, inf),
    "back": ("nearness", -inf, 0.92),
    "front": ("nearness", 0.92, inf),
    "small": ("area", -inf, 0.02),
    "big": ("area", 0.05, inf),
}
"""A measure and the range [from, to) that it must lie in."""
