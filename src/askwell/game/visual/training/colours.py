"""Teach the Oracle to see colours: the image-text model's own idea of each, corrected by what people have said."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.training.described import Described, Descriptions
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.reader import COLOURS
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of

_PROMPTS = ("{}", "a {} object", "a person wearing {}", "a {} shirt", "a {} car", "a {} cup", "a {} chair", "a {} bag")
_PARTS = re.compile(r",? with .*")


class ColoursStage(TrainingStage):
    """Fit one linear detector for each colour, on the objects whose descriptions name one.

    Args:
        image_text_model: The `id` and `revision` of the SigLIP model that gives objects their appearance.
        restraint: The weight of the squared distance from the model's own idea of a colour.
    """

    kind: Literal["visual_colours"]
    descriptions: Descriptions
    image_text_model: dict[str, Any] = Field(default_factory=IMAGE_TEXT_MODEL.copy)
    restraint: float = Field(default=1e-3, ge=0)

    def check(self, plan: Plan) -> None:
        plan.needs("oracle")

    def perform(self, run: Run) -> dict[str, Any]:
        oracle = run.model("oracle", VisionOracleModel, None)
        oracle.config.image_text_model = self.image_text_model
        task = Colours(self, TextGrounder(oracle, fast_dtype()))
        summary = fit(task, self, run)
        oracle.looks.colours.load_state_dict({"weight": task.weight(), "bias": task.change.bias})
        return summary


class Colours(Task):
    """weight = scale * (the prompts' embeddings, less their mean) + change."""

    criterion = "loss"

    def __init__(self, stage: ColoursStage, grounder: TextGrounder) -> None:
        super().__init__()
        train, valid = stage.descriptions.splits(grounder)
        looks, self.restraint = grounder.oracle.looks, stage.restraint
        every = np.stack([item.appearance for row in train for item in row.scene.objects])  # type: ignore[misc]
        looks.centre.copy_(torch.from_numpy(every.mean(0)))
        self.sets = [_coloured(rows, grounder) for rows in (train, valid)]
        self.train_size, self.validation_size = (len(colours) for _, colours in self.sets)
        prompts = grounder.describe([prompt.format(colour) for colour in COLOURS for prompt in _PROMPTS])
        prompts = prompts.view(len(COLOURS), len(_PROMPTS), -1).mean(1)
        self.prompts = nn.functional.normalize(prompts - prompts.mean(0), dim=-1)
        self.scale, self.change = nn.Linear(1, 1, bias=False), nn.Linear(prompts.shape[1], len(COLOURS))
        for weight, value in [(self.scale.weight, 2), (self.change.weight, 0), (self.change.bias, -2.5)]:
            nn.init.constant_(weight, value)

    def weight(self) -> Tensor:
        """[colours, E]."""
        return 10 * self.scale.weight * self.prompts + self.change.weight

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        appearance, colours = (values[rows] for values in self.sets[0])
        loss = binary_cross_entropy_with_logits(appearance @ self.weight().T + self.change.bias, colours) * len(COLOURS)
        return loss + self.restraint * self.change.weight.square().sum(), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        appearance, colours = (values[rows] for values in self.sets[1])
        logits = appearance @ self.weight().T + self.change.bias
        losses = binary_cross_entropy_with_logits(logits, colours, reduction="none").sum(-1)
        return outcomes_of(loss=losses, named=colours.take_along_dim(logits.argmax(-1, keepdim=True), dim=1)[:, 0])


def _coloured(rows: Sequence[Described], grounder: TextGrounder) -> tuple[Tensor, Tensor]:
    """The centred appearance [n, E] of each object that was given a colour, and all the colours it was given [n, C]."""
    looks = grounder.oracle.looks
    found: dict[tuple[str, int], tuple[Tensor, Tensor]] = {}
    said = grounder.read([_PARTS.sub("", row.text) for row in rows], []).slot("colours").round() if rows else ()
    for row, colours in zip(rows, said, strict=True):
        if colours.any():
            key, appearance = (row.scene.image_id, row.target), torch.tensor(row.scene.objects[row.target].appearance)
            found[key] = (
                looks.centred(appearance.to(colours.device))[0],
                colours.maximum(found.get(key, [0, colours])[1]),
            )
    if not found:
        return looks.centre[:0], looks.centre.new_zeros(0, len(COLOURS))
    appearances, given = zip(*found.values(), strict=True)
    return torch.stack(appearances), torch.stack(given)
