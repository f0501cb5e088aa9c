"""The page's HTML. Whatever comes from a file, a model or a visitor passes through `text`."""

import base64
import html
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from PIL import Image

SceneDict = Mapping[str, Any]
"""A scene as the pipelines take and return it."""

ANSWER_NAMES = {"yes": "Yes", "no": "No", "n/a": "Not sure"}
PHOTO_SIDE = 1024
RULED_OUT = 0.005
EMPTY_BOARD = '<div class="empty">No photo yet</div>'
_TEMPLATE_MARKS = {ord(mark): f"&#{ord(mark)};" for mark in "{}$`\\@"}


def text(value: object) -> str:
    """`value` as inert text: for HTML, and for the JavaScript and Handlebars templates that Gradio puts it in."""
    return html.escape(str(value)).translate(_TEMPLATE_MARKS)


def to_jpeg(photo: Image.Image) -> bytes:
    """The photo at the size that the page shows, without its metadata."""
    small, buffer = photo.copy(), io.BytesIO()
    small.thumbnail((PHOTO_SIDE, PHOTO_SIDE))
    small.save(buffer, "JPEG", quality=88)
    return buffer.getvalue()


def message(words: str, style: str = "note") -> str:
    """One line for the visitor. The styles are "note", "prompt" and "problem"."""
    return f'<p class="message {style}" role="{"alert" if style == "problem" else "status"}">{text(words)}</p>'


def photo(jpeg: bytes | None) -> str:
    """The photo alone. It travels inside the HTML, so the server needs to expose no folder."""
    if jpeg is None:
        return ""
    return f'<img class="photo" alt="The photo" src="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}">'


def object_name(scene: SceneDict, index: int) -> str:
    """Such as "dog (3)": the number tells objects of one kind apart."""
    return f"{scene['objects'][index]['label']} ({index + 1})"


def board(
    scene: SceneDict,
    jpeg: bytes | None,
    belief: Sequence[float] | None = None,
    marks: Mapping[str, int | None] | None = None,
    clickable: bool = False,
) -> str:
    """The photo with a box on each object, and under it a list of them. `marks` names objects, as in {"guess": 2}."""
    boxes, chips = [], []
    for index, item in enumerate(scene["objects"]):
        share = 0.0 if belief is None else belief[index]
        names = [name for name, marked in (marks or {}).items() if marked == index]
        classes = " ".join(names or ["ruled-out"] * (belief is not None and share < RULED_OUT))
        label = f"<b>{index + 1}</b> <span>{text(item['label'])}</span>"
        label += "" if belief is None else f" <i>{share:.0%}</i>"
        common = f'data-object="{index}"' + ("" if clickable else " disabled")
        place, area = _place(item["box"], scene)
        box = f'<button class="box {classes}" style="{place};--belief:{share:.3f}" tabindex="-1" {common}>'
        side = "above" if item["box"]["ymin"] > 0.07 * scene["height"] else "inside"
        side += " leftward" if item["box"]["xmin"] > 0.8 * scene["width"] else ""
        boxes.append((area, f'{box}<span class="tag {side}">{label}</span></button>'))
        notes = "".join(f" <em>{name}</em>" for name in names)
        chips.append(f'<button class="chip {classes}" style="--belief:{share:.3f}" {common}>{label}{notes}</button>')
    small_on_top = "".join(box for _, box in sorted(boxes, key=lambda entry: -entry[0]))
    return (
        f'<div class="scene" style="--ratio:{scene["width"] / scene["height"]:.4f}">{photo(jpeg)}{small_on_top}</div>'
        f'<div class="chips">{"".join(chips)}</div>'
    )


def _place(box: Mapping[str, float], scene: SceneDict) -> tuple[str, float]:
    """A box's position as CSS, and its share of the image."""
    left, top = box["xmin"] / scene["width"], box["ymin"] / scene["height"]
    width, height = box["xmax"] / scene["width"] - left, box["ymax"] / scene["height"] - top
    return f"left:{left:.2%};top:{top:.2%};width:{width:.2%};height:{height:.2%}", width * height


def dialogue(history: Iterable[Mapping[str, str]]) -> str:
    """The questions so far, each with its answer."""
    rows = (
        f'<li><span>{text(turn["question"])}</span><b class="{turn["answer"].replace("/", "")}">'
        f"{ANSWER_NAMES[turn['answer']]}</b></li>"
        for turn in history
    )
    return f'<ol class="dialogue">{"".join(rows)}</ol>'


def questions(scored: Iterable[Mapping[str, Any]]) -> str:
    """Natural questions, each with its score."""
    rows = (f"<li><span>{text(entry['question'])}</span><small>{entry['score']:.3f}</small></li>" for entry in scored)
    return f'<ol class="dialogue">{"".join(rows)}</ol>'
