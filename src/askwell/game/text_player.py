"""A checkpoint's models in the three roles of a game."""

from collections.abc import Sequence
from typing import Any

from askwell.core.batches import SceneBatch, by_size
from askwell.core.files import AnyPath
from askwell.core.records import ANSWERS, Answer, Scene
from askwell.game.match import Match
from askwell.game.players import Players
from askwell.game.protocols import Histories
from askwell.game.visual.player import VisualPlayer
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.frozen.access import HUB_OPTIONS
from askwell.models.pretrained.game.questioner import VisionQuestionerModel


class TextPlayer:
    """The recurrent models as an `Asker`, an `Answerer` and a `Guesser`. `changes` are to their `Strategy`."""

    def __init__(self, checkpoint: Checkpoint, **changes: Any) -> None:
        self.processor, self.players = checkpoint.processor, Players.of(checkpoint)
        self.strategy = self.players.strategy(**changes)

    @frozen_weights()
    def move(self, scenes: Sequence[Scene], histories: Histories) -> list[tuple[str | None, list[float]]]:
        """Each game's next question and belief. The Questioner may stop, but the strategy's limits aren't applied."""
        return by_size(self._move, scenes, histories)

    def ask(self, scenes: Sequence[Scene], histories: Histories) -> list[str | None]:
        return [question for question, _ in self.move(scenes, histories)]

    @frozen_weights()
    def believe(self, scenes: Sequence[Scene], histories: Histories) -> list[list[float]]:
        return by_size(lambda some, so_far: _beliefs(self._match(some, so_far), some), scenes, histories)

    @frozen_weights()
    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        return by_size(self._answer, scenes, questions, targets)

    def _move(self, scenes: Sequence[Scene], histories: Histories) -> list[tuple[str | None, list[float]]]:
        match = self._match(scenes, histories)
        questions = self.processor.decode_questions(match.ask(self.strategy))
        return [(text or None, belief) for text, belief in zip(questions, _beliefs(match, scenes), strict=True)]

    def _answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        keys = list(zip(map(id, scenes), questions, strict=True))
        distinct, oracle = dict(zip(keys, scenes, strict=True)), self.players.oracle
        tokens = self.processor.encode_questions([question for _, question in distinct]).to(oracle.device)
        logits = oracle(tokens[:, None], **vars(self.encode(list(distinct.values())))).logits
        every = dict(zip(distinct, logits[:, 0].argmax(-1).tolist(), strict=True))
        return [ANSWERS[every[key][target]] for key, target in zip(keys, targets, strict=True)]

    def encode(self, scenes: Sequence[Scene]) -> SceneBatch:
        """The scenes as the models read them."""
        return self.processor.encode_scenes(scenes).to(self.players.oracle.device)

    def _match(self, scenes: Sequence[Scene], histories: Histories) -> Match:
        questions, answers = (ids.to(self.players.oracle.device) for ids in self.processor.encode_dialogues(histories))
        return Match(self.players, self.encode(scenes), (questions, answers))


def player_of(checkpoint: Checkpoint, **changes: Any) -> TextPlayer | VisualPlayer:
    """The player that a checkpoint holds."""
    if isinstance(checkpoint.models.get(ROOT_MODEL), VisionQuestionerModel):
        return VisualPlayer(checkpoint, **changes)
    return TextPlayer(checkpoint, **changes)


def load_player(model: AnyPath, device: str = "cpu", **changes: Any) -> TextPlayer | VisualPlayer:
    """The models of a shipped name, a folder or a Hub id, as one `Asker`, `Answerer` and `Guesser`.

    `changes` may set `decoder` and `num_candidates`, and `token`, `cache_dir` and `local_files_only`.
    """
    access = {name: changes.pop(name) for name in HUB_OPTIONS if name in changes}
    return player_of(Checkpoint.load(model, **access).to(device), **changes)


def _beliefs(match: Match, scenes: Sequence[Scene]) -> list[list[float]]:
    return [belief[: len(scene.objects)] for scene, belief in zip(scenes, match.belief.tolist(), strict=True)]
