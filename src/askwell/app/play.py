"""The Play tab: answer the Questioner yourself, or pick a target and watch the Oracle answer."""

import threading
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import AfterValidator

from askwell.app import render
from askwell.app.example import example_photo, example_scene
from askwell.app.photos import MAX_UPLOAD_MB, data_url, open_photo, to_jpeg
from askwell.app.screens import Fields, Screen, Step, View

PAUSE_SECONDS = 0.9
_WELCOME = f"Upload a photo (up to {MAX_UPLOAD_MB} MB) with a few objects, and askwell finds the one that you think of."


def _without_photo(scene: dict[str, Any]) -> dict[str, Any]:
    """A pipeline opens a scene's `image` as a path or an address, which a browser must not get to choose."""
    return {key: value for key, value in scene.items() if key != "image"}


@dataclass(frozen=True)
class Game:
    """One visitor's game. There is one if the photo has a `size`.

    `scene` is None until the photo has been looked at, and `move` is what the pipeline made of `history`.
    `target` is known only when watching.
    """

    photo: str | None = None
    size: tuple[int, int] | None = None
    watching: bool = False
    scene: Annotated[dict[str, Any], AfterValidator(_without_photo)] | None = None
    history: list[dict[str, str]] = field(default_factory=list)
    move: dict[str, Any] | None = None
    target: int | None = None

    @property
    def question(self) -> str | None:
        """The question that waits for its answer."""
        return self.move["question"] if self.move else None


class PlayView(View[Game]):
    """The tab for a `guess-what` pipeline, which all visitors share, one call at a time."""

    needs_photo = ("look",)

    def __init__(self, pipeline: Any) -> None:
        actions = {"upload": self.upload, "example": self.example, "look": self.look, "answer": self.answer}
        actions |= {"undo": self.undo, "restart": self.restart, "mode": self.restart}
        super().__init__("play", Game, actions | {"watch": self.watch, "oracle": self.oracle})
        self._pipeline, self._lock = pipeline, threading.Lock()

    def upload(self, _: Game, fields: Fields) -> Game:
        """Show the photo. Looking at it takes longer, and comes next."""
        photo = open_photo(fields["file"], fields["name"])
        return Game(data_url(to_jpeg(photo)), photo.size, fields["mode"] == "watch")

    def example(self, _: Game, fields: Fields) -> Game:
        """Start a game on the drawn street."""
        photo = example_photo()
        return self._moved(Game(data_url(to_jpeg(photo)), photo.size, fields["mode"] == "watch", example_scene()))

    def look(self, game: Game, _: Fields) -> Game:
        """Find the photo's objects."""
        photo = open_photo(game.photo)
        with self._lock:
            scene = self._pipeline(photo)["scene"]
        return self._moved(replace(game, scene=scene))

    def answer(self, game: Game, fields: Fields) -> Game:
        """Answer the open question."""
        if game.question is None:
            return game
        turn = {"question": game.question, "answer": fields["value"]}
        return self._moved(replace(game, history=[*game.history, turn]))

    def undo(self, game: Game, _: Fields) -> Game:
        """Take the last answer back."""
        return self._moved(replace(game, history=game.history[:-1]))

    def restart(self, game: Game, fields: Fields) -> Game:
        """A new game on the same objects, in the mode that is chosen."""
        return self._moved(replace(game, watching=fields["mode"] == "watch", history=[], target=None))

    def watch(self, game: Game, fields: Fields) -> Game:
        """A new game in which the Oracle answers about the clicked object."""
        return self._moved(replace(game, history=[], target=int(fields["value"])))

    def oracle(self, game: Game, _: Fields) -> Game:
        """The Oracle answers the open question."""
        with self._lock:
            answer = self._pipeline.answer(game.scene, game.question, target=game.target)
        return self.answer(game, {"value": answer})

    def _moved(self, game: Game) -> Game:
        if game.scene is None:
            return game
        with self._lock:
            move = self._pipeline({"scene": game.scene}, history=game.history)
        return replace(game, move={key: value for key, value in move.items() if key != "scene"})

    def draw(self, state: Game) -> Screen:
        """The photo with its objects, and beside it the question."""
        game, fields = state, {"mode": "watch" if state.watching else "answer"}
        answering = game.question is not None and not game.watching
        enabled = ["upload", "example", "mode", "watch", *["answer"] * answering]
        enabled += ["undo"] * (bool(game.history) and not game.watching)
        enabled += ["restart"] * (bool(game.history) or game.target is not None)
        slots = {"status": _status(game), "dialogue": render.dialogue(game.history)} | _board(game)
        ratio = game.size and game.size[0] / game.size[1]
        return Screen(slots, ["answers"] * answering, enabled, fields, ratio, _next_step(game))


def _next_step(game: Game) -> Step | None:
    if game.size is not None and game.scene is None:
        return Step("look", "Looking for objects\u2026")
    return Step("oracle", pause=PAUSE_SECONDS) if game.target is not None and game.question else None


def _status(game: Game) -> str:
    if game.scene is None or game.move is None:
        return render.message(_WELCOME) if game.size is None else ""
    if game.watching and game.target is None:
        return render.message("Click an object. The Oracle knows your choice, and the Questioner has to find it.")
    if game.question is not None:
        advice = "" if game.watching or game.history else "Think of one of the outlined objects. "
        return render.message(f"{advice}Question {len(game.history) + 1}:") + render.message(game.question, "prompt")
    guess = render.object_name(game.scene, game.move["guess"])
    if game.target is None:
        note = "Game over." if len(game.scene["objects"]) > 1 else "There is only one object to choose from."
        return render.message(note) + render.message(f"My guess: {guess}", "prompt")
    target = render.object_name(game.scene, game.target)
    verdict = "Right." if game.move["guess"] == game.target else f"Wrong: the target was {target}."
    return render.message(f"{verdict} Click an object to watch again.") + render.message(f"Guess: {guess}", "prompt")


def _board(game: Game) -> dict[str, str]:
    if game.scene is None or game.move is None:
        return {}
    if game.watching and game.target is None:
        return render.board(game.scene, action="watch")
    marks = {"target": game.target, "guess": None if game.question else game.move["guess"]}
    return render.board(game.scene, game.move["belief"], marks, "watch" if game.watching else None)
