"""The stage that trains a `TextClassifierModel` on labelled texts, and calibrates it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Literal

import torch
from pydantic import Field, PositiveInt, TypeAdapter
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import PreTrainedConfig

from askwell.core.errors import InputError
from askwell.data.lines import read_records
from askwell.models.building import build_config
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.text_classifier import Span, TextClassifierModel, frozen_bert
from askwell.models.processor import AskwellProcessor
from askwell.training.inputs import ReadBy
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Location, ModelSettings, OptimizerSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task

_TEMPERATURES = torch.logspace(-1, 3, 81, base=2)


@dataclass(frozen=True)
class LabelledText:
    """One line of a file of examples.

    Args:
        question: What the text answers.
        group: Names the original of which this is a variation, so that the two are never split. By default, the text.
        spans: For the reply reader, the characters that describe the object. With None, no tag is trained.
    """

    text: str
    label: str
    question: str = ""
    group: str | None = None
    spans: tuple[Span, ...] | None = None


_EXAMPLE = TypeAdapter(LabelledText)


def read_labelled_texts(path: Path) -> list[LabelledText]:
    """The examples in a JSON Lines file."""
    return [example for _, example in read_records(path, _EXAMPLE)]


LabelledTextsFile = Annotated[Location, ReadBy(read_labelled_texts)]


class TextClassifierStage(TrainingStage):
    """Train a text classifier. A subclass may bring its own `examples`, and `vary` each one as it is drawn.

    Args:
        role: The model's subfolder in the checkpoint.
        config: The new model's config, with its `labels`.
        goes_on: Train the checkpoint's model further, and make no new one.
        max_tokens: A new length for the windows of a model that goes on.
        train: Files of `LabelledText` lines.
        held_out: The share of the groups that chooses the best weights and the temperature, and isn't trained on.
        validation_copies: How many variations of each held-out example are scored.
    """

    kind: Literal["text_classifier"]
    role: str = Field(pattern=r"^\w[\w.-]*$")
    config: ModelSettings = ModelSettings()
    goes_on: bool = False
    max_tokens: int | None = Field(default=None, ge=2, le=448)
    train: list[LabelledTextsFile] = Field(default_factory=list)
    held_out: float = Field(default=0.1, gt=0, lt=1)
    validation_copies: PositiveInt = 1
    batch_size: PositiveInt = 32
    optimizer: OptimizerSettings = OptimizerSettings(learning_rate=2e-3, clip=1, warmup=0.06, decay=0.7)
    classifier_class: ClassVar[Any] = TextClassifierModel

    def examples(self) -> list[LabelledText]:
        """All examples, before they are split."""
        return [example for path in self.train for example in read_labelled_texts(path)]

    def vary(self, example: LabelledText, random: Random) -> LabelledText:
        """The example as the model meets it this time."""
        return example

    def model_settings(self) -> dict[str, Any]:
        """The fields of the model's config, apart from those that follow from the encoder."""
        return self.config.read()

    def sizes(self, wanted: Any, encoder: PreTrainedConfig) -> dict[str, Any]:
        """The fields of the `wanted` config that follow from the encoder."""
        layers = min(wanted.adapted_layers, encoder.num_hidden_layers)
        return {
            "feature_size": encoder.hidden_size,
            "intermediate_size": encoder.intermediate_size,
            "adapted_layers": layers,
        }

    def inputs(self, model: Any, examples: Sequence[LabelledText]) -> dict[str, Tensor]:
        """The model's arguments, but for the labels. Training reads a text's first window."""
        return model.inputs([model.windows(example.question, example.text)[0] for example in examples])

    def split(self) -> tuple[list[LabelledText], list[LabelledText]]:
        """The training and the held-out examples."""
        train: list[LabelledText] = []
        valid: list[LabelledText] = []
        for example in self.examples():
            (valid if is_held_out(example.group, example.text, self.held_out) else train).append(example)
        return train, valid

    def check(self, plan: Plan) -> None:
        plan.roles = plan.roles or set()
        settings = None if self.goes_on else ModelSettings(changes=self.model_settings())
        plan.model(self.role, self.classifier_class, settings)
        self.optimizer.check_parts(["classifier"])

    def perform(self, run: Run) -> dict[str, Any]:
        run.held = run.held or Checkpoint(AskwellProcessor.build([], {}))
        model = run.model(self.role, self.classifier_class, None) if self.goes_on else self._new_model(run)
        if self.max_tokens:
            model.config.max_tokens = self.max_tokens
        train, valid = self.split()
        if unknown := sorted({example.label for example in (*train, *valid)} - set(labels := model.config.labels)):
            raise InputError(f"stage {run.stage}: the label {unknown[0]!r} is not one of {', '.join(labels)}")
        if not valid:
            raise InputError(f"stage {run.stage}: no example is held out; give more examples, or raise held_out")
        random = Random(run.seed_for("validation"))
        valid = [self.vary(example, random) for _ in range(self.validation_copies) for example in valid]
        summary = fit(_Classifying(model, train, valid, self), self, run)
        model.config.temperature = summary["validation"]["temperature"]
        return summary | {"examples": len(train)}

    def _new_model(self, run: Run) -> Any:
        wanted = build_config(self.classifier_class, self.model_settings())
        encoder = frozen_bert(wanted.encoder, wanted.encoder_revision, run.accelerator.device, run.precision)
        derived = self.sizes(wanted, encoder.model.config) | {"encoder_revision": encoder.revision}
        return run.model(self.role, self.classifier_class, ModelSettings(changes=self.model_settings()), **derived)


