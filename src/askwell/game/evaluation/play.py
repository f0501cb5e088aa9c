"""Play an evaluation's games, with a checkpoint or with the scripted planner, and keep their transcripts."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor

from askwell.core.files import progress
from askwell.core.records import ANSWERS, Answer, Turn
from askwell.game.evaluation.cases import Case
from askwell.game.evaluation.transcripts import Transcript
from askwell.game.players import Players, Strategy
from askwell.game.scripted.answerer import ScriptedAnswerer, mistake
from askwell.game.scripted.layout import Layout
from askwell.game.scripted.planning_asker import PlanningAsker
from askwell.game.scripted.reading import Reader
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.self_play import GameRollout, play
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor

BATCH_SIZE = 256


@dataclass
class _Truth:
    """The scripted answerer for one game, which notes whether each question told any objects apart."""

    answerer: ScriptedAnswerer
    case: Case

    def __post_init__(self) -> None:
        self.layout = Layout(self.case.scene)
        self.informative: list[bool] = []

    def answer(self, question: str) -> Answer:
        answers = self.answerer.answer_all(self.layout, question)
        self.informative.append(len(set(answers)) > 1)
        return answers[self.case.target]


def play_checkpoint(
    checkpoint: Checkpoint,
    system: str,
    cases: Sequence[Case],
    strategy: Strategy,
    answerer: ScriptedAnswerer | None,
    error_rate: float,
    seed: int,
) -> list[Transcript]:
    """Play with the checkpoint's models. Its own Oracle answers unless there is an `answerer`."""
    players, processor = Players.of(checkpoint), checkpoint.processor
    device = players.questioner.device
    playable = [case for case in cases if case.seen.objects]
    size = BATCH_SIZE // 4 if strategy.num_candidates else BATCH_SIZE
    played: list[Transcript] = []
    with frozen_weights(), torch.random.fork_rng([] if device.type == "cpu" else [device], device_type=device.type):
        torch.manual_seed(seed)
        for start in progress(range(0, len(playable), size), "Playing batches of games"):
            batch = playable[start : start + size]
            truths = [_Truth(answerer, case) for case in batch] if answerer else []
            scenes = processor.encode_scenes([case.seen for case in batch]).to(device)
            targets = torch.tensor([case.target for case in batch], device=device)
            reply = partial(_answer_batch, processor, truths) if answerer else None
            games = play(players, scenes, targets, strategy, reply, error_rate).to("cpu")
            informative = [truth.informative for truth in truths] or games.informative.tolist()
            played += _transcribe(system, batch, games, informative, processor)
    in_order = iter(played)
    return [next(in_order) if case.seen.objects else _forfeit(system, case) for case in cases]


def play_planner(
    system: str,
    cases: Sequence[Case],
    categories: Mapping[str, str],
    settings: SimulatorSettings,
    error_rate: float,
) -> list[Transcript]:
    """Play with the scripted planner, against the scripted answerer."""
    planner, answerer = PlanningAsker(Reader(categories), categories, settings), ScriptedAnswerer(categories)
    rng = random.Random(settings.seed)

    def play_one(case: Case) -> Transcript:
        truth, count = _Truth(answerer, case), len(case.seen.objects)
        layout = Layout(case.seen, settings.jitter, rng.getrandbits(32))
        rounds = list(planner.rounds(layout, lambda question: mistake(truth.answer(question), error_rate, rng), rng))
        beliefs = [[1 / count] * count, *(belief.tolist() for _, belief in rounds)]
        return _transcript(system, case, [turn for turn, _ in rounds], beliefs, truth.informative)

    return [play_one(case) if case.seen.objects else _forfeit(system, case) for case in progress(cases, "Playing")]


def _answer_batch(processor: AskwellProcessor, truths: Sequence[_Truth], rows: Tensor, questions: Tensor) -> Tensor:
    asked = zip(rows.tolist(), processor.decode_questions(questions), strict=True)
    return rows.new_tensor([ANSWERS.index(truths[row].answer(question)) for row, question in asked])


def _transcribe(
    system: str, cases: Sequence[Case], games: GameRollout, informative: list[list[bool]], processor: AskwellProcessor
) -> Iterator[Transcript]:
    asked = games.asked
    answers = (ANSWERS[answer] for answer in games.answers[asked].tolist())
    turns = map(Turn, processor.decode_questions(games.questions[asked]), answers)
    for case, length, beliefs, flags in zip(cases, asked.sum(1).tolist(), games.beliefs, informative, strict=True):
        kept = beliefs[: length + 1, : len(case.seen.objects)].tolist()
        yield _transcript(system, case, [next(turns) for _ in range(length)], kept, flags[:length])


def _forfeit(system: str, case: Case) -> Transcript:
    """A game in which the detector found nothing."""
    return _transcript(system, case, [], [[]], [])


def _transcript(
    system: str, case: Case, turns: list[Turn], beliefs: list[list[float]], informative: list[bool]
) -> Transcript:
    target_id = case.scene.objects[case.target].id
    return Transcript(
        system, case.game_id, case.seen, target_id, case.correct, tuple(turns), beliefs, tuple(informative)
    )
