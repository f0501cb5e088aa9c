"""Teach the Guesser what a hint says of each object, and when it fits none."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from typing import Any, Literal, NamedTuple

import torch
from pydantic import Field
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from askwell.core.files import progress
from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.training.described import Described, Descriptions, without_pixels
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.pretrained.game.guesser import VisionGuesserModel, hint_cues
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of


class HintExample(NamedTuple):
    """A hint about the object at `target`, or with -1, about one that was taken out of the scene."""

    sentence: Tensor
    cues: Tensor
    target: int


class HintsStage(TrainingStage):
    """Fit the Guesser on descriptions. Some scenes lose their pixels, some their labels, and some the object itself.

    Args:
        config: Makes a new Guesser. Without it, the one so far goes on learning.
        restraint: The weight of the squared weights on the wording.
    """

    kind: Literal["visual_hints"]
    descriptions: Descriptions
    config: ModelSettings | None = None
    restraint: float = Field(default=1e-3, ge=0)

    def check(self, plan: Plan) -> None:
        plan.needs("oracle")
        plan.model("guesser", VisionGuesserModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        grounder = TextGrounder(run.model("oracle", VisionOracleModel, None).eval(), fast_dtype())
        guesser = run.model("guesser", VisionGuesserModel, self.config, text_size=grounder.config.text_size)
        train, valid = self.descriptions.splits(grounder)
        grounder.read([row.text for row in train + valid], [])
        grounder.describe([row.text for row in train + valid])
        varied = list(_varied(train, guesser.config.missing, random.Random(run.seed_for("scenes"))))
        sets = [[_example(row, grounder) for row in progress(rows, "Reading hints")] for rows in (varied, valid)]
        return fit(Hints(guesser, sets[0], sets[1], self.restraint), self, run)


class Hints(Task):
    """Cross-entropy over a scene's objects and "none of them"."""

    criterion = "loss"

    def __init__(
        self, guesser: VisionGuesserModel, train: list[HintExample], valid: list[HintExample], restraint: float
    ) -> None:
        super().__init__()
        self.guesser, self.sets, self.restraint = guesser, (train, valid), restraint
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        loss = cross_entropy(*self._logits([self.sets[0][row] for row in rows]))
        return loss + self.restraint * self.guesser.of_people.weight.square().sum(), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        logits, targets = self._logits([self.sets[1][row] for row in rows])
        sureness, guesses = logits[:, 1:].softmax(-1).max(-1)
        losses = cross_entropy(logits, targets, reduction="none")
        return outcomes_of(loss=losses, accuracy=guesses + 1 == targets, sureness=sureness)

    def _logits(self, examples: list[HintExample]) -> tuple[Tensor, Tensor]:
        """[B, 1 + N], with "none" first, and the right column of each row."""
        sentences, cues, targets = zip(*examples, strict=True)
        fits, salience = self.guesser.hint_logits(pad_sequence(list(cues), batch_first=True), torch.stack(sentences))
        padding = torch.arange(fits.shape[1], device=fits.device) >= fits.new_tensor([len(c) for c in cues])[:, None]
        missing = self.guesser.config.missing
        logits = fits + salience.masked_fill(padding, -torch.inf).log_softmax(-1) + log((1 - missing) / missing)
        return torch.nn.functional.pad(logits, (1, 0)), torch.tensor(targets, device=fits.device) + 1


def _varied(rows: Sequence[Described], missing: float, rng: random.Random) -> Iterator[Described]:
    for text, scene, target in rows:
        unnamed = replace(scene, objects=tuple(replace(item, label="") for item in scene.objects))
        for share, seen in [(1, scene), (0.5, without_pixels(scene)), (0.25, unnamed)]:
            if rng.random() < share:
                yield Described(text, seen, target)
            if rng.random() < share * missing / (1 - missing) and len(seen.objects) > 1:
                yield Described(text, replace(seen, objects=seen.objects[:target] + seen.objects[target + 1 :]), -1)


def _example(row: Described, grounder: TextGrounder) -> HintExample:
    view = grounder.encode(row.scene)
    meanings, judged = grounder.judge([row.text], view, describe=True)
    people = view.objects.names[: len(view.objects)] @ view.people
    return HintExample(meanings.sentences[0], hint_cues(meanings, judged, view.objects, people)[0], row.target)
