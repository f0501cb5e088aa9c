"""Fixed games for any contestant: a chat model alone, a chat model with the planner, or a checkpoint."""

import hashlib
import json
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from askwell.core.errors import BadReplyError
from askwell.core.files import progress, writing
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.chat.belief import ChatGuesser
from askwell.game.chat.writer import ChatWriter
from askwell.game.environment import prompts
from askwell.game.environment.episode import Episode, Rules
from askwell.game.environment.scenes import PlayableScenes
from askwell.game.free_text.answerer import FreeTextAnswerer
from askwell.game.loading import POLICY, player_of
from askwell.game.player import Player
from askwell.game.state import AnsweredQuestion, GameState, Strategy
from askwell.metrics.statistics import bootstrap_interval, wilson_interval
from askwell.models.checkpoint import Checkpoint
from askwell.writers.chat.prompting import Chat, reply_to

_CANDIDATES, _BATCH = 5, 12
_MEANS = ("questions", "information", "invalid_turns")


class Contestant(NamedTuple):
    """`play` takes a `batch` of games to their end, in `at_once` threads. `identity` changes when its games would."""

    identity: str
    play: Callable[..., None]
    at_once: int = 1
    batch: int = 1


class Benchmark:
    """`count` games, which follow from the scenes and the `seed`. Each finished one is added to the file `journal`.

    The answerer knows kinds, places and sizes, and answers no question about the objects' numbers.
    """

    def __init__(
        self,
        scenes: PlayableScenes,
        count: int,
        journal: Path,
        max_questions: int = 5,
        send_image: bool = True,
        seed: int = 0,
    ) -> None:
        self.scenes, self.journal, self._lock, rng = scenes, journal, Lock(), random.Random(seed)
        answerer, notes = FreeTextAnswerer(scenes.categories, numbers=False), (prompts.BOXES_ONLY, prompts.NO_NUMBERS)
        self.rules = Rules(answerer, max_questions=max_questions, send_image=send_image, notes=notes)
        order = rng.sample(range(len(scenes)), len(scenes))
        rows = [order[game % len(order)] for game in range(count)]
        self.games = [(row, rng.randrange(len(scenes.without_photo(row).objects))) for row in rows]

    def chance(self) -> dict[str, Any]:
        """The expected figures of a guess at random."""
        shares = [1 / len(self.scenes.without_photo(row).objects) for row, _ in self.games]
        figures = {"success": sum(shares) / len(shares), "success_interval": bootstrap_interval(shares)}
        return figures | dict.fromkeys(_MEANS, 0.0) | {f"{name}_interval": None for name in _MEANS}

    def outcomes(self, name: str, contestant: Contestant) -> list[dict[str, Any]]:
        """Each game's outcome. One that the journal has for this contestant, scene and rules isn't played again."""
        known = {outcome["key"]: outcome for outcome in self._journalled()}

        def outcomes(numbers: Sequence[int]) -> list[dict[str, Any]]:
            episodes = {n: Episode(self.scenes[self.games[n][0]], self.games[n][1], self.rules) for n in numbers}
            keys = {number: self._key(contestant, number, episode) for number, episode in episodes.items()}
            if new := [number for number in numbers if keys[number] not in known]:
                contestant.play(*(episodes[number] for number in new))
            for number in new:
                key = keys[number]
                known[key] = {"key": key, "player": name, "game": number, **_outcome_of(episodes[number])}
                with self._lock, writing(self.journal), self.journal.open("a", encoding="utf-8") as file:
                    file.write(f"\n{json.dumps(known[key])}")  # A line that a kill cut short stays apart from the next.
            return [known[key] for key in keys.values()]

        pool, numbers = ThreadPoolExecutor(contestant.at_once), range(len(self.games))
        try:
            batches = [
                pool.submit(outcomes, numbers[at : at + contestant.batch]) for at in numbers[:: contestant.batch]
            ]
            return [outcome for batch in progress(batches, name) for outcome in batch.result()]
        finally:
            pool.shutdown(cancel_futures=True)

    def _key(self, contestant: Contestant, number: int, episode: Episode) -> str:
        scene, rules = episode.scene, self.rules
        about = [contestant.identity, number, episode.target, rules.max_questions, rules.send_image]
        text = json.dumps([*about, scene_to_dict(replace(scene, image=None))], default=str)
        return hashlib.sha256(text.encode() + (scene.image.tobytes() if scene.image else b"")).hexdigest()[:24]

    def _journalled(self) -> Iterator[dict[str, Any]]:
        for line in self.journal.read_bytes().splitlines() if self.journal.exists() else ():
            with suppress(ValueError):
                if isinstance(outcome := json.loads(line), dict) and "key" in outcome:
                    yield outcome


