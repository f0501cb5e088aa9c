"""A drawn street, so that the page has something to show before any upload."""

from typing import Any

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 960, 640
_INK, _GLASS, _SKIN = "#263238", "#e1f5fe", "#e0ac7e"

# A figure is a list of shapes: the `ImageDraw` method, its coordinates in hundredths of the box, and its colour.
# None stands for the colour of the object.
_Shape = tuple[str, tuple[int, ...], str | None]
_FIGURES: dict[str, list[_Shape]] = {
    "car": [
        ("polygon", (16, 42, 30, 0, 68, 0, 86, 42), None),
        ("polygon", (25, 40, 34, 10, 48, 10, 48, 40), _GLASS),
        ("polygon", (52, 40, 52, 10, 65, 10, 77, 40), _GLASS),
        ("rectangle", (0, 40, 100, 80), None),
        ("rectangle", (94, 47, 100, 58), "#fff59d"),
        ("ellipse", (13, 58, 31, 100), _INK),
        ("ellipse", (69, 58, 87, 100), _INK),
    ],
    "person": [
        ("rectangle", (24, 58, 46, 100), "#37474f"),
        ("rectangle", (54, 58, 76, 100), "#37474f"),
        ("polygon", (22, 21, 78, 21, 100, 55, 86, 57, 78, 40, 78, 60, 22, 60, 22, 40, 14, 57, 0, 55), None),
        ("ellipse", (25, 0, 75, 21), _SKIN),
    ],
    "dog": [
        ("polygon", (0, 12, 7, 10, 22, 42, 14, 48), None),
        ("ellipse", (12, 32, 78, 72), None),
        ("rectangle", (18, 55, 27, 100), None),
        ("rectangle", (62, 55, 71, 100), None),
        ("ellipse", (62, 0, 90, 44), None),
        ("rectangle", (82, 17, 100, 35), None),
        ("ellipse", (62, 4, 72, 36), "#4e342e"),
        ("ellipse", (79, 11, 83, 17), _INK),
    ],
    "kite": [
        ("polygon", (60, 0, 100, 18, 88, 52, 30, 58), None),
        ("line", (30, 58, 26, 76, 10, 82, 0, 100), _INK),
    ],
    "bench": [
        ("rectangle", (9, 0, 14, 100), _INK),
        ("rectangle", (86, 0, 91, 100), _INK),
        *(("rectangle", (0, top, 100, top + 16), None) for top in (4, 27, 54)),
    ],
}
_BACKDROP: list[_Shape] = [
    ("ellipse", (8, 9, 24, 17), "white"),
    ("ellipse", (13, 5, 22, 15), "white"),
    ("ellipse", (-20, 38, 60, 90), "#a5d6a7"),
    ("ellipse", (35, 42, 130, 90), "#93cc95"),
    ("rectangle", (0, 55, 100, 74), "#81c784"),
    ("rectangle", (0, 74, 100, 100), "#90a4ae"),
    *(("rectangle", (left, 87, left + 8, 88), "white") for left in range(2, 100, 16)),
]
_OBJECTS = [
    ("person", (110, 250, 185, 440), "#e53935"),
    ("dog", (220, 365, 330, 445), "#a1887f"),
    ("bench", (410, 335, 570, 425), "#bf8040"),
    ("person", (650, 265, 718, 435), "#fdd835"),
    ("dog", (790, 360, 905, 445), "#fafafa"),
    ("kite", (500, 50, 610, 190), "#ab47bc"),
    ("car", (90, 500, 360, 612), "#1e88e5"),
    ("car", (590, 490, 850, 600), "#fb8c00"),
]


def example_scene() -> dict[str, Any]:
    """The drawing's objects, as a scene dict."""
    corners = ("xmin", "ymin", "xmax", "ymax")
    objects = [{"label": label, "box": dict(zip(corners, box, strict=True))} for label, box, _ in _OBJECTS]
    return {"width": WIDTH, "height": HEIGHT, "objects": objects}


def example_photo() -> Image.Image:
    """The drawing."""
    canvas = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), "#bbdefb")  # drawn large and halved, for smooth edges
    _draw(canvas, _BACKDROP, (0, 0, WIDTH, HEIGHT), "white")
    for label, box, colour in _OBJECTS:
        _draw(canvas, _FIGURES[label], box, colour)
    return canvas.reduce(2)


def _draw(canvas: Image.Image, shapes: list[_Shape], box: tuple[int, ...], colour: str) -> None:
    pen = ImageDraw.Draw(canvas)
    for method, hundredths, fill in shapes:
        points = [2 * (box[i % 2] + (box[i % 2 + 2] - box[i % 2]) * at / 100) for i, at in enumerate(hundredths)]
        getattr(pen, method)(points, fill=fill or colour, width=4)
