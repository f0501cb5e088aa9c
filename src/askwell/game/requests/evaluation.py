"""Games that open with a request, played through the pipeline's public interface against a simulated person."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict
from askwell.game.english.reading import Reader
from askwell.game.requests.cases import RequestCase
from askwell.game.requests.person import PLAIN_WORDINGS, SimulatedPerson, Wordings
from askwell.metrics.statistics import bootstrap_interval, wilson_interval

Pipeline = Callable[..., Any]
_TURN_KEYS = ("question", "kind", "choices", "points_at")
_NO_OBJECTS = "No object was found"


@dataclass
class Outcome:
    """How one game went. `sureness` is the last belief in the guess, counting the chance that the object is missing."""

    case: RequestCase
    has_box: bool = False
    first_is_right: bool = False
    is_right: bool = False
    status: str = "not_found"
    sureness: float = 0.0
    missing: float = 1.0
    turns: list[dict[str, Any]] = field(default_factory=list)

    def transcript(self) -> dict[str, Any]:
        """The game in plain values."""
        case, target = self.case, self.case.scene.objects[self.case.target]
        about = {"image_id": case.scene.image_id, "object_id": target.id, "label": target.label}
        played = {name: value for name, value in vars(self).items() if name != "case"}
        return about | {"request": case.request, "style": case.style, "clear": case.clear} | played


def opening_moves(game: Pipeline, cases: Sequence[RequestCase], given_boxes: bool) -> list[dict[str, Any] | None]:
    """The move after each request alone, or None where no object was found. Its `scene` serves every later game."""

    def opening(case: RequestCase) -> dict[str, Any] | None:
        try:
            photo = str(case.photo)
            return game(scene_to_dict(case.scene) | {"image": photo} if given_boxes else photo, hint=case.request)
        except InputError as error:
            if _NO_OBJECTS not in str(error):
                raise
            return None

    return [opening(case) for case in progress(cases, "Reading requests")]


def first_guesses(cases: Sequence[RequestCase], openings: Sequence[Mapping[str, Any] | None]) -> dict[str, Any]:
    """How often the target has a box, and how often a clear request alone gives it, in all and by style."""
    hits = [
        case.hits(scene_from_dict(move["scene"])) if move else [] for case, move in zip(cases, openings, strict=True)
    ]
    right = [bool(move and each[move["guess"]]) for move, each in zip(openings, hits, strict=True)]
    clear = [(case.style, is_right) for case, is_right in zip(cases, right, strict=True) if case.clear]
    styles = sorted({style for style, _ in clear})
    return {
        **_share("has_box", [any(each) for each in hits]),
        **_share("any_request", right),
        **_share("clear_request", [is_right for _, is_right in clear]),
        "by_style": {name: _share("clear_request", [x for style, x in clear if style == name]) for name in styles},
    }


def play_games(
    game: Pipeline,
    cases: Sequence[RequestCase],
    openings: Sequence[Mapping[str, Any] | None],
    kinds: Sequence[str],
    wordings: Wordings = PLAIN_WORDINGS,
    seed: int = 0,
) -> list[Outcome]:
    """Play each case to its end with these `kinds` of question, on the scene of its opening move."""
    reader = Reader({item.label: item.supercategory for case in cases for item in case.scene.objects})
    options = {} if list(kinds) == ["yes_no"] else {"kinds": list(kinds)}
    outcomes = []
    for number, (case, opening) in enumerate(progress(list(zip(cases, openings, strict=True)), ", ".join(kinds))):
        person = SimulatedPerson(case, reader, wordings, random.Random(f"{seed} {number}"))
        outcomes.append(_play(game, person, opening, options) if opening else Outcome(case))
    return outcomes


def game_figures(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Shares with Wilson intervals, and the mean number of questions with a bootstrap interval."""
    found, counts = [each.status == "found" for each in outcomes], [len(each.turns) for each in outcomes]
    right = [each.is_right for each in outcomes]
    return {
        **_share("rightly_found", [claims and is_right for claims, is_right in zip(found, right, strict=True)]),
        **_share("wrongly_found", [claims and not is_right for claims, is_right in zip(found, right, strict=True)]),
        **_share("right_guess", right),
        "mean_questions": sum(counts) / len(counts),
        "mean_questions_interval": bootstrap_interval(counts),
        **_share("clear_in_one_question", [len(each.turns) <= 1 for each in outcomes if each.case.clear]),
        **_share("not_found_with_box", [each.status == "not_found" for each in outcomes if each.has_box]),
        **_share("not_found_without_box", [each.status == "not_found" for each in outcomes if not each.has_box]),
    }


def _play(game: Pipeline, person: SimulatedPerson, opening: Mapping[str, Any], options: Mapping[str, Any]) -> Outcome:
    case, scene = person.case, opening["scene"]
    move = game(scene, hint=case.request, **options) if options else opening
    turns: list[dict[str, Any]] = []
    while move["question"] is not None:
        turns.append(
            {key: move[key] for key in _TURN_KEYS if move.get(key) is not None} | {"answer": person.reply(move)}
        )
        move = game(scene, hint=case.request, history=turns, **options)
    hits, guess, missing = case.hits(scene_from_dict(scene)), move["guess"], move["missing"]
    sureness = move["belief"][guess] * (1 - missing)
    return Outcome(case, any(hits), hits[opening["guess"]], hits[guess], move["status"], sureness, missing, turns)


def _share(name: str, values: Sequence[bool]) -> dict[str, Any]:
    if not values:
        return {name: None, f"{name}_interval": None, f"{name}_count": 0}
    interval = wilson_interval(sum(values), len(values))
    return {name: sum(values) / len(values), f"{name}_interval": interval, f"{name}_count": len(values)}
