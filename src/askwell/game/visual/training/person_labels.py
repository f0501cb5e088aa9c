"""Teach a small model which labels name a person."""

import random
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Literal

import torch
import yaml
from pydantic import Field
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from askwell.game.visual.grounder import TextGrounder
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.person_labels import PERSON_LABELS, PersonLabelModel
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Share
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of
from askwell.vision.labels import everyday_nouns

Example = tuple[str, bool]
"""A label, and whether it names a person."""


class PersonLabelsStage(TrainingStage):
    """Fit the model on the written names of people, against written names of things and the finder's nouns.

    Args:
        held_out: The share of the names that validate. They are set aside before modifiers are added.
        restraint: The weight of the squared weights.
    """

    kind: Literal["person_labels"]
    held_out: Share = 0.1
    restraint: float = Field(default=1e-3, ge=0)

    def check(self, plan: Plan) -> None:
        plan.needs("oracle")
        plan.checkpoint().add(PERSON_LABELS)

    def perform(self, run: Run) -> dict[str, Any]:
        grounder = TextGrounder(run.model("oracle", VisionOracleModel, None).eval())
        model = run.model(PERSON_LABELS, PersonLabelModel, ModelSettings(), text_size=grounder.config.text_size)
        sets = [
            (grounder.embed_labels([label for label, _ in examples]), [is_person for _, is_person in examples])
            for examples in written_examples(self.held_out, random.Random(run.seed_for("names")))
            if examples
        ]
        return fit(PersonLabels(model, sets, self.restraint), self, run)


class PersonLabels(Task):
    """Cross-entropy. `sets` hold the embeddings and the truths for training, and then for validation."""

    criterion = "accuracy"

    def __init__(self, model: PersonLabelModel, sets: Sequence[tuple[Tensor, list[bool]]], restraint: float) -> None:
        super().__init__()
        self.model, self.restraint = model, restraint
        self.sets = [(embeddings, embeddings.new_tensor(truths)) for embeddings, truths in sets]
        self.train_size, self.validation_size = len(sets[0][1]), sum(len(truths) for _, truths in sets[1:])

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        embeddings, truths = (each[rows] for each in self.sets[0])
        loss = binary_cross_entropy_with_logits(self.model(embeddings).logits, truths)
        return loss + self.restraint * self.model.linear.weight.square().sum(), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        embeddings, truths = (each[rows] for each in self.sets[1])
        is_right = (self.model(embeddings).logits > 0) == truths
        return outcomes_of(accuracy=is_right, missed_person=torch.logical_and(~is_right, truths))


def written_examples(held_out: float, rng: random.Random) -> tuple[list[Example], list[Example]]:
    """Those for training and those for validation."""
    written = yaml.safe_load(files(__package__).joinpath("person_labels.yaml").read_bytes())
    words = {name: text.split(", ") for name, text in written.items()}
    names = dict.fromkeys([*everyday_nouns(), *words["things"]], False) | dict.fromkeys(words["people"], True)
    shuffled = rng.sample(list(names.items()), len(names))

    def varied(examples: list[Example]) -> list[Example]:
        modified = [(f"{rng.choice(words['modifiers'])} {name}", truth) for name, truth in examples[::2]]
        described = [(f"{rng.choice(words['descriptions'])} {name}", True) for name, truth in examples if truth]
        return [*examples, *modified, *described[::2]]

    cut = round(held_out * len(shuffled))
    return varied(shuffled[cut:]), varied(shuffled[:cut])
