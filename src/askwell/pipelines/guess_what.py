"""The `guess-what` pipeline: one turn of the game at a time."""

from collections.abc import Mapping
from numbers import Integral
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_QUESTION_CHARACTERS, MAX_TURNS
from askwell.core.records import Answer, Scene, Turn
from askwell.data.fields import validate
from askwell.data.histories import as_turns
from askwell.data.replies import read_reply
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.moves import Move, Position
from askwell.game.players import Players
from askwell.game.recurrent_moves import recurrent_moves
from askwell.game.text_player import TextPlayer, player_of
from askwell.game.visual.player import VisualPlayer
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.options import GameOptions

_Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_QUESTION_CHARACTERS)]


class _Turn(TypedDict):
    question: Annotated[_Words, Field(min_length=1)]
    answer: _Words


_WORDS = TypeAdapter(_Words)
_HISTORY: TypeAdapter[list[_Turn]] = TypeAdapter(Annotated[list[_Turn], Field(max_length=MAX_TURNS)])
_OF_A_GAME = ("history", "hint", "labels")


class GuessWhatPipeline(AskwellPipeline):
    """Asks yes/no questions to find the object that someone has in mind. It keeps no state, and draws no lots.

    Call it with a photo or a scene dict, or with a list of `{"scene": ..., "history": ..., "hint": ...}`. `history`
    holds the questions so far, with their answers in any words. `hint` is a description of the object, and `labels`
    are the names of what may be in the photo. `max_questions`, `confidence` and `num_candidates` default to the
    checkpoint's.

    It returns the next `question` (None when it is done), its `status`, a `belief` for each object, the index of its
    `guess`, the chance that the object is `missing`, how each answer was `heard`, and the `scene` to pass next time.
    """

    task_name = "guess-what"
    call_options = GameOptions
    root_models = (QuestionerModel, VisionQuestionerModel)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.player = player_of(self.checkpoint, **self._forward_params)  # Refuses a bad default now.

    @property
    def players(self) -> Players:
        """The three models of a recurrent checkpoint."""
        return Players.of(self.checkpoint)

    def __call__(self, inputs: Any, history: Any = None, **options: Any) -> Any:  # type: ignore[override]
        """Make the next move in one game, or in each of a list."""
        return super().__call__(inputs, history=history, **options)

    def answer(self, scene: Any, question: str, target: int) -> Answer:
        """The Oracle's answer to `question` about the object at the index `target`."""
        if not (question := validate(_WORDS, question, "question")):
            raise InputError("question: is empty")
        seen = self._scene_of(scene, features=False)
        if not isinstance(target, Integral) or isinstance(target, bool) or not 0 <= target < len(seen.objects):
            raise InputError(f"target must be the index of an object, 0 to {len(seen.objects) - 1}, not {target!r}")
        player = self.player if isinstance(self.player, VisualPlayer) else TextPlayer(self.checkpoint)
        return player.answer([seen], [question], [int(target)])[0]

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        strategy = self._known(options)
        return {name: strategy.pop(name) for name in _OF_A_GAME if name in strategy}, strategy, {}

    def preprocess(self, given: Any, **game: Any) -> Position:  # type: ignore[override]
        """Read the answers and the hint, and then the scene."""
        own = [name for name in _OF_A_GAME if isinstance(given, Mapping) and name in given]
        if isinstance(given, Mapping) and "scene" in given:
            if twice := [name for name in own if given[name] is not None and name in game]:
                raise InputError(f"a {twice[0].rstrip('s')} was given twice: in the game's dict, and as `{twice[0]}=`")
            given, game = given["scene"], {name: given[name] for name in own if given[name] is not None} | game
        elif wrong := [name for name in own if name != "labels"]:
            raise InputError(f'a scene has no {wrong[0]}: pass `{wrong[0]}=`, or {{"scene": ..., "{wrong[0]}": ...}}')
        turns, hint = (
            validate(_HISTORY, as_turns(game.get("history")), "history"),
            validate(_WORDS, game.get("hint", ""), "hint"),
        )
        replies = [read_reply(turn["answer"]) for turn in turns]
        history = tuple(Turn(turn["question"], reply.answer) for turn, reply in zip(turns, replies, strict=True))
        scene = self._scene_of(given, labels=game.get("labels"), hint=hint or None)
        return Position(scene, history, hint, tuple(reply.hint for reply in replies))

    def _forward(self, positions: list[Position], **changes: Any) -> list[tuple[Position, Move]]:  # type: ignore[override]
        if isinstance(player := self.player, VisualPlayer):
            strategy = player.strategy_with(**changes)
            moves = [player.move(player.search(position), strategy) for position in positions]
        else:
            moves = recurrent_moves(TextPlayer(self.checkpoint, **changes), positions)
        return list(zip(positions, moves, strict=True))

    def postprocess(self, played: tuple[Position, Move]) -> dict[str, Any]:  # type: ignore[override]
        """The scene goes back without its pixels, but with what was seen in them, so no vision model runs twice."""
        position, move = played
        features = {} if position.scene.features is None else {"features": position.scene.features.tolist()}
        turns = zip(position.history, position.asides, strict=True)
        return {
            "question": move.question,
            "status": move.status,
            "belief": move.belief,
            "guess": move.belief.index(max(move.belief)),
            "missing": move.missing,
            "heard": [{"answer": turn.answer, "hint": aside or None} for turn, aside in turns],
            "scene": scene_to_dict(position.scene) | features,
        }

    def _scene_of(self, given: Any, **options: Any) -> Scene:
        scene = self.reader.read(given, **options)
        if scene.objects:
            return scene
        if isinstance(given, Mapping) and "objects" in given:
            raise InputError("The scene has no objects, so there is nothing to guess.")
        raise InputError("No object was found in the photo, so there is nothing to guess. Try another photo.")
