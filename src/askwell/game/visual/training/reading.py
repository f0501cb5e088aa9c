"""The first stage of `game-vision`: teach the Oracle's reader what questions and descriptions ask."""

from collections import Counter
from collections.abc import Sequence
from math import nan
from typing import Any, Literal

import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from askwell.data.text import read_lines
from askwell.game.english.nouns import COCO_CATEGORIES
from askwell.game.visual.training import knowledge
from askwell.game.visual.training.examples import Mention, ReadingExample, Teacher, nouns_in
from askwell.game.visual.words import WordEncoder
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.checkpoint import Checkpoint
from askwell.models.frozen.text_encoder import TEXT_ENCODER
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.reader import CHOICES, FLAGS, MATCHES, SLOTS, Meanings
from askwell.models.processor import AskwellProcessor
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Location, ModelSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of

_OTHER_LABELS = 14
_TYPICAL = (0.88, 0.6, 0.15)
"""The targets for a category of which a question is mostly, often and seldom true. Other questions get one half."""
_OWN_REPEATS = 10


class ReadingStage(TrainingStage):
    """Begin a checkpoint with an Oracle that has learned to read. It needs no scene and no photo.

    Args:
        questions: People's yes/no questions, one a line.
        descriptions: People's descriptions of single objects, one a line.
        most_questions: With `most_descriptions`: how many different texts are used, the commonest first.
        renamed: How many texts are added in which another noun takes a category's place.
        typical_repeats: How much oftener those questions come whose answer goes with the category, as "is it round?".
        config: Makes a new Oracle. Without it, the one so far goes on learning.
    """

    kind: Literal["visual_reading"]
    questions: Location
    descriptions: Location
    text_encoder: dict[str, Any] = Field(default_factory=TEXT_ENCODER.copy)
    config: ModelSettings | None = None
    most_questions: NonNegativeInt = 20_000
    most_descriptions: NonNegativeInt = 10_000
    renamed: NonNegativeInt = 6_000
    typical_repeats: PositiveInt = 1

    def check(self, plan: Plan) -> None:
        plan.roles = plan.roles or set()
        plan.model("oracle", VisionOracleModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        dtype = fast_dtype()
        encoder = WordEncoder(**self.text_encoder, device=run.accelerator.device, dtype=dtype)
        run.held = run.held or Checkpoint(AskwellProcessor.build((), {}))
        derived = {"text_encoder": encoder.description, "text_size": encoder.model.config.hidden_size}
        oracle = run.model("oracle", VisionOracleModel, self.config, **derived)
        return fit(ReadingTask(self, oracle, encoder, run.seed_for("lessons")), self, run)


class ReadingTask(Task):
    """A batch of texts is read against one pool of labels: those that it speaks of, their look-alikes, and others."""

    criterion = "right"

    def __init__(self, stage: ReadingStage, oracle: VisionOracleModel, encoder: WordEncoder, seed: int) -> None:
        super().__init__()
        self.reader, self.encoder = oracle.reader, encoder
        asked, described = (
            Counter(line.lower().strip() for _, line in read_lines(path) if line.strip())
            for path in (stage.questions, stage.descriptions)
        )
        self.teacher = teacher = Teacher(nouns_in(asked), seed)
        people = [teacher.question(text) for text, _ in asked.most_common(stage.most_questions)]
        people += [teacher.description(text) for text, _ in described.most_common(stage.most_descriptions)]
        examples = list(filter(None, people))
        teacher.rng.shuffle(examples)
        rare = [example for example in examples if asked[example.text] + described[example.text] <= 1]
        valid = rare[: min(stage.validation_size, len(rare) // 20)]
        held_out = {example.text for example in valid}
        examples = [example for example in examples if example.text not in held_out]
        own = list(teacher.own_questions(stage.renamed // 2))
        self.examples = [*valid, *examples, *own, *teacher.renamed(examples, stage.renamed)]
        repeats = [round((asked[example.text] or 1) ** 0.5) for example in self.examples]
        for row, example in enumerate(own, start=len(valid) + len(examples)):
            repeats[row] = 1 if any(m and m.name for m in (example.subject, example.landmark)) else _OWN_REPEATS
        for row, example in enumerate(self.examples):
            repeats[row] *= 1 if example.typical is None else stage.typical_repeats
        self.typical_weight = stage.typical_repeats**0.5
        self.rows = [row for row in range(len(valid), len(self.examples)) for _ in range(repeats[row])]
        self.train_size, self.validation_size = len(self.rows), len(valid)
        self.texts = encoder.encode([example.text for example in self.examples], oracle.config.max_tokens)
        self.labels = encoder.batch(encoder.encode(teacher.labels, 6))

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        rows = sorted((self.rows[row] for row in rows), key=lambda row: len(self.texts[row][0]))
        cut = 3 * len(rows) // 4  # The few long texts go apart, or padding would double the work.
        parts = [(self._losses(part), len(part) / len(rows)) for part in (rows[:cut], rows[cut:]) if part]
        losses = {name: torch.stack([part[name] * share for part, share in parts]).sum() for name in parts[0][0]}
        return torch.stack(list(losses.values())).sum(), {f"loss/{name}": loss for name, loss in losses.items()}

    def _losses(self, rows: list[int]) -> dict[str, Tensor]:
        meanings, slots, matches = self._read(rows)
        flags = torch.cat([meanings.slots[:, SLOTS[name]] for name in FLAGS], dim=1)
        losses = {"flags": binary_cross_entropy_with_logits(flags, slots[:, : flags.shape[1]]) * flags.shape[1]}
        losses["choices"] = torch.stack(
            [cross_entropy(meanings.slots[:, SLOTS[name]], slots[:, SLOTS[name]]) for name in CHOICES]
        ).sum()
        errors = binary_cross_entropy_with_logits(meanings.matches[..., :-1], matches.nan_to_num(), reduction="none")
        errors = errors - torch.special.entr(matches) - torch.special.entr(1 - matches)
        weights = errors.new_tensor([20, 4, 8, 16 * self.typical_weight])
        return losses | dict(zip(MATCHES, weights * errors.nan_to_num().mean((0, 1)), strict=True))

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        meanings, slots, matches = self._read(rows)
        found = torch.cat([meanings.slot(name) for name in SLOTS], dim=1)
        right = {name: ((found - slots)[:, place].abs() < 0.5).all(-1) for name, place in SLOTS.items()}
        right["fits"] = ~((meanings.match("fits") - matches[..., 0]).abs() > 0.5).any(-1)
        return outcomes_of(right=torch.stack(list(right.values())).all(0), **right)

    def _read(self, rows: list[int]) -> tuple[Meanings, Tensor, Tensor]:
        """What the reader makes of some examples, then the right slots [B, S] and matches [B, L, 4]."""
        examples, teacher = [self.examples[row] for row in rows], self.teacher
        pool = [teacher.labels[row] for row in torch.randint(len(teacher.labels), (_OTHER_LABELS,)).tolist()]
        pool += [teacher.labels[row] for row in torch.randint(len(COCO_CATEGORIES), (_OTHER_LABELS,)).tolist()]
        for example, draw in zip(examples, torch.rand(len(rows)).tolist(), strict=True):
            for mention in filter(None, (example.subject, example.landmark)):
                pool += [mention.name] if mention.name else sorted(mention.labels)[:1]
                if (related := list(teacher.truths(mention))) and (mention.name or draw * 7 % 1 < 0.4):
                    pool.append(related[int(draw * len(related))])
        pool = list(dict.fromkeys(pool))
        device = self.labels.mask.device
        labels = self.labels[torch.tensor([teacher.index[label] for label in pool], device=device)]
        meanings = self.reader(self.encoder.batch([self.texts[row] for row in rows]), labels)
        slots = torch.tensor([slots_of(example) for example in examples], device=device)
        return meanings, slots, torch.tensor([self._matches(example, pool) for example in examples], device=device).mT

    def _matches(self, example: ReadingExample, pool: list[str]) -> list[Sequence[float]]:
        fits, must = self._truths(example, example.subject, pool) if example.subject else [[nan] * len(pool)] * 2
        is_open = example.needs is not None and not (example.subject and not example.subject.exact)
        settles = [0.0 if is_open and fit == 1 else value for fit, value in zip(fits, must, strict=True)]
        landmark = self._truths(example, example.landmark, pool)[0] if example.landmark else [0.0] * len(pool)
        if example.typical is None:
            return [fits, settles, landmark, [0.5] * len(pool)]
        mostly, often = (names.split(", ") for names in knowledge.TYPICAL[example.typical][1:])
        grades = [0 if label in mostly else 1 if label in often else 2 for label in pool]
        typical = [
            _TYPICAL[grade] if label in COCO_CATEGORIES else nan for label, grade in zip(pool, grades, strict=True)
        ]
        return [fits, settles, [nan] * len(pool), typical]

    def _truths(self, example: ReadingExample, mention: Mention, pool: list[str]) -> list[Sequence[float]]:
        truths, is_sure = self.teacher.truths(mention), self.teacher.is_sure_of
        pairs = [truths.get(label) or (0.0 if is_sure(example, mention, label) else nan, nan) for label in pool]
        return list(zip(*pairs, strict=True))


def slots_of(example: ReadingExample) -> list[float]:
    """The right value of every slot, laid out as `SLOTS`."""
    reading = example.reading
    held: dict[str, Any] = {
        "regions": reading.regions,
        "colours": example.colours,
        "named": [example.subject is not None],
        "side": [reading.rank and reading.rank.side],
        "position": [min(reading.rank.position, 7) if reading.rank else 0],
        "peers": [reading.peers],
        "relation": [reading.relation],
        "needs": [example.needs],
    }
    return [float(value in held[name]) for name, values in (FLAGS | CHOICES).items() for value in values]
