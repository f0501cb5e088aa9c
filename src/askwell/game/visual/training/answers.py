"""Teach the Oracle how people answer what labels and boxes don't settle."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple

import torch
from pydantic import Field, PositiveInt, TypeAdapter
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from typing_extensions import TypedDict

from askwell.core.files import progress
from askwell.core.records import Answer, Scene, Turn
from askwell.data.histories import parse_history
from askwell.data.lines import read_records
from askwell.data.scenes import scenes_for
from askwell.game.english.reading import Reader, Reading
from askwell.game.scripted.layout import Layout
from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.training.described import Described, Descriptions, without_pixels
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.pretrained.game.oracle import LOOK_CUES, VisionOracleModel
from askwell.training.inputs import ScenesFile
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Location
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of

_TRIES = 40
_SLIPS, _USUAL_YES = 0.04, 0.5
_DESCRIPTION_WEIGHT = 0.4


class _Dialogue(TypedDict):
    qas: list[dict[str, Any]]


_DIALOGUE = TypeAdapter(_Dialogue)


class AnswerExample(NamedTuple):
    """A question about one object. `weight` is 0 where the look doesn't decide the answer."""

    sentence: Tensor
    cues: Tensor
    answer: Answer
    weight: float
    is_human: bool


class AnswersStage(TrainingStage):
    """Fit the Oracle's judgement of looks, on people's answers and on descriptions put as questions.

    Args:
        dialogues: JSON Lines with `qas`, and no scene. A tenth is kept for validation.
        scenes: Each dialogue is given a target from the first `most_scenes` of these that fits its answers.
        restraint: The weight of the squared weights on the wording.
    """

    kind: Literal["visual_answers"]
    dialogues: Location
    scenes: ScenesFile
    descriptions: Descriptions
    most_scenes: PositiveInt = 6000
    restraint: float = Field(default=1e-3, ge=0)

    def check(self, plan: Plan) -> None:
        plan.needs("oracle")

    def perform(self, run: Run) -> dict[str, Any]:
        grounder = TextGrounder(run.model("oracle", VisionOracleModel, None).eval(), fast_dtype())
        rng = random.Random(run.seed_for("targets"))
        dialogues = [parse_history(row["qas"]) for _, row in read_records(self.dialogues, _DIALOGUE)]
        scenes = [Scene.from_row(row) for row in islice(scenes_for(self.scenes, "training"), self.most_scenes)]
        games = list(progress(_cast(filter(None, dialogues), scenes, rng), "Casting dialogues", len(dialogues)))
        grounder.read([turn.question for turns in dialogues for turn in turns], [])
        cut, (train, valid) = len(games) // 10, self.descriptions.splits(grounder)
        sets = [
            [*_heard(part, grounder), *_described(rows, grounder, rng)]
            for part, rows in ((games[cut:], train), (games[:cut], valid))
        ]
        return fit(Answers(grounder.oracle, sets[0], sets[1], self.restraint), self, run)


