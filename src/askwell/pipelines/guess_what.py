"""The `guess-what` pipeline: one turn of the game at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from pydantic import TypeAdapter

from askwell.core.errors import InputError
from askwell.core.records import Answer, Scene, Turn
from askwell.data.fields import Question, validate
from askwell.data.scene_dicts import parse_history, scene_to_dict
from askwell.game.players import Players
from askwell.game.text_player import TextPlayer
from askwell.pipelines.base import AskwellPipeline

_QUESTION = TypeAdapter(Question)


@dataclass(frozen=True)
class Position:
    """A game so far."""

    scene: Scene
    history: tuple[Turn, ...]


@dataclass(frozen=True)
class Move:
    """What the player makes of a position. There is no question once the game is over."""

    scene: Scene
    question: str | None
    belief: list[float]


class GuessWhatPipeline(AskwellPipeline):
    """Asks yes/no questions to find the object that someone has in mind. It keeps no state, and draws no lots.

    Call it with a photo or a scene dict and the `history` so far, or with a list of `{"scene": ..., "history": ...}`.
    It returns the next `question` (None when it is done), a `belief` for each object, the index of its `guess`, and
    the `scene` to pass next time. `max_questions`, `confidence` and `num_candidates` default to the checkpoint's.
    """

    task_name = "guess-what"

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.players = Players.of(self.checkpoint)
        self.players.strategy(**self._forward_params)  # Refuse a bad default now.

    def __call__(self, inputs: Any, history: Any = None, **options: Any) -> Any:  # type: ignore[override]
        """Make the next move in one game, or in each of a list."""
        return super().__call__(inputs, history=history, **options)

    def answer(self, scene: Any, question: str, target: int) -> Answer:
        """The Oracle's answer to `question` about the object at the index `target`."""
        question = validate(_QUESTION, question, "question")
        if not question.strip():
            raise InputError("question: is empty")
        seen = self._scene_of(scene, features=False)
        if not isinstance(target, Integral) or isinstance(target, bool) or not 0 <= target < len(seen.objects):
            raise InputError(f"target must be the index of an object, 0 to {len(seen.objects) - 1}, not {target!r}")
        return TextPlayer(self.checkpoint).answer([seen], [question], [int(target)])[0]

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        strategy = self._known(options, "history", "max_questions", "confidence", "num_candidates")
        return {"history": strategy.pop("history")} if "history" in strategy else {}, strategy, {}

    def preprocess(self, given: Any, history: Any = None) -> Position:  # type: ignore[override]
        """Check the history, and read the scene."""
        if isinstance(given, Mapping) and "scene" in given:
            if history is not None and given.get("history") is not None:
                raise InputError("a history was given twice: in the game's dict, and as `history=`")
            given, history = given["scene"], given.get("history") if history is None else history
        elif isinstance(given, Mapping) and "history" in given:
            raise InputError('a scene has no history: pass `history=`, or {"scene": ..., "history": ...}')
        turns = parse_history(history)
        return Position(self._scene_of(given), turns)

    def _forward(self, positions: list[Position], **changes: Any) -> list[Move]:  # type: ignore[override]
        player, moves = TextPlayer(self.checkpoint, **changes), []
        scenes, histories = [position.scene for position in positions], [position.history for position in positions]
        for scene, history, (question, belief) in zip(scenes, histories, player.move(scenes, histories), strict=True):
            over = len(belief) == 1 or player.strategy.ends(
                len(history), max(belief)
            )  # A lone object needs no question.
            total = sum(belief)
            moves.append(Move(scene, None if over else question, [chance / total for chance in belief]))
        return moves

    def postprocess(self, move: Move) -> dict[str, Any]:  # type: ignore[override]
        """The scene goes back without its pixels, but with any features, so that no vision model runs twice."""
        features = {} if move.scene.features is None else {"features": move.scene.features.tolist()}
        guess = move.belief.index(max(move.belief))
        scene = scene_to_dict(move.scene) | features
        return {"question": move.question, "belief": move.belief, "guess": guess, "scene": scene}

    def _scene_of(self, given: Any, features: bool = True) -> Scene:
        scene = self.reader.read(given, features=features)
        if scene.objects:
            return scene
        if isinstance(given, Mapping) and "objects" in given:
            raise InputError("The scene has no objects, so there is nothing to guess.")
        raise InputError("No object was found in the photo, so there is nothing to guess. Try another photo.")
