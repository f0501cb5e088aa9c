"""The `guess-what` pipeline: one turn of the game at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from askwell.core.errors import InputError
from askwell.core.records import Answer, Scene
from askwell.data.fields import validate
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.history import WORDS, memory_in, questions_of, read_history, remembering
from askwell.game.loading import player_of
from askwell.game.replies import Reading, ReplyReader
from askwell.game.state import AnsweredQuestion, GameState, Move
from askwell.pipelines.base import AskwellPipeline
from askwell.pipelines.options import GameOptions
from askwell.vision.focus import Prompt
from askwell.writers.chat.options import NEEDS_CHAT, is_english, parse_language
from askwell.writers.proposals import GameProposal

_OF_A_GAME = ("history", "hint", "labels", "language")


@dataclass(frozen=True)
class ReadGame:
    """A game so far, and how each of its replies was read."""

    state: GameState
    readings: Sequence[Reading]


class GuessWhatPipeline(AskwellPipeline):
    """Asks questions to find the object that someone has in mind. It is stateless and deterministic.

    Call it with a photo or a scene dict, or with a list of `{"scene": ..., "history": ..., "hint": ...}`. `history`
    holds the questions so far, with their answers in any words. `hint` is a request or a description of the object,
    and `labels` are the names of what may be in the photo. `kinds` are the kinds of question that the caller can show.
    `max_questions`, `confidence` and `num_candidates` default to the checkpoint's.

    It returns the next `question` (None when it is done) with its `kind`, `choices` and `points_at`, its `status`, a
    `belief` for each object, the index of its `guess`, the chance that the object is `missing`, how each answer was
    `heard`, and the `scene` to pass next time.

    Args:
        writer: A `ChatModel`, a function from chat messages to text, or a `Writer`. It proposes the candidates in place
            of the checkpoint's Questioner. A chat model also reads the request and the replies, and asks in their
            language, or in the `language` of the call.
    """

    task_name = "guess-what"
    call_options = GameOptions

    def __init__(self, *args: Any, writer: Any = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.player = player_of(self.checkpoint, writer, **self._forward_params)  # Refuses a bad default now.
        self.reply_reader = ReplyReader.of(self.checkpoint)
        self._language_of(self._preprocess_params)

    def __call__(self, inputs: Any, history: Any = None, **options: Any) -> Any:  # type: ignore[override]
        """Make the next move in one game, or in each of a list."""
        return super().__call__(inputs, history=history, **options)

    def answer(self, scene: Any, question: str, target: int) -> Answer:
        """The Oracle's answer to `question` about the object at the index `target`."""
        if not (question := validate(WORDS, question, "question")):
            raise InputError("question: is empty")
        with self.hub_access():
            seen = self._scene_of(scene, features=False)
            if not isinstance(target, Integral) or isinstance(target, bool) or not 0 <= target < len(seen.objects):
                raise InputError(f"target must be the index of an object, 0 to {len(seen.objects) - 1}, not {target!r}")
            return self.player.answer([seen], [question], [int(target)])[0]

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        strategy = self._known(options)
        return {name: strategy.pop(name) for name in _OF_A_GAME if name in strategy}, strategy, {}

    def preprocess(self, given: Any, **game: Any) -> ReadGame:  # type: ignore[override]
        """Check the history and the hint, then read the scene, and then the replies."""
        own = [name for name in _OF_A_GAME if isinstance(given, Mapping) and name in given]
        if isinstance(given, Mapping) and "scene" in given:
            if twice := [name for name in own if given[name] is not None and name in game]:
                raise InputError(f"a {twice[0].rstrip('s')} was given twice: in the game's dict, and as `{twice[0]}=`")
            given, game = given["scene"], {name: given[name] for name in own if given[name] is not None} | game
        elif wrong := [name for name in own if name != "labels"]:
            raise InputError(f'a scene has no {wrong[0]}: pass `{wrong[0]}=`, or {{"scene": ..., "{wrong[0]}": ...}}')
        history, hint = read_history(game.get("history")), validate(WORDS, game.get("hint", ""), "hint")
        memory, language, prompt = memory_in(given), self._language_of(game), self._finder_prompt(given, hint)
        scene = self._scene_of(given, labels=game.get("labels"), hint=prompt, pixels=self.player.wants_pixels)
        asked, replies = questions_of(history, scene, memory), [turn["answer"] for turn in history]
        readings = self._read_replies(asked, replies)
        turns = (
            AnsweredQuestion(question, reply, reading.chances, reading.description, reading.choice)
            for question, reply, reading in zip(asked, replies, readings, strict=True)
        )
        return ReadGame(GameState(scene, hint=hint, language=language, memory=memory).then(*turns), readings)

    def _forward(self, games: list[ReadGame], **changes: Any) -> list[tuple[ReadGame, Move]]:  # type: ignore[override]
        player = self.player.with_strategy(**changes)
        if player.chat:
            games = [ReadGame(*player.chat.read(replace(game.state, strategy=player.strategy))) for game in games]
        return list(zip(games, player.moves([game.state for game in games]), strict=True))

    def postprocess(self, played: tuple[ReadGame, Move]) -> dict[str, Any]:  # type: ignore[override]
        """The scene goes back without its pixels, but with what was seen in them, so no vision model runs twice."""
        game, move = played
        state, asked, scene = game.state, move.asked, scene_to_dict(game.state.scene)
        scene.pop("image", None)
        if state.scene.features is not None:
            scene["features"] = state.scene.features.tolist()
        if memory := remembering(state.memory, asked):
            scene["memory"] = memory
        return {
            "question": asked and asked.question,
            "kind": asked and asked.kind,
            "choices": list(asked.choices) if asked and asked.choices else None,
            "points_at": asked and asked.points_at,
            "status": move.status,
            "belief": move.belief.objects,
            "guess": move.guess,
            "missing": move.belief.missing,
            "heard": [reading.heard for reading in game.readings],
            "scene": scene,
        }

    def _language_of(self, options: Mapping[str, Any]) -> str | None:
        language = parse_language(options["language"]) if "language" in options else None
        if language and not (self.player.chat or is_english(language)):
            raise InputError(NEEDS_CHAT.format(language=language))
        return language

    def _finder_prompt(self, given: Any, hint: str) -> str | Prompt | None:
        if not self.player.chat:
            return self.player.guesser.finder_prompt(hint)
        has_boxes = isinstance(given, Mapping) and "objects" in given
        return None if has_boxes or not (hint and self.reader.finder) else self.player.chat.thing_meant(hint) or None

    def _read_replies(self, asked: Sequence[GameProposal], replies: Sequence[str]) -> list[Reading]:
        if self.player.chat:  # It reads them in the call that brings its questions.
            return [Reading()] * len(replies)
        pairs = zip(asked, replies, strict=True)
        return [self.reply_reader.read(each.question, reply, each.kind, each.choices) for each, reply in pairs]

    def _scene_of(self, given: Any, **options: Any) -> Scene:
        scene = self.reader.read(given, **options)
        if scene.objects:
            return scene
        if isinstance(given, Mapping) and "objects" in given:
            raise InputError("The scene has no objects, so there is nothing to guess.")
        raise InputError("No object was found in the photo, so there is nothing to guess. Try another photo.")
