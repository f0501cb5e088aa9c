"""The HTML for the page's slots. Whatever comes from a file, a model or a visitor is escaped."""

from collections.abc import Container, Iterable, Mapping, Sequence
from html import escape
from typing import Any

SceneDict = Mapping[str, Any]
"""A scene as the pipelines take and return it."""

ANSWER_NAMES = {"yes": "Yes", "no": "No", "n/a": "Not sure"}
RULED_OUT = 0.005
LIKELY = 0.2
"""From this share of the belief, an object's tag states it."""


def message(words: str, style: str = "note") -> str:
    """One line for the visitor. The styles are "note" and "prompt"."""
    return f'<p class="message {style}">{escape(words)}</p>'


def link(action: str, words: str) -> str:
    """A button that looks like a link."""
    return f'<button type="button" class="link" data-do="{action}">{escape(words)}</button>'


def object_name(scene: SceneDict, index: int) -> str:
    """Such as "dog (3)": the number tells objects of one kind apart."""
    return f"{_label(scene['objects'][index])} ({index + 1})"


def board(
    scene: SceneDict,
    belief: Sequence[float] | None = None,
    marks: Mapping[str, int | None] | None = None,
    action: str | None = None,
    hidden: Container[int] = (),
) -> dict[str, str]:
    """The slots `boxes`, to lie on the photo, and `chips`, a list of the same objects.

    `marks` names objects, as in {"guess": 2}. A click on an object takes `action`, with its index as the value.
    """
    boxes, chips = [], []
    for index, item in enumerate(scene["objects"]):
        if index in hidden:
            continue
        share = 0.0 if belief is None else belief[index]
        names = [name for name, marked in (marks or {}).items() if marked == index]
        classes = " ".join(names or ["ruled-out"] * (belief is not None and share < RULED_OUT))
        number, label = f"<b>{index + 1}</b>", f" <span>{escape(_label(item))}</span>"
        percent = "" if belief is None else f" <i>{share:.0%}</i>"
        common = f'type="button" data-object="{index}" value="{index}" '
        common += f'data-do="{action}"' if action else 'aria-disabled="true"'
        place, area = _place(item["box"], scene)
        box = f'<button class="box {classes}" style="{place};--belief:{share:.3f}" tabindex="-1" {common}>'
        tag = f'<span class="tag" data-rank="{share:.4f}">{number}{label}{percent * (share >= LIKELY)}</span>'
        boxes.append((area, f"{box}{tag}</button>"))
        notes = "".join(f" <em>{name}</em>" for name in names)
        chip = f'<button class="chip {classes}" style="--belief:{share:.3f}" {common}>'
        chips.append(f"{chip}{number}{label}{percent}{notes}</button>")
    small_on_top = "".join(box for _, box in sorted(boxes, key=lambda entry: -entry[0]))
    return {"boxes": small_on_top, "chips": "".join(chips)}


def _label(item: Mapping[str, Any]) -> str:
    return item.get("label") or "object"


def _place(box: Mapping[str, float], scene: SceneDict) -> tuple[str, float]:
    """A box's position as CSS, and its share of the image."""
    left, top = box["xmin"] / scene["width"], box["ymin"] / scene["height"]
    width, height = box["xmax"] / scene["width"] - left, box["ymax"] / scene["height"] - top
    return f"left:{left:.2%};top:{top:.2%};width:{width:.2%};height:{height:.2%}", width * height


def dialogue(history: Sequence[Mapping[str, str]], heard: Sequence[str] = ()) -> str:
    """The questions so far, each with its answer. A typed one is shown beside how it was `heard`."""
    rows = []
    for turn, answer in zip(history, heard or [turn["answer"] for turn in history], strict=True):
        typed = "" if turn["answer"] == answer else f"<q>{escape(turn['answer'])}</q>"
        name = ANSWER_NAMES[answer]
        rows.append(f'<li><span>{escape(turn["question"])}{typed}</span><b class="{name.lower()}">{name}</b></li>')
    return f'<ol class="dialogue">{"".join(rows)}</ol>'


def questions(scored: Iterable[Mapping[str, Any]], action: str | None = None) -> str:
    """Natural questions, each with its score, and with a button that takes `action` with the question as its value."""
    rows = []
    for each in scored:
        text = escape(each["question"])
        answer = f'<button type="button" class="link" data-do="{action}" value="{text}">Answer</button>'
        rows.append(f"<li><span>{text}</span><small>{each['score']:.2f}</small>{answer if action else ''}</li>")
    return f'<ol class="dialogue">{"".join(rows)}</ol>'


def conversation(history: Iterable[Mapping[str, str]]) -> str:
    """Questions, each with the answer in the visitor's own words."""
    rows = (f"<li><span>{escape(turn['question'])}<q>{escape(turn['answer'])}</q></span></li>" for turn in history)
    return f'<ol class="dialogue">{"".join(rows)}</ol>'


def frame(box: Mapping[str, float], scene: SceneDict) -> str:
    """One box on the photo, marked as chosen."""
    return f'<div class="box target" style="{_place(box, scene)[0]};--belief:0"></div>'


def study_links(names: Mapping[str, str]) -> str:
    """A link to each study's own page, from its address and its name."""
    links = "".join(f'<a href="{escape(address)}">{escape(name)}</a>' for address, name in names.items())
    return f'<nav class="studies">{links}</nav>'
