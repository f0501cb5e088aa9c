"""Draw numbered boxes on a photo, so that a model which writes text can refer to them."""

from itertools import cycle

from PIL import Image, ImageDraw, ImageFont

from askwell.core.records import Scene

_COLOURS = ("#d7191c", "#0050d0", "#00803c", "#9400d3", "#b35900", "#007c89", "#c2007a", "#333333")
_Corners = tuple[float, float, float, float]


def with_numbered_boxes(scene: Scene, side: int = 768) -> Image.Image:
    """The scene's photo, `side` pixels long, with its objects numbered from 1. Without pixels, they stand on grey."""
    scale = side / max(scene.width, scene.height)
    size = (max(round(scene.width * scale), 1), max(round(scene.height * scale), 1))
    image = Image.new("RGB", size, "#dddddd") if scene.image is None else scene.image.convert("RGB").resize(size)
    draw, height = ImageDraw.Draw(image), max(side // 34, 12)
    font = ImageFont.load_default(height - 3)
    boxes = [(x * scale, y * scale, (x + w) * scale, (y + h) * scale) for x, y, w, h in (o.box for o in scene.objects)]
    for box, colour in zip(boxes, cycle(_COLOURS)):
        draw.rectangle(box, outline=colour, width=2)
    tags: list[_Corners] = []
    for number, (box, colour) in enumerate(zip(boxes, cycle(_COLOURS)), 1):
        tags.append(tag := _free_place(box, (font.getlength(str(number)) + 6, height), size, tags))
        draw.rectangle(tag, fill=colour)
        draw.text(((tag[0] + tag[2]) / 2, (tag[1] + tag[3]) / 2), str(number), "white", font, anchor="mm")
    return image


def _free_place(box: _Corners, tag: tuple[float, float], image: tuple[int, int], taken: list[_Corners]) -> _Corners:
    """A place at a corner of `box` that hides no other number. Outside comes first, so that small things stay seen."""
    (left, top, right, bottom), (width, height) = box, tag
    places = []
    for y in (top - height, top, bottom, bottom - height):
        for x in (left, right - width):
            x, y = min(max(x, 0), image[0] - width), min(max(y, 0), image[1] - height)
            places.append((x, y, x + width, y + height))
    return min(places, key=lambda a: sum(a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for b in taken))
