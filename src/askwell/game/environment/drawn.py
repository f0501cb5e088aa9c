"""A few drawn scenes, so that the game runs with no data."""

import random

from PIL import Image, ImageDraw

from askwell.core.records import Box, Scene, SceneObject
from askwell.game.english.nouns import COCO_CATEGORIES

COUNT = 12
_COLUMNS, _ROWS, _CELL = 4, 3, 160
_DARK, _WHITE = "#30343c", "#ffffff"

# Each picture's shapes, with their colours and their points in tenths of its box.
_PICTURES: dict[str, list[tuple[str, str, tuple[float, ...]]]] = {
    "person": [
        ("ellipse", "#d9a066", (3.5, 0, 6.5, 3)),
        ("polygon", "#2b6cb0", (3, 3, 7, 3, 10, 6, 9, 6.5, 7, 4.6, 7, 6.5, 3, 6.5, 3, 4.6, 1, 6.5, 0, 6)),
        ("polygon", _DARK, (3, 6.5, 7, 6.5, 7.5, 10, 5.8, 10, 5, 7.5, 4.2, 10, 2.5, 10)),
    ],
    "car": [
        ("polygon", "#c53030", (0, 4, 2, 4, 3, 0, 7, 0, 8, 4, 10, 4.5, 10, 8, 0, 8)),
        ("polygon", "#bee3f8", (2.8, 4, 3.5, 1, 6.5, 1, 7.2, 4)),
        ("ellipse", _DARK, (1, 6.5, 3.3, 10)),
        ("ellipse", _DARK, (6.7, 6.5, 9, 10)),
    ],
    "cup": [
        ("ellipse", "#6b46c1", (5, 2, 10, 7.5)),
        ("ellipse", "#f4f1e8", (6.2, 3.3, 8.8, 6.2)),
        ("polygon", "#6b46c1", (0, 1, 7.5, 1, 6.7, 10, 0.8, 10)),
        ("ellipse", "#5b3a1e", (0, 0, 7.5, 2)),
    ],
    "clock": [
        ("ellipse", _DARK, (0, 0, 10, 10)),
        ("ellipse", _WHITE, (0.8, 0.8, 9.2, 9.2)),
        ("polygon", _DARK, (4.7, 1.6, 5.3, 1.6, 5.3, 4.7, 7.6, 4.7, 7.6, 5.3, 4.7, 5.3)),
    ],
    "apple": [
        ("rectangle", "#5b3a1e", (4.7, 0, 5.3, 3)),
        ("ellipse", "#2f855a", (5.2, 0.2, 8, 1.7)),
        ("ellipse", "#e53e3e", (0, 2, 6.5, 10)),
        ("ellipse", "#e53e3e", (3.5, 2, 10, 10)),
    ],
    "umbrella": [
        ("polygon", _DARK, (4.7, 3, 5.3, 3, 5.3, 10, 3, 10, 3, 8.6, 3.6, 8.6, 3.6, 9.4, 4.7, 9.4)),
        ("polygon", "#dd6b20", (0, 4.5, 0.8, 2.3, 2.6, 0.7, 5, 0, 7.4, 0.7, 9.2, 2.3, 10, 4.5)),
    ],
    "tv": [
        ("rectangle", _DARK, (0, 0, 10, 8)),
        ("rectangle", "#63b3ed", (0.6, 0.8, 9.4, 7.2)),
        ("polygon", _DARK, (4.3, 8, 5.7, 8, 7.5, 10, 2.5, 10)),
    ],
}
_SHAPES = {"person": (0.6, 1.0), "car": (1.0, 0.6), "tv": (1.0, 0.8)}


def drawn_scene(index: int) -> Scene:
    """Five to eight things of three kinds, each in its own cell of a grid."""
    rng = random.Random(index)
    image = Image.new("RGB", (_COLUMNS * _CELL, _ROWS * _CELL), "#f4f1e8")
    draw, kinds, objects = ImageDraw.Draw(image), rng.sample(sorted(_PICTURES), 3), []
    for number, cell in enumerate(rng.sample(range(_COLUMNS * _ROWS), rng.randint(5, 8)), 1):
        label, side = rng.choice(kinds), rng.randint(60, _CELL - 30)
        width, height = (round(side * share) for share in _SHAPES.get(label, (1, 1)))
        x = cell % _COLUMNS * _CELL + rng.randint(10, _CELL - 10 - width)
        y = cell // _COLUMNS * _CELL + rng.randint(10, _CELL - 10 - height)
        for shape, colour, tenths in _PICTURES[label]:
            points = [(x + u * width / 10, y + v * height / 10) for u, v in zip(tenths[::2], tenths[1::2], strict=True)]
            getattr(draw, shape)(points, fill=colour)
        objects.append(SceneObject(label, Box(x, y, width, height), str(number), COCO_CATEGORIES[label]))
    return Scene(*image.size, tuple(objects), f"drawn-{index + 1}", image=image)
