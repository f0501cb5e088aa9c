"""Recipes with the stages of both jobs, and the function that runs one."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from askwell.core.files import AnyPath
from askwell.game.training.finder import FinderStage
from askwell.game.training.preparation import HoldOutStage, SimulateStage
from askwell.game.training.self_play import SelfPlayStage
from askwell.game.training.supervised import SupervisedStage
from askwell.game.visual.training.answers import AnswersStage
from askwell.game.visual.training.colours import ColoursStage
from askwell.game.visual.training.hints import HintsStage
from askwell.game.visual.training.questions import ImitationStage, VisualSelfPlayStage
from askwell.game.visual.training.reading import ReadingStage
from askwell.natural.training.likelihood import LikelihoodStage
from askwell.natural.training.preparation import (
    ConceptsStage,
    DetectorStage,
    LookStage,
    NewWordsStage,
    RetrievalStage,
    SelectionStage,
)
from askwell.natural.training.reinforce import ReinforceStage
from askwell.natural.training.static import StaticStage
from askwell.natural.vlm.training import VlmStage
from askwell.training import recipe
from askwell.training.train import run_recipe
from askwell.training.vocabulary import VocabularyStage

_GameStage = HoldOutStage | SimulateStage | SupervisedStage | SelfPlayStage | FinderStage
_VisualStage = ReadingStage | ColoursStage | AnswersStage | HintsStage | ImitationStage | VisualSelfPlayStage
_NaturalPreparation = LookStage | NewWordsStage | ConceptsStage | SelectionStage | DetectorStage | RetrievalStage
_NaturalStage = _NaturalPreparation | LikelihoodStage | StaticStage | ReinforceStage | VlmStage
AnyStage = Annotated[VocabularyStage | _GameStage | _VisualStage | _NaturalStage, Field(discriminator="kind")]


class Recipe(recipe.Recipe):
    """A recipe whose stages are told apart by their `kind`."""

    stages: dict[recipe.StageName, AnyStage] = Field(min_length=1)


def read_recipe(name: AnyPath, overrides: Sequence[str] = ()) -> Recipe:
    """The recipe in a YAML file, or a packaged one such as `game/own-objects`."""
    return recipe.read_as(Recipe, name, overrides)


def train(recipe: AnyPath, overrides: Sequence[str] = (), overwrite: bool = False) -> dict[str, Any]:
    """Run the recipe in a YAML file, or a packaged one, and return each stage's summary.

    If its output holds an unfinished run of the same recipe, that run goes on. `overwrite` starts afresh.
    """
    return run_recipe(read_recipe(recipe, overrides), overwrite)
