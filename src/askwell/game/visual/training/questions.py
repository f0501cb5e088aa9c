"""Teach the Questioner what to ask: first by imitation, then by REINFORCE against a noisy answerer."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

import torch
from pydantic import Field, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from askwell.core.batches import Batch
from askwell.core.errors import InputError
from askwell.core.records import Answer, Scene
from askwell.core.rollout import Rollout, TokenScores
from askwell.data.scenes import categories_of, scenes_for, validation_scenes
from askwell.game.dialogue import mistake
from askwell.game.moves import Position
from askwell.game.planning import information_gain
from askwell.game.rollout import GameRollout, answer_ids
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.training.self_play import GAME_REWARDS
from askwell.game.visual.player import VisualPlayer
from askwell.game.visual.search import Outlook, Search
from askwell.game.visual.training.described import Photos
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.training.inputs import ScenesFile
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.policy_gradient import PolicyGradient, PolicyGradientStage, RewardSettings, resolve_reward
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Share
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of
from askwell.writers.forms import FORMS, KINDS

Chooser = Callable[[Search, Outlook], int]
"""Gives the index of the question to ask."""


class _GamesStage(TrainingStage):
    """Games about random targets.

    Args:
        train: Annotated scenes, of which the first `most_scenes` are played without pixels.
        valid: Scenes for the validation games, in which the Questioner chooses alone.
        photographed: Those of these scenes that are in `train` are played with pixels, `photo_share` of the time.
        error_rate: The share of yes/no answers that are flipped, beside the slips of each kind of question.
    """

    train: ScenesFile
    valid: ScenesFile | None = None
    photographed: Photos | None = None
    photo_share: Share = 0.3
    most_scenes: PositiveInt = 20_000
    games_per_scene: PositiveInt = 1
    max_questions: PositiveInt = 5
    error_rate: Share = 0.03


class ImitationStage(_GamesStage):
    """Learn to ask what divides the belief best, as if every question were equally easy to answer.

    Args:
        config: Makes a new Questioner. Without it, the one so far goes on learning.
        temperature: The teacher draws in proportion to exp(gain / best gain / temperature).
    """

    kind: Literal["visual_imitation"]
    config: ModelSettings | None = None
    temperature: float = Field(default=0.1, gt=0)

    def check(self, plan: Plan) -> None:
        plan.needs("oracle", "guesser")
        plan.model("questioner", VisionQuestionerModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        run.model("questioner", VisionQuestionerModel, self.config, forms=[form.text for form in FORMS])
        return fit(Imitation(_Table(self, run), self.temperature), self, run)


class VisualSelfPlayStage(_GamesStage, PolicyGradientStage):
    """REINFORCE on whole games. `rewards` are `success`, `goal`, `progressive`, `informativeness`, or your own."""

    kind: Literal["visual_self_play"]
    rewards: dict[str, RewardSettings] = Field(min_length=1)

    @model_validator(mode="after")
    def _knows_its_rewards(self) -> Self:
        for name, settings in self.rewards.items():
            resolve_reward(name, settings, GAME_REWARDS)
        return self

    def check(self, plan: Plan) -> None:
        plan.needs("questioner", "oracle", "guesser")

    def perform(self, run: Run) -> dict[str, Any]:
        return fit(VisualSelfPlay(_Table(self, run), self), self, run)


class _Step(NamedTuple):
    forms: Tensor
    outlook: Outlook
    choice: int
    text: str
    answer: Answer
    all_answers: list[Answer]


@dataclass
class _Game:
    scene: Scene
    target: int
    beliefs: list[Tensor]
    steps: list[_Step] = field(default_factory=list)


@dataclass
class Choices(Batch):
    """The Questioner's inputs at n turns."""

    forms: Tensor
    options: Tensor
    game: Tensor
    mask: Tensor

    @classmethod
    def of(cls, steps: Sequence[_Step]) -> Self:
        rows = [(step.forms, step.outlook.options, step.outlook.game, step.outlook.allowed) for step in steps]
        return cls(*(pad_sequence(list(column), batch_first=True) for column in zip(*rows, strict=True)))


