"""Scenes and beliefs as lines of text, for the games in the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

_ROWS, _COLUMNS = ("top", "middle", "bottom"), ("left", "centre", "right")
_LIKELIEST_SHOWN = 3


def name_of(scene: Mapping[str, Any], index: int) -> str:
    """An object's label with its number, which counts from 1."""
    return f"{scene['objects'][index].get('label', 'object')} #{index + 1}"


def place_of(scene: Mapping[str, Any], index: int) -> str:
    """In which ninth of the image an object's centre lies, and its box."""
    box = scene["objects"][index]["box"]
    column = _COLUMNS[int(1.5 * (box["xmin"] + box["xmax"]) / scene["width"])]
    row = _ROWS[int(1.5 * (box["ymin"] + box["ymax"]) / scene["height"])]
    return f"{row} {column} (x {box['xmin']:.0f}-{box['xmax']:.0f}, y {box['ymin']:.0f}-{box['ymax']:.0f})"


def object_list(scene: Mapping[str, Any], least_score: float = 0) -> str:
    """One line for each object, or for those that a detector gave `least_score`, and a count of the others."""
    names = {n: name_of(scene, n) for n, item in enumerate(scene["objects"]) if item.get("score", 1) >= least_score}
    width, others = max(map(len, names.values()), default=0), len(scene["objects"]) - len(names)
    lines = [f"  {name:<{width}}  {place_of(scene, index)}" for index, name in names.items()]
    return "\n".join(lines + [f"  {others} less likely"] * bool(others))


def belief_line(scene: Mapping[str, Any], belief: Sequence[float]) -> str:
    """The likeliest objects with their probabilities."""
    likeliest = sorted(range(len(belief)), key=lambda index: -belief[index])[:_LIKELIEST_SHOWN]
    return "   belief: " + ", ".join(f"{name_of(scene, index)} {belief[index]:.0%}" for index in likeliest)