def figures_of(outcomes: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The share of games won, and the mean questions, bits and invalid turns of a game, each with its interval."""
    wins = sum(outcome["won"] for outcome in outcomes)
    figures: dict[str, Any] = {
        "success": wins / len(outcomes),
        "success_interval": wilson_interval(wins, len(outcomes)),
    }
    for name in _MEANS:
        values = [outcome[name] for outcome in outcomes]
        figures |= {name: sum(values) / len(values), f"{name}_interval": bootstrap_interval(values)}
    return figures


def play_alone(chat: Chat, episode: Episode) -> None:
    """The model asks, and makes the guess. A refusal or a reply that was cut off is an invalid move."""
    while not episode.is_over:
        try:
            reply = reply_to(chat, episode.messages())
        except BadReplyError:
            reply = ""
        episode.step(reply)


def play_with_planner(chat: Chat, episode: Episode) -> None:
    """The model proposes questions and rates the boxes, and askwell's belief and planner do the rest."""
    guesser, strategy = ChatGuesser(), Strategy(num_candidates=_CANDIDATES)
    writer = ChatWriter(chat, note=f"They have said: {prompts.BOXES_ONLY}")
    player = Player(writer, episode.rules.answerer, guesser, strategy, wants_pixels=episode.rules.send_image)  # type: ignore[arg-type]
    play_as(player, episode)


def contestant_of(checkpoint: Checkpoint) -> Contestant:
    """A checkpoint's own player. A policy plays alone: nothing chooses among its questions, or stops for it."""
    player = player_of(checkpoint)
    if POLICY in checkpoint.models:
        player = replace(player, strategy=Strategy())
    return Contestant(checkpoint.digest(), partial(play_as, player), batch=_BATCH)


def play_as(player: Player, *episodes: Episode) -> None:
    """A player asks yes/no questions until it is sure, or has none left."""
    player = player.with_strategy(max_questions=episodes[0].rules.max_questions, kinds=["yes_no"])
    scenes = (each.scene if player.wants_pixels else replace(each.scene, image=None) for each in episodes)
    states = {each: GameState(scene, strategy=player.strategy) for each, scene in zip(episodes, scenes, strict=True)}
    going = list(episodes)
    while going := [each for each in going if each.questions_left]:
        try:
            moves = player.moves([states[each] for each in going])
        except BadReplyError:  # Only a chat model raises it, and that plays one game at a time.
            going[0].step("")
            continue
        asked = {each: move.asked for each, move in zip(going, moves, strict=True) if move.asked}
        for each, proposal in asked.items():
            answer = each.ask(proposal.question).answer or "n/a"
            states[each] = states[each].then(AnsweredQuestion.plain(proposal, answer))
        going = list(asked)
    for each, belief in zip(episodes, player.guesser.beliefs(list(states.values())), strict=True):
        each.guess(belief.objects.index(max(belief.objects)) + 1)


def _outcome_of(episode: Episode) -> dict[str, Any]:
    return {
        "image_id": episode.scene.image_id,
        "target": episode.target + 1,
        "won": episode.won,
        "questions": sum(bool(turn.question) for turn in episode.turns),
        "information": episode.information,
        "invalid_turns": episode.invalid_turns,
        "chat": [text for _, text, _ in episode.chat[1:]],
    }