@dataclass(kw_only=True)
class VisualRollout(GameRollout):
    """A question is one token: 1 + its place in `said`. `chosen` [n] is its place among that turn's `choices`."""

    choices: Choices
    chosen: Tensor


class _Table:
    """Deals games, and answers as a person might: from the annotations, with the n/a and the slips of `KINDS`.

    No annotation has a colour, so that is drawn from the Oracle's own probability.
    """

    def __init__(self, stage: _GamesStage, run: Run) -> None:
        self.stage, self.player = stage, VisualPlayer(run.checkpoint.to(run.accelerator.device))
        sets = list(filter(None, [scenes_for(stage.train, "training"), validation_scenes(stage.train, stage.valid)]))
        self.answerer = ScriptedAnswerer({name: group for data in sets for name, group in categories_of(data).items()})
        sizes = (stage.most_scenes, stage.validation_size)
        scenes = [map(Scene.from_row, data.take(min(size, len(data)))) for data, size in zip(sets, sizes, strict=False)]
        self.train, self.valid, *_ = [*([scene for scene in rows if len(scene.objects) > 1] for rows in scenes), []]
        seen = stage.photographed.read(self.player.grounder) if stage.photographed else []
        trained = set(sets[0]["image_id"])
        self.photographed = [scene for scene in seen if len(scene.objects) > 1 and scene.image_id in trained]

    def deal(self, rows: list[int]) -> list[Scene]:
        draws, seen = torch.rand(len(rows), 2).tolist(), self.photographed
        return [
            seen[int(which * len(seen))] if seen and chance < self.stage.photo_share else self.train[row]
            for row, (chance, which) in zip(rows, draws, strict=True)
        ]

    @torch.no_grad()
    def play(self, scenes: Sequence[Scene], choose: Chooser, each: int = 1) -> list[_Game]:
        """`each` games on every scene that allows a question."""
        rng = random.Random(int(torch.randint(1 << 31, ())))
        confidence, turns = self.player.strategy.confidence or 1, self.stage.max_questions
        games = []
        starts = [(scene, self.player.search(Position(scene))) for scene in scenes]
        for scene, start in (pair for pair in starts for _ in range(each)):
            search = start.fork()
            game = _Game(scene, rng.randrange(len(scene.objects)), [search.belief])
            while len(game.steps) < turns and game.beliefs[-1][:-1].max() < confidence:
                if not (outlook := search.outlook(turns)).allowed.any():
                    break
                choice = choose(search, outlook)
                text, kind = search.options.texts[choice], list(KINDS)[search.options.kinds[choice]]
                every = self.answerer.answer_all(scene, text)
                if kind == "colour":
                    every = ["yes" if rng.random() < yes else "no" for yes in outlook.yes[choice, :-1].tolist()]
                answer = mistake(every[game.target], KINDS[kind].slips + self.stage.error_rate, rng)
                answer = answer if rng.random() < KINDS[kind].ease else "n/a"
                game.steps.append(_Step(self.player.form_ids(search), outlook, choice, text, answer, every))
                search.hear(text, answer)
                game.beliefs.append(search.belief)
            games += [game] * bool(game.steps)
        if not games:
            raise InputError(f"{self.stage.train}: no question can tell the objects of these scenes apart")
        return games

    def chooser(self, decoder: str) -> Chooser:
        strategy = replace(self.player.strategy, decoder=decoder, num_candidates=0)
        return lambda search, outlook: self.player.choose(search, outlook, strategy)

    def validate(self, rows: list[int]) -> Sequence[Any]:
        games = self.play([self.valid[row] for row in rows], self.chooser("greedy"))
        won = torch.tensor([int(game.beliefs[-1][:-1].argmax()) == game.target for game in games])
        return outcomes_of(success=won, questions=torch.tensor([len(game.steps) for game in games]))


