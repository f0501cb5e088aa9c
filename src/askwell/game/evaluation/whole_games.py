"""Evaluate a player on whole games."""

import random
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.text import read_lines
from askwell.game.english.nouns import words_of
from askwell.game.english.reading import Reader
from askwell.game.evaluation.cases import GameSet
from askwell.game.evaluation.measures import measure_drift, measure_games
from askwell.game.evaluation.play import Table
from askwell.game.evaluation.transcripts import Transcript
from askwell.game.loading import player_of
from askwell.game.protocols import Answerer, Asker, Guesser
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.scripted.layout import Layouts
from askwell.game.scripted.planning_asker import PlanningAsker
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.state import Strategy
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.vision.features import check_features

PLANNER = "scripted-planner"
"""The name of the baseline that has no model."""

_PLANNER_STRATEGY = Strategy(max_questions=5, confidence=0.9)
# On detections, the planner expects its boxes to be a little off, and some answers not to fit what it sees.
_DETECTION_JITTER, _DETECTION_ERROR_RATE = 0.01, 0.1


@dataclass(frozen=True)
class PlaySettings:
    """How the games are played. What is None follows the model's config.

    Attributes:
        answerer: The model's own "oracle", the "scripted" answerer, "both" in turn, or `module:name`. By default
            both, where there is an Oracle and the objects are annotated.
        error_rate: The share of yes/no answers that are flipped.
        decoder: "sampling", "greedy" or "beam". Naming one turns planning off.
        max_questions: The most questions in a game.
        num_candidates: How many questions the model plans among; 0 turns planning off.
        confidence: A game ends once one object has this probability.
        seed: Of sampling and of wrong answers.
        reference_questions: A text file of questions, one a line, in which to look up those asked.
        asker: `module:name` of an `Asker` in the model's place.
        guesser: `module:name` of a `Guesser` in the model's place.
        every_object: Have each question answered about every object, which the figure `informative` needs.
    """

    answerer: str | None = None
    error_rate: float = 0.0
    decoder: str | None = None
    max_questions: int | None = None
    num_candidates: int | None = None
    confidence: float | None = None
    seed: int = 0
    reference_questions: AnyPath | None = None
    asker: str | None = None
    guesser: str | None = None
    every_object: bool = True

    def __post_init__(self) -> None:
        if self.answerer not in (None, "oracle", "scripted", "both") and ":" not in str(self.answerer):
            raise InputError(f"answerer must be oracle, scripted, both or module:name, not {self.answerer!r}")
        if not 0 <= self.error_rate <= 0.5:
            raise InputError(f"error_rate must be from 0 to 0.5, not {self.error_rate}")
        if self.decoder and self.num_candidates:
            raise InputError("give a decoder or a number of candidates to plan among, not both")

    def changes(self) -> dict[str, Any]:
        """The fields of a `Strategy` that these settings give."""
        given = {name: getattr(self, name) for name in ("decoder", "max_questions", "num_candidates", "confidence")}
        return {name: value for name, value in given.items() if value is not None} | (
            {"num_candidates": 0} if self.decoder else {}
        )


class GameEvaluation(NamedTuple):
    """What `write_result` and `write_transcripts` take. With both answerers, the transcripts are the Oracle's."""

    protocol: dict[str, Any]
    metrics: dict[str, Any]
    transcripts: list[Transcript]


def evaluate_game(
    checkpoint: Checkpoint | None, cases: GameSet, settings: PlaySettings | None = None, system: str | None = None
) -> GameEvaluation:
    """Play `cases` with a checkpoint, or with the scripted planner if that is None.

    With both answerers, the metrics are those with the Oracle, and hold the others under "scripted".
    """
    settings = settings or PlaySettings()
    system = system or settings.asker or (checkpoint.source if checkpoint else PLANNER)
    names = _answerers(settings, has_oracle=checkpoint is not None and not cases.settings.from_pixels)
    categories = _categories(checkpoint, cases)
    scripted, rng = ScriptedAnswerer(categories), random.Random(settings.seed)
    path = settings.reference_questions
    reference = {words_of(line) for _, line in read_lines(path)} if path else None

    if (checkpoint is None or settings.asker) and (settings.decoder or settings.num_candidates is not None):
        raise InputError(f"{settings.asker or PLANNER} has no decoder and no candidates to set")
    own: Any
    if checkpoint is None:
        strategy, views = replace(_PLANNER_STRATEGY, **settings.changes()), ["objects"]
        own = _planner(categories, settings.error_rate, cases.settings.from_pixels, rng)
    else:
        own = player_of(checkpoint, **settings.changes())
        strategy, views = own.strategy, getattr(checkpoint.models[ROOT_MODEL].config, "views", ["objects"])
        check_features(checkpoint, views, cases.backbone)
    asker = plugins.make(settings.asker, Asker) if settings.asker else own
    guesser = plugins.make(settings.guesser, Guesser) if settings.guesser else own
    runs = []
    for name in names:
        answerer = {"oracle": own, "scripted": scripted}.get(name) or plugins.make(name, Answerer)
        pixels = bool(settings.asker or settings.guesser or ":" in name or getattr(own, "wants_pixels", False))
        table = Table(asker, answerer, guesser, strategy, settings.error_rate, rng, settings.every_object, pixels)
        runs.append(table.play(system, cases.cases, settings.seed))
    metrics, *again = (
        measure_games(games, strategy.max_questions) | measure_drift(games, scripted, reference) for games in runs
    )
    protocol = {
        "model": system,
        "views": [] if settings.asker else views,
        "objects": "detected" if cases.settings.from_pixels else "annotated",
        "answerer": names[0],
        **{role: name for role in ("asker", "guesser") if (name := getattr(settings, role))},
        "error_rate": settings.error_rate,
        **{name: value for name, value in asdict(strategy).items() if name != "kinds"},
        "seed": settings.seed,
        "reference_questions": path,
        "cases": {name: value for name, value in asdict(cases.settings).items() if value is not None},
        "detector": cases.detector,
        "backbone": cases.backbone,
    }
    return GameEvaluation(protocol, metrics | ({"scripted": again[0]} if again else {}), runs[0])


def _answerers(settings: PlaySettings, has_oracle: bool) -> list[str]:
    choice = settings.answerer or ("both" if has_oracle else "scripted")
    if choice in ("oracle", "both") and not has_oracle:
        raise InputError(f"only the scripted answerer, or your own, can answer {PLANNER}, or a game from pixels")
    return ["oracle", "scripted"] if choice == "both" else [choice]


def _categories(checkpoint: Checkpoint | None, cases: GameSet) -> dict[str, str]:
    """Every name that a question may hold. A stated supercategory wins over a missing one."""
    scenes = (scene for case in cases.cases for scene in (case.scene, case.seen))
    pairs = {(item.label, item.supercategory) for scene in scenes for item in scene.objects}
    if checkpoint:
        pairs.update(zip(checkpoint.processor.categories, checkpoint.processor.supercategories, strict=True))
    return dict(sorted(pairs))


def _planner(categories: dict[str, str], error_rate: float, from_pixels: bool, rng: random.Random) -> PlanningAsker:
    noise = max(error_rate, _DETECTION_ERROR_RATE * from_pixels)
    settings = SimulatorSettings(asker="planning", temperature=0, answer_noise=noise)
    return PlanningAsker(Reader(categories), categories, settings, Layouts(_DETECTION_JITTER * from_pixels, rng), rng)
