"""The game, for any player. docs/architecture.md shows how to plug one in."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from askwell.game.free_text.answerer import FreeTextAnswerer
from askwell.game.loading import load_player
from askwell.game.protocols import Answerer, Asker, Guesser
from askwell.game.rollout import GameRollout
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.vqa_answerer import VqaAnswerer

if TYPE_CHECKING:
    from askwell.game.environment.grpo import GrpoGames
    from askwell.game.environment.gym import Environment

__all__ = [
    "Answerer",
    "Asker",
    "Environment",
    "FreeTextAnswerer",
    "GameRollout",
    "GrpoGames",
    "Guesser",
    "ScriptedAnswerer",
    "VqaAnswerer",
    "load_player",
]

_OPTIONAL = {"Environment": ("gym", "gymnasium", "env"), "GrpoGames": ("grpo", "trl", "trl")}
"""Each name's module in `environment/`, the package that it needs, and the extra that brings that."""


def __getattr__(name: str) -> Any:
    """Import what needs an optional package when it is first used."""
    if name not in _OPTIONAL:
        raise AttributeError(f"module 'askwell.game' has no attribute {name!r}")
    module, package, extra = _OPTIONAL[name]
    if not find_spec(package):
        raise ImportError(f'{name} needs the package {package}: pip install ".[{extra}]"')
    return getattr(import_module(f"askwell.game.environment.{module}"), name)