class Imitation(Task):
    """Cross-entropy against the teacher's whole distribution, at every turn of the teacher's own games."""

    criterion = "success"

    def __init__(self, table: _Table, temperature: float) -> None:
        super().__init__()
        self.questioner, self.table, self.temperature = table.player.questioner, table, temperature
        self.train_size, self.validation_size = len(table.train), len(table.valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        wanted = []

        def teach(search: Search, outlook: Outlook) -> int:
            gains = information_gain(outlook.belief[None], outlook.yes[None])[0].masked_fill(
                ~outlook.allowed, -torch.inf
            )
            wanted.append((gains / gains.max().clamp(min=1e-6) / self.temperature).softmax(0))
            return int(wanted[-1].multinomial(1))

        games = self.table.play(self.table.deal(rows), teach, self.table.stage.games_per_scene)
        choices = Choices.of([step for game in games for step in game.steps])
        log_probs = self.questioner(**vars(choices)).logits.log_softmax(-1).masked_fill(~choices.mask, 0)
        teacher = pad_sequence(wanted, batch_first=True)
        return (-teacher * log_probs - torch.special.entr(teacher)).sum(-1).mean(), {}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.table.validate(rows)


class _Chooser(nn.Module):
    """The Questioner as the policy-gradient step knows a policy."""

    def __init__(self, model: VisionQuestionerModel) -> None:
        super().__init__()
        self.model, self.state_size = model, model.config.hidden_size

    def score(self, rollout: Rollout) -> TokenScores:
        assert isinstance(rollout, VisualRollout)
        output, mask = self.model(**vars(rollout.choices)), rollout.token_mask
        log_probs = output.logits.log_softmax(-1).masked_fill(~rollout.choices.mask, 0)
        chosen = log_probs.take_along_dim(rollout.chosen[:, None], dim=1)[:, 0]
        entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
        return TokenScores(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), entropy, output.hidden)


class VisualSelfPlay(PolicyGradient):
    """Policy gradient on the games that the Questioner plays without the planner."""

    criterion = "success"

    def __init__(self, table: _Table, stage: VisualSelfPlayStage) -> None:
        rewards = {name: resolve_reward(name, settings, GAME_REWARDS) for name, settings in stage.rewards.items()}
        super().__init__(_Chooser(table.player.questioner), rewards, stage)
        self.table, self.train_size, self.validation_size = table, len(table.train), len(table.valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        table = self.table
        games = _rollout(
            table.play(table.deal(rows), table.chooser("sampling"), table.stage.games_per_scene), table.stage
        )
        loss, logs = self.reinforce(games)
        return loss, logs | {"success": games.won.float().mean(), "questions": games.asked.sum(1).float().mean()}

    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        return self.table.validate(rows)


def _rollout(games: Sequence[_Game], stage: _GamesStage) -> VisualRollout:
    turns, steps = stage.max_questions, [step for game in games for step in game.steps]
    answers = answer_ids([[step.answer for step in game.steps] for game in games], turns)
    width = max(len(game.scene.objects) for game in games)
    every = [[*(step.all_answers for step in game.steps), *[[]] * turns][:turns] for game in games]
    beliefs = [torch.stack([*game.beliefs, *game.beliefs[-1:] * turns][: turns + 1]).T[:-1] for game in games]
    said = [step.text for step in steps]
    return VisualRollout(
        scenes=[game.scene for game in games],
        questions=torch.zeros_like(answers).masked_scatter(answers >= 0, torch.arange(len(steps)) + 1)[..., None],
        answers=answers,
        all_answers=torch.stack([answer_ids(rows, width) for rows in every]),
        beliefs=pad_sequence(beliefs, batch_first=True).mT,
        targets=torch.tensor([game.target for game in games]),
        decode=lambda tokens: [said[token - 1] for token in tokens[:, 0].tolist()],
        choices=Choices.of(steps),
        chosen=torch.tensor([step.choice for step in steps]),
    ).to(beliefs[0].device)