def is_held_out(group: str | None, text: str, share: float) -> bool:
    """An example's side depends on its group's name alone, or else on its text, so all stages agree on it."""
    return Random(group or " ".join(text.casefold().split())).random() < share


def best_temperature(logits: Tensor, labels: Tensor) -> float:
    """The T between 0.5 and 8 that minimises the cross-entropy of softmax(logits / T)."""
    return float(min(_TEMPERATURES, key=lambda temperature: float(cross_entropy(logits / temperature, labels))))


class _Classifying(Task):
    criterion = "loss"

    def __init__(
        self,
        classifier: Any,
        train: list[LabelledText],
        valid: list[LabelledText],
        stage: TextClassifierStage,
    ) -> None:
        super().__init__()
        self.classifier, self._train, self._valid, self._stage = classifier, train, valid, stage
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        random = Random(int(torch.randint(2**31, ())))
        inputs = self._inputs([self._stage.vary(self._train[row], random) for row in rows])
        output = self.classifier(**inputs, return_dict=True)
        return output.loss, {"accuracy": (output.logits.argmax(-1) == inputs["labels"]).float().mean()}

    @torch.no_grad()
    def evaluate(self, rows: list[int]) -> list[tuple[list[float], int]]:
        inputs = self._inputs([self._valid[row] for row in rows])
        logits = self.classifier(**inputs, return_dict=True).logits
        return list(zip(logits.tolist(), inputs["labels"].tolist(), strict=True))

    def summarise(self, outcomes: Sequence[tuple[list[float], int]]) -> dict[str, float]:
        """The loss is that of the calibrated probabilities."""
        logits, labels = (torch.tensor(column) for column in zip(*outcomes, strict=True))
        temperature = best_temperature(logits, labels)
        return {
            "loss": float(cross_entropy(logits / temperature, labels)),
            "accuracy": float((logits.argmax(-1) == labels).float().mean()),
            "temperature": temperature,
        }

    def _inputs(self, examples: list[LabelledText]) -> dict[str, Tensor]:
        model = self.classifier
        labels = torch.tensor([model.config.labels.index(example.label) for example in examples], device=model.device)
        return self._stage.inputs(model, examples) | {"labels": labels}
