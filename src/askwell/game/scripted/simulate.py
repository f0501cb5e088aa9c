"""Turn annotated scenes into dialogues between the scripted players."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.records import Answer, Game, Scene
from askwell.data.games import write_games
from askwell.data.scenes import categories_of, read_scenes
from askwell.game.scripted.answerer import improvise, mistake
from askwell.game.scripted.layout import Layout
from askwell.game.scripted.person_asker import PersonLikeAsker
from askwell.game.scripted.phrasebook import Phrasebook
from askwell.game.scripted.planning_asker import PlanningAsker
from askwell.game.scripted.reading import Reader
from askwell.game.scripted.settings import SimulatorSettings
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
        self._asker: PersonLikeAsker | PlanningAsker
        if settings.asker == "planning":
            self._asker = PlanningAsker(self._reader, categories, settings)
        else:
            phrasebook = Phrasebook(self._reader, categories, settings.human_questions)
            self._asker = PersonLikeAsker(self._reader, phrasebook, settings)

    def games(self, scene: Scene, count: int) -> Iterator[Game]:
        """`count` games on one scene. No object is the target twice before every other has been once."""
        rng = self._rng
        targets = allowed_targets(scene, self._held_out)
        if not targets or not count:
            return
        rng.shuffle(targets)
        layout = Layout(scene, self._settings.jitter, seed=rng.getrandbits(32))
        for number in range(count):
            target = targets[number % len(targets)]
            reply = partial(self._reply, layout, rng.randrange(layout.views), target)
            turns, guess = self._asker.play(layout, reply, rng)
            yield Game(scene, target, tuple(turns), "success" if guess == target else "failure")

    def _reply(self, layout: Layout, view: int, target: int, question: str) -> Answer:
        """Answer as a person would, who sees one view of the boxes and also what boxes don't show."""
        reading = self._reader.read(question)
        if reading is None or (truth := layout.truth(reading)) is None:
            return "n/a"
        answer: Answer = "yes" if truth[view, target] else "no"
        if answer == "yes" and reading.unsettled:
            answer = improvise(reading, layout.labels[target], self._rng)
        return mistake(answer, self._settings.answer_noise, self._rng)


def simulate_to_file(scenes: AnyPath, output: AnyPath, settings: SimulatorSettings) -> SimulationSummary:
    """Write games on the scenes that have two objects or more, in the official format, each with its settings."""
    dataset = read_scenes(scenes)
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
