"""The game, for any player. docs/architecture.md shows how to plug one in."""

from askwell.game.loading import load_player
from askwell.game.protocols import Answerer, Asker, Guesser
from askwell.game.rollout import GameRollout
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.vqa_answerer import VqaAnswerer

__all__ = ["Answerer", "Asker", "GameRollout", "Guesser", "ScriptedAnswerer", "VqaAnswerer", "load_player"]