class Answers(Task):
    """Cross-entropy of yes against no, and of n/a against both."""

    criterion = "loss"

    def __init__(
        self, oracle: VisionOracleModel, train: list[AnswerExample], valid: list[AnswerExample], restraint: float
    ) -> None:
        super().__init__()
        self.looks, self.sets, self.restraint = oracle.looks, (train, valid), restraint
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        losses = self._judge([self.sets[0][row] for row in rows])[0]
        return losses.mean() + self.restraint * self.looks.wording.weight.square().sum(), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        losses, right, weights, is_human = self._judge([self.sets[1][row] for row in rows])
        return outcomes_of(loss=losses, right=right, weight=weights, is_human=is_human)

    def summarise(self, outcomes: Sequence[Any]) -> dict[str, float]:
        """The accuracy is on the questions that the look decides."""
        figures = {"loss": sum(row["loss"] for row in outcomes) / len(outcomes)}
        for name, is_human in (("dialogues", True), ("descriptions", False)):
            rows = [row["right"] for row in outcomes if row["weight"] and row["is_human"] == is_human]
            figures[f"accuracy_{name}"] = sum(rows) / max(len(rows), 1)
        return figures

    def _judge(self, examples: list[AnswerExample]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        sentences, cues, answers, *numbers = zip(*examples, strict=True)
        logits, refusals = self.looks(torch.stack(sentences), torch.stack(cues)[:, None])
        said = [[answer == wanted for answer in answers] for wanted in ("yes", "n/a")]
        yes, refused, weights, is_human = refusals.new_tensor([*said, *numbers])
        losses = weights * (1 - refused) * binary_cross_entropy_with_logits(logits[:, 0], yes, reduction="none")
        losses = losses + is_human * binary_cross_entropy_with_logits(refusals, refused, reduction="none")
        return losses, (logits[:, 0] > 0) == yes, weights, is_human


class _Cast(NamedTuple):
    turns: Sequence[Turn]
    scene: Scene
    target: int
    knows_label: bool


def _cast(dialogues: Iterable[Sequence[Turn]], scenes: Sequence[Scene], rng: random.Random) -> Iterator[_Cast]:
    """Give each dialogue a target, drawn by how likely it makes the answers."""
    read, by_label = Reader().read, defaultdict(list)
    for scene, layout in zip(scenes, map(Layout, scenes), strict=True):
        for target, item in enumerate(scene.objects):
            by_label[item.label].append((scene, layout, target))
    for turns in dialogues:
        heard = [(reading, turn.answer) for turn in turns if (reading := read(turn.question)) and turn.answer != "n/a"]
        labels = set(by_label)
        for reading, answer in heard:
            if reading.labels and answer == "yes":
                labels = labels & reading.labels or labels
            elif reading.labels and reading == Reading(reading.labels):
                labels = labels - reading.labels or labels
        names = sorted(labels)
        drawn = rng.choices(names, [len(by_label[name]) ** 0.8 for name in names], k=_TRIES)
        tried = [rng.choice(by_label[name]) for name in drawn]
        scene, _, target = rng.choices(tried, [_likelihood(heard, *place[1:]) for place in tried])[0]
        yield _Cast(turns, scene, target, len(labels) <= 3)


def _likelihood(heard: Sequence[tuple[Reading, Answer]], layout: Layout, target: int) -> float:
    chance = 1.0
    for reading, answer in heard:
        truth = layout.truth(reading)
        yes = 0.4 if truth is None else truth[0, target] * (_USUAL_YES if reading.unsettled else 1)
        yes = _SLIPS + (1 - 2 * _SLIPS) * yes
        is_absent = any(named and named.isdisjoint(layout.labels) for named in (reading.labels, reading.landmark))
        chance *= (yes if answer == "yes" else 1 - yes) * (0.2 if is_absent else 1)
    return chance


def _heard(games: Sequence[_Cast], grounder: TextGrounder) -> Iterator[AnswerExample]:
    for turns, scene, target, knows_label in progress(games, "Reading dialogues"):
        view = grounder.encode(scene)
        meanings, judged = grounder.judge([turn.question for turn in turns], view)
        decides = judged.place[:, target] * (judged.open @ view.objects.names[target]) > 0.5
        cues = judged.cues[:, target].clone()
        cues[:, [LOOK_CUES.index(name) for name in ("typical", "cosine")]] *= knows_label
        cues[:, [LOOK_CUES.index(name) for name in ("share", "near", "alone")]] = 0  # The boxes aren't the real ones.
        for turn, *example, is_open in zip(turns, meanings.sentences, cues, decides.tolist(), strict=True):
            yield AnswerExample(example[0], example[1], turn.answer, float(is_open), True)


def _described(rows: Sequence[Described], grounder: TextGrounder, rng: random.Random) -> Iterator[AnswerExample]:
    """A yes for the object, and a no for one that only its look tells apart; with pixels and without."""
    questions = [f"is it {row.text}?" for row in rows]
    if rows:
        grounder.read(questions, [])
        grounder.describe(questions)
    for question, (_, scene, target) in progress(zip(questions, rows, strict=True), "Reading descriptions", len(rows)):
        for view in map(grounder.encode, (scene, without_pixels(scene))):
            meanings, judged = grounder.judge([question], view)
            count = len(scene.objects)
            decides = (judged.place * (judged.open @ view.objects.names.T))[0, :count] > 0.5
            if rivals := [n for n in decides.nonzero()[:, 0].tolist() if n != target]:
                rival = rng.choices(rivals, view.objects.measures[3, rivals].tolist())[0]
                yield AnswerExample(
                    meanings.sentences[0], judged.cues[0, rival].clone(), "no", _DESCRIPTION_WEIGHT, False
                )
            if decides[target]:
                weight = _DESCRIPTION_WEIGHT * (1 if rivals else 0.3)
                yield AnswerExample(meanings.sentences[0], judged.cues[0, target].clone(), "yes", weight, False)
