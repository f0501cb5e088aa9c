"""Turn annotated scenes into dialogues between the scripted players, or a user's own."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import cycle, islice

import numpy as np

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.limits import MAX_TURNS
from askwell.core.records import Game, Scene
from askwell.data.games import write_games
from askwell.data.scenes import categories_of, scenes_for
from askwell.data.splits import Purpose
from askwell.game.dialogue import Referee, believe, converse
from askwell.game.english.reading import Reader
from askwell.game.protocols import Answerer, Asker, Guesser
from askwell.game.scripted.answerer import PersonLikeAnswerer
from askwell.game.scripted.guesser import AgreementGuesser
from askwell.game.scripted.layout import Layouts
from askwell.game.scripted.person_asker import PersonLikeAsker
from askwell.game.scripted.phrasebook import Phrasebook
from askwell.game.scripted.planning_asker import PlanningAsker
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.state import Strategy
from askwell.game.targets import allowed_targets, read_targets


@dataclass(frozen=True)
class SimulationSummary:
    """How many games were written, the share that the asker won, and their mean number of questions."""

    games: int
    success: float
    mean_questions: float


class Simulator:
    """Plays games on scenes whose `categories` map each name to its supercategory."""

    def __init__(self, categories: Mapping[str, str], settings: SimulatorSettings) -> None:
        self._settings = settings
        self._rng = random.Random(settings.seed)
        self._reader = Reader(categories)
        self._held_out = read_targets(settings.held_out) if settings.held_out else set()
        self._layouts = layouts = Layouts(settings.jitter, self._rng)
        self._asker: Asker
        self._guesser: Guesser = AgreementGuesser(self._reader, layouts)
        if settings.asker == "planning":
            self._asker = self._guesser = PlanningAsker(self._reader, categories, settings, layouts, self._rng)
        elif settings.asker == "person":
            phrasebook = Phrasebook(self._reader, categories, settings.human_questions)
            self._asker = PersonLikeAsker(self._reader, phrasebook, settings, self._rng)
        else:
            self._asker = plugins.make(settings.asker, Asker)
        self._guesser = plugins.make(settings.guesser, Guesser) if settings.guesser else self._guesser
        self._answerer = plugins.make(settings.answerer, Answerer) if settings.answerer else None

    def games(self, scene: Scene, count: int) -> Iterator[Game]:
        """`count` games on one scene. No object is the target twice before every other has been once."""
        rng, settings = self._rng, self._settings
        targets = allowed_targets(scene, self._held_out)
        if not targets or not count:
            return
        rng.shuffle(targets)
        views, plans = self._layouts(scene).views, settings.asker == "planning"
        most = min(settings.max_questions + (settings.asker == "person"), MAX_TURNS)  # That one counts for itself.
        strategy, follower = (
            Strategy(max_questions=most, confidence=settings.confidence),
            self._guesser if plans else None,
        )
        for target in islice(cycle(targets), count):
            answerer = self._answerer or PersonLikeAnswerer(self._reader, self._layouts, rng.randrange(views), rng)
            referee = Referee(answerer, [scene], [target], every_object=False)
            (game,) = converse(self._asker, referee, follower, [scene], strategy, settings.answer_noise, rng)
            (belief,) = game.beliefs[-1:] or believe(self._guesser, [scene], [tuple(game.turns)])
            best = np.flatnonzero(np.equal(belief, max(belief)))
            guess = best[0] if plans else rng.choice(best)
            yield Game(scene, target, tuple(game.turns), "success" if guess == target else "failure")


def simulate_to_file(
    scenes: AnyPath, output: AnyPath, settings: SimulatorSettings, purpose: Purpose = "training"
) -> SimulationSummary:
    """Write games on the scenes that have two objects or more, in the official format, each with its settings."""
    dataset = scenes_for(scenes, purpose)
    sizes = dataset.data.column("objects").combine_chunks().field("label").value_lengths().to_numpy()
    dataset = dataset.select(np.flatnonzero(sizes > 1), keep_in_memory=True)
    if not len(dataset):
        raise InputError(f"{scenes}: no scene has two objects or more, so there is nothing to ask about")
    simulator = Simulator(categories_of(dataset), settings)
    total = settings.games or settings.games_per_scene * len(dataset)
    counts = np.diff(np.arange(len(dataset) + 1) * total // len(dataset))
    rows = dataset.select(np.flatnonzero(counts), keep_in_memory=True)
    games = (
        game
        for row, count in zip(rows, counts[counts > 0].tolist(), strict=True)
        for game in simulator.games(Scene.from_row(row), count)
    )
    tally: Counter[str] = Counter()
    write_games(_tallied(progress(games, "Simulating", total), tally), output, {"simulator": asdict(settings)})
    played = max(tally["games"], 1)
    return SimulationSummary(tally["games"], tally["success"] / played, tally["questions"] / played)


def _tallied(games: Iterable[Game], tally: Counter[str]) -> Iterator[Game]:
    for game in games:
        tally["games"] += 1
        tally[game.status] += 1
        tally["questions"] += len(game.turns)
        yield game
