"""The game as a Gymnasium environment."""

import string
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from PIL import Image

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.environment import prompts
from askwell.game.environment.episode import MAX_ACTION_CHARACTERS, PAPER_REWARDS, Episode, Rules, Step, reward_weights
from askwell.game.environment.scenes import PlayableScenes
from askwell.game.free_text.answerer import FreeTextAnswerer
from askwell.game.protocols import Answerer, Guesser

Observation = dict[str, Any]


class _AnyText(gymnasium.spaces.Text):
    """Text of any characters. Only its samples are of letters."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class _Instances(gymnasium.Space):
    """Whatever has the type of `example`. Gymnasium has no space for images of any size, or for chat messages."""

    def __init__(self, example: Image.Image | list) -> None:
        super().__init__()
        self._example = example

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return self._example.copy()

    def contains(self, x: Any) -> bool:
        return isinstance(x, type(self._example))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Instances) and other.contains(self._example)


class Environment(gymnasium.Env):
    """Find the hidden object with yes/no questions. An action is text: a question, or a guess such as "guess 3".

    An observation has the `image` with numbered boxes, the `objects`, and the chat `messages` so far.

    Args:
        scenes: A file or folder of scenes, a `datasets.Dataset` or a list of scene dicts. By default, drawn ones.
        photos: The folder of their photos. Scenes without one are left out.
        answerer: Any `Answerer`. It is asked about every object. By default, a `FreeTextAnswerer`.
        rewards: Any of `goal`, `progressive`, `informativeness` and `success`, or a dict of them and their weights.
        max_questions: After so many turns, the next action must be the guess.
        hide_boxes: Show the objects only when the player says "guess", or has no question left.
        number_questions: Whether the default answerer answers "is it one of 1, 2 or 5?" while boxes are shown.
        guesser: Whose belief the progressive reward reads. By default it is even over the objects that fit the answers.
        send_image: Whether the messages hold the image. A model that reads only text needs False.
        render_mode: With `rgb_array`, `render` gives the image, and with `ansi` the dialogue.
    """

    metadata = {"render_modes": ["rgb_array", "ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        scenes: Any = None,
        photos: AnyPath | None = None,
        answerer: Answerer | None = None,
        rewards: Iterable[str] | Mapping[str, float] = PAPER_REWARDS,
        *,
        max_questions: int = 5,
        hide_boxes: bool = False,
        number_questions: bool = True,
        guesser: Guesser | None = None,
        send_image: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode should be rgb_array, ansi or None, not {render_mode!r}")
        weights, notes = reward_weights(rewards), []
        self.scenes = PlayableScenes(scenes, photos, "training")
        if answerer is None:
            answerer = FreeTextAnswerer(self.scenes.categories, numbers=number_questions and not hide_boxes)
            notes = [prompts.BOXES_ONLY, *[prompts.NO_NUMBERS] * (not number_questions and not hide_boxes)]
        self.rules = Rules(answerer, guesser, weights, max_questions, hide_boxes, send_image, tuple(notes))
        self.render_mode = render_mode
        self.action_space = _AnyText(MAX_ACTION_CHARACTERS, min_length=0, charset=string.ascii_lowercase + " ?")
        self.observation_space = gymnasium.spaces.Dict(
            image=_Instances(Image.new("RGB", (1, 1))), objects=_Instances([]), messages=_Instances([])
        )
        self._episode: Episode | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict]:
        """Start a game. `options` may fix the `scene`, by its index, and the `target`, by its number from 1."""
        super().reset(seed=seed)
        options = options or {}
        if unknown := [name for name in options if name not in ("scene", "target")]:
            raise InputError(f"options: may hold scene and target, not {unknown[0]!r}")
        scene = self.scenes[self._drawn(options, "scene", 0, len(self.scenes) - 1)]
        self._episode = Episode(scene, self._drawn(options, "target", 1, len(scene.objects)) - 1, self.rules)
        return self._observation(), self._progress()

    def step(self, action: str) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """A guess terminates the game. Anything else, once no question is left, truncates it."""
        step, game = self._game.step(action), self._game
        has_guessed = game.guessed is not None
        reward = float(sum(step.rewards.values()))
        return self._observation(), reward, has_guessed, game.is_over and not has_guessed, self._info(step)

    def render(self) -> Any:
        """What `render_mode` names."""
        if self.render_mode == "ansi":
            return "\n".join(f"{role}: {text}" for role, text, _ in self._game.chat)
        return np.array(self._game.image()) if self.render_mode else None

    @property
    def _game(self) -> Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("Call reset() to start a game.")
        return self._episode

    def _drawn(self, options: Mapping[str, Any], name: str, low: int, high: int) -> int:
        if (value := options.get(name)) is None:
            return int(self.np_random.integers(low, high + 1))
        if not isinstance(value, Integral) or not low <= int(value) <= high:
            raise InputError(f"options: {name} should be a whole number from {low} to {high}, not {value!r}")
        return int(value)

    def _observation(self) -> Observation:
        game = self._game
        shown = scene_to_dict(game.scene)["objects"] if game.shows_boxes else []
        image = game.image()
        scale = max(image.size) / max(game.scene.width, game.scene.height)
        objects = [
            {"number": n, "label": item.get("label", ""), "box": {k: round(x * scale) for k, x in item["box"].items()}}
            for n, item in enumerate(shown, 1)
        ]
        return {"image": image, "objects": objects, "messages": game.messages()}

    def _progress(self) -> dict[str, Any]:
        game = self._game
        return {"image_id": game.scene.image_id, "questions_left": game.questions_left, "won": game.won}

    def _info(self, step: Step) -> dict[str, Any]:
        game = self._game
        ending = {"guess": game.guessed, "target": game.target + 1} if game.is_over else {}
        return self._progress() | step._asdict() | {"information": game.information} | ending
