"""What each action does to a game."""

import re
import threading
from dataclasses import replace
from typing import Any

from askwell.app.example import example_photo, example_scene
from askwell.app.photos import data_url, open_photo, to_jpeg
from askwell.app.play.game import Game
from askwell.app.play.screen import game_screen
from askwell.app.screens import Fields, Screen, View
from askwell.core.errors import InputError

_LEAST_SIDE = 4
"""Of a drawn box, in pixels. A smaller one is a slip of the hand."""


class PlayView(View[Game]):
    """The tab for a `guess-what` pipeline. `for_example` plays the example, if that pipeline would need a download."""

    needs_photo = ("look", "labels", "add_box")

    def __init__(self, pipeline: Any, for_example: Any = None) -> None:
        actions = {
            "upload": self.upload,
            "example": self.example,
            "look": self.look,
            "labels": self.labels,
            "drawing": lambda game, _: replace(game, drawing=not game.drawing),
            "add_box": self.add_box,
            "doubtful": lambda game, _: replace(game, doubtful=not game.doubtful),
            "hint": lambda game, fields: self._moved(replace(game, hint=fields["hint"].strip())),
            "answer": lambda game, fields: self._answered(game, fields["value"] or fields["typed"].strip()),
            "undo": lambda game, _: self._moved(replace(game, history=game.history[:-1])),
            "restart": self.restart,
            "mode": self.restart,
            "watch": lambda game, fields: self._moved(replace(game, history=[], target=int(fields["value"]))),
            "oracle": self.oracle,
        }
        super().__init__("play", Game, actions)
        self._pipeline, self._for_example = pipeline, for_example
        self._looking = threading.Lock()

    def draw(self, state: Game) -> Screen:
        """The photo with its objects, and beside it the question."""
        return game_screen(state, is_small=state.example and self._for_example is not None)

    def upload(self, game: Game, fields: Fields) -> Game:
        """Show the photo. Looking at it takes longer, and comes next."""
        photo = open_photo(fields["file"], fields["name"])
        return replace(_new_game(game, fields), photo=data_url(to_jpeg(photo)), size=photo.size)

    def example(self, game: Game, fields: Fields) -> Game:
        """Start a game on the drawn street."""
        photo, game = example_photo(), replace(_new_game(game, fields), example=True, scene=example_scene())
        return self._moved(replace(game, photo=data_url(to_jpeg(photo)), size=photo.size))

    def look(self, game: Game, _: Fields) -> Game:
        """Find the objects of a new photo. If there are none, the visitor can still name or draw some."""
        try:
            return self._looked(game)
        except InputError as error:
            return replace(game, trouble=str(error))

    def labels(self, game: Game, fields: Fields) -> Game:
        """Look again, for the things that the visitor has listed. The answers so far still hold."""
        game = replace(game, labels=fields["labels"].strip())
        return game if game.size is None or game.example else self._looked(game)

    def add_box(self, game: Game, fields: Fields) -> Game:
        """Add the object that the visitor has drawn a box round. Its corners come as shares of the photo's sides."""
        shares = [float(share) for share in fields["box"].split()] or [0] * 4
        xmin, ymin, xmax, ymax = (share * side for share, side in zip(shares, 2 * (game.size or (0, 0)), strict=True))
        if min(xmax - xmin, ymax - ymin) < _LEAST_SIDE:
            raise InputError("Drag across the photo first, from one corner of the object to the other.")
        thing: dict[str, Any] = {"box": {"xmin": xmin, "ymin": ymin, "xmax": xmax, "ymax": ymax}}
        thing |= {"label": name} if (name := fields["thing"].strip()) else {}
        return self._on(replace(game, drawn=[*game.drawn, thing]), self._with(game, game.scene, [thing]))

    def restart(self, game: Game, fields: Fields) -> Game:
        """A new game on the same objects, in the mode that is chosen."""
        return self._moved(replace(game, watching=fields["mode"] == "watch", hint="", history=[], target=None))

    def oracle(self, game: Game, _: Fields) -> Game:
        """The Oracle answers the open question."""
        return self._answered(game, self._player(game).answer(game.scene, game.question, target=game.target))

    def _player(self, game: Game) -> Any:
        return self._for_example if game.example and self._for_example is not None else self._pipeline

    def _see(self, game: Game, source: Any, **options: Any) -> dict[str, Any]:
        """One photo at a time, so that a crowd of visitors doesn't exhaust the memory. Moves needn't wait."""
        with self._looking:
            return self._player(game)(source, **options)["scene"]

    def _looked(self, game: Game) -> Game:
        labels = [label.strip() for label in re.split(r"[,;]", game.labels) if label.strip()]
        scene = self._see(game, open_photo(game.photo), labels=labels or None, hint=game.hint or None)
        return self._on(game, self._with(game, scene, game.drawn) if game.drawn else scene)

    def _with(self, game: Game, scene: dict[str, Any] | None, things: list[dict[str, Any]]) -> dict[str, Any]:
        objects = [*(scene["objects"] if scene else []), *things]
        return self._see(game, {"image": open_photo(game.photo), "objects": objects})

    def _on(self, game: Game, scene: dict[str, Any]) -> Game:
        """The game on other objects. A target's index would no longer mean the same."""
        history = [] if game.watching else game.history
        return self._moved(replace(game, scene=scene, history=history, target=None, trouble="", drawing=False))

    def _answered(self, game: Game, answer: str) -> Game:
        if game.question is None or not answer:
            return game
        return self._moved(replace(game, history=[*game.history, {"question": game.question, "answer": answer}]))

    def _moved(self, game: Game) -> Game:
        if game.scene is None:
            return game
        move = self._player(game)({"scene": game.scene}, history=game.history, hint=game.hint or None)
        return replace(game, move={key: value for key, value in move.items() if key != "scene"})


def _new_game(old: Game, fields: Fields) -> Game:
    """A hint that the old game has used was about another photo. One that was typed ahead is for this one."""
    watching, hint = fields["mode"] == "watch", fields["hint"].strip()
    used = watching or (old.size is not None and hint == old.hint)
    return Game(labels=fields["labels"].strip(), hint="" if used else hint, watching=watching)
