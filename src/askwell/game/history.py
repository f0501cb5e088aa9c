"""The history and the scene's `memory` that a caller passes back to the pipeline, checked."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Annotated, Any, NotRequired

from pydantic import Field, JsonValue, StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_OBJECTS, MAX_QUESTION_CHARACTERS, MAX_TURNS
from askwell.core.records import Scene
from askwell.data.fields import validate
from askwell.data.histories import as_turns
from askwell.writers.proposals import GameProposal, QuestionKind

_Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_QUESTION_CHARACTERS)]
_SomeWords = Annotated[_Words, Field(min_length=1)]
_Chances = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(max_length=MAX_OBJECTS)]


class HistoryTurn(TypedDict):
    """A move's question, and the reply to it."""

    question: _SomeWords
    answer: _Words
    kind: NotRequired[QuestionKind | None]
    choices: NotRequired[Annotated[list[_SomeWords], Field(min_length=2, max_length=4)] | None]
    points_at: NotRequired[Annotated[int, Field(ge=0)] | None]


WORDS = TypeAdapter(_Words)
_HISTORY: TypeAdapter[list[HistoryTurn]] = TypeAdapter(Annotated[list[HistoryTurn], Field(max_length=MAX_TURNS)])
_MEMORY = TypeAdapter(dict[str, JsonValue])
_YES = TypeAdapter(dict[str, _Chances])
_KEY_OF_KIND: dict[QuestionKind, str] = {"choice": "choices", "point": "points_at"}


def read_history(history: Any) -> list[HistoryTurn]:
    """The turns, each with its `kind`. Where that is left out, `choices` or `points_at` tell it."""
    turns = validate(_HISTORY, as_turns(history), "history")
    for number, turn in enumerate(turns):
        implied = [kind for kind, key in _KEY_OF_KIND.items() if turn.get(key) is not None]
        turn["kind"] = kind = turn.get("kind") or next(iter(implied), "yes_no")
        if kind in _KEY_OF_KIND and kind not in implied:
            raise InputError(f"history[{number}]: a {kind} question needs the `{_KEY_OF_KIND[kind]}` of its move")
        if extra := [_KEY_OF_KIND[each] for each in implied if each != kind]:
            raise InputError(f"history[{number}]: a {kind} question has no `{extra[0]}`")
    return turns


def memory_in(scene: Any) -> dict[str, Any]:
    """A copy of what earlier moves left in a scene dict."""
    stored = scene.get("memory") if isinstance(scene, Mapping) else None
    return {} if stored is None else deepcopy(validate(_MEMORY, stored, "scene: memory"))


def questions_of(history: Sequence[HistoryTurn], scene: Scene, memory: Mapping[str, Any]) -> list[GameProposal]:
    """The question of each turn, with the probabilities of a yes that its writer gave."""
    known, count, asked = validate(_YES, memory.get("yes", {}), "scene: memory.yes"), len(scene.objects), []
    for number, turn in enumerate(history):
        kind, choices, points_at = turn.get("kind") or "yes_no", turn.get("choices"), turn.get("points_at")
        if points_at is not None and points_at >= count:
            raise InputError(f"history[{number}].points_at: must be the index of an object, 0 to {count - 1}")
        yes = known.get(turn["question"], ())
        own = tuple(yes) if kind == "yes_no" and len(yes) == count else None  # The caller may have edited the objects.
        asked.append(GameProposal(turn["question"], 0, kind, tuple(choices) if choices else None, points_at, own))
    return asked


def remembering(memory: Mapping[str, Any], asked: GameProposal | None) -> dict[str, Any]:
    """The memory with the probabilities of a yes that came with the next question."""
    if asked is None or asked.yes is None:
        return dict(memory)
    return {**memory, "yes": memory.get("yes", {}) | {asked.question: list(map(float, asked.yes))}}
