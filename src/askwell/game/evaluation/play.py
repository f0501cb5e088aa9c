"""Play an evaluation's games, and keep their transcripts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch

from askwell.core.batches import by_size
from askwell.core.files import progress
from askwell.core.records import ANSWERS, Scene
from askwell.game.dialogue import Dialogue, Referee, converse
from askwell.game.evaluation.cases import GameSetup
from askwell.game.evaluation.transcripts import Transcript
from askwell.game.player import Player
from askwell.game.protocols import Answerer, Asker, Guesser
from askwell.game.recurrent.games import play
from askwell.game.scripted.planning_asker import PlanningAsker
from askwell.game.state import Strategy
from askwell.models._kernels.prepared_weights import frozen_weights

BATCH_SIZE = 256


@dataclass(frozen=True)
class Table:
    """Who plays, and how. `rng` flips answers in text; `every_object` is the `Referee`'s.

    With `shows_pixels`, the scenes of games that have a photo hold its `image`.
    """

    asker: Asker
    answerer: Answerer
    guesser: Guesser
    strategy: Strategy
    error_rate: float
    rng: random.Random
    every_object: bool = True
    shows_pixels: bool = False

    def play(self, system: str, cases: Sequence[GameSetup], seed: int) -> list[Transcript]:
        """A transcript for each case. One in which the detector found nothing is lost without a question."""
        playable = [case for case in cases if case.seen.objects]
        size = BATCH_SIZE // 4 if self.strategy.num_candidates or self.shows_pixels else BATCH_SIZE
        size = 1 if isinstance(self.asker, PlanningAsker) else size  # Its chances are drawn game by game.
        with frozen_weights(), torch.random.fork_rng([]):
            torch.manual_seed(seed)
            starts = progress(range(0, len(playable), size), "Playing batches of games")
            batches = (playable[start : start + size] for start in starts)
            played = iter([game for some in batches for game in by_size(self._play, [c.seen for c in some], some)])
        return [_transcript(system, c, next(played) if c.seen.objects else Dialogue(beliefs=[[]])) for c in cases]

    def _play(self, _: Sequence[Scene], cases: Sequence[GameSetup]) -> Iterator[Dialogue]:
        cases = [case.with_pixels() for case in cases] if self.shows_pixels else cases
        scenes, targets, player = [replace(case.seen) for case in cases], [case.target for case in cases], self.asker
        referee = Referee(self.answerer, [case.scene for case in cases], targets, self.every_object)
        if not (isinstance(player, Player) and player is self.guesser and (models := player.recurrent)):
            yield from converse(player, referee, self.guesser, scenes, self.strategy, self.error_rate, self.rng)
            return
        batch = models.processor.encode_scenes(scenes).to(models.oracle.device)
        outside, ids = None if player is self.answerer else referee, batch.categories.new_tensor(targets)
        games = play(models, batch, ids, self.strategy, outside, self.error_rate).to("cpu")
        for scene, turns, beliefs, every in zip(
            scenes, games.histories, games.beliefs, games.all_answers.tolist(), strict=True
        ):
            answers = [[ANSWERS[answer] for answer in row if answer >= 0] for row in every[: len(turns)]]
            yield Dialogue(list(turns), beliefs[: len(turns) + 1, : len(scene.objects)].tolist(), answers)


def _transcript(system: str, case: GameSetup, game: Dialogue) -> Transcript:
    target_id = case.scene.objects[case.target].id
    informative = tuple(len(set(answers)) > 1 for answers in game.all_answers if answers)
    return Transcript(
        system, case.game_id, case.seen, target_id, case.correct, tuple(game.turns), game.beliefs, informative
    )
