"""One game on its photo, with the belief at each turn."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from askwell.core.records import Box, Scene
from askwell.game.evaluation.transcripts import Transcript

BELIEF, TARGET, GUESS = "#0d9488", "#7c3aed", "#f59e0b"
RULED_OUT = 0.005
_ANSWERS = {"yes": "Yes", "no": "No", "n/a": "N/A"}
_PANEL_INCHES = 3.6


def game_figure(game: Transcript) -> Figure:
    """A panel for the start and one for each turn. Without pixels in the scene, boxes carry their labels."""
    turns = (f"{number}. {turn.question}  {_ANSWERS[turn.answer]}" for number, turn in enumerate(game.turns, 1))
    titles = ["Before any question", *turns]
    columns = 2 if len(titles) == 4 else min(len(titles), 3)
    rows = math.ceil(len(titles) / columns)
    height = _PANEL_INCHES * min(game.scene.height / game.scene.width, 1.5)
    figure = Figure(figsize=(max(_PANEL_INCHES * columns, 6), (height + 0.35) * rows + 0.4))
    for position, (title, belief) in enumerate(zip(titles, game.beliefs, strict=True), 1):
        axes = figure.add_subplot(rows, columns, position)
        axes.set_title("\n".join(textwrap.wrap(title, 42, max_lines=3)), loc="left", fontsize=11)
        _draw_belief(axes, game.scene, belief)
        if game.target is not None:
            _outline(axes, game.scene.objects[game.target].box, edgecolor=TARGET, linestyle=(0, (2, 1)), zorder=2.5)
    if game.guess is not None:
        _outline(axes, game.scene.objects[game.guess].box, edgecolor=GUESS)
    key = [
        Patch(color=BELIEF, alpha=0.5, label="belief"),
        Patch(fill=False, edgecolor=TARGET, linestyle="--", linewidth=2, label=f"target: {_label(game, game.target)}"),
        Patch(fill=False, edgecolor=GUESS, linewidth=2, label=f"guess: {_label(game, game.guess)}"),
    ]
    figure.legend(handles=key, loc="outside lower center", ncols=3)
    return figure


def _label(game: Transcript, index: int | None) -> str:
    return "not detected" if index is None else game.scene.objects[index].label[:30]


def _draw_belief(axes: Axes, scene: Scene, belief: Sequence[float]) -> None:
    if scene.image is not None:
        axes.imshow(scene.image, extent=(0, scene.width, scene.height, 0))
    axes.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal", xticks=[], yticks=[], facecolor="#cbd5e1")
    axes.spines[:].set_visible(False)
    tag = {"facecolor": "#0f172a", "alpha": 0.8, "linewidth": 0, "pad": 1.2}
    for item, share in zip(scene.objects, belief, strict=True):
        edge = ("white", 1.0 if share >= RULED_OUT else 0.4)
        fill = (BELIEF, 0.4 * min(max(share, 0), 1))
        axes.add_patch(Rectangle(item.box[:2], item.box.width, item.box.height, edgecolor=edge, facecolor=fill))
        if share >= RULED_OUT:
            words = f"{share:.0%}" if scene.image is not None else f"{item.label[:30]} {share:.0%}"
            side = "bottom" if item.box.y > 0.07 * scene.height else "top"
            axes.text(*item.box[:2], words, color="white", fontsize=8, va=side, bbox=tag, clip_on=True)


def _outline(axes: Axes, box: Box, **style: Any) -> None:
    axes.add_patch(Rectangle(box[:2], box.width, box.height, fill=False, linewidth=2.2, **style))
