"""Recipes with the stages of both jobs, and the function that runs one."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from askwell.core.files import AnyPath
from askwell.game import migration as game_migration
from askwell.game.stages import GameStage
from askwell.natural import migration as natural_migration
from askwell.natural.stages import NaturalStage
from askwell.training import recipe
from askwell.training.text_classifier import TextClassifierStage
from askwell.training.train import run_recipe
from askwell.training.vocabulary import VocabularyStage

AnyStage = Annotated[VocabularyStage | TextClassifierStage | GameStage | NaturalStage, Field(discriminator="kind")]


class Recipe(recipe.Recipe):
    """A recipe whose stages are told apart by their `kind`."""

    stages: dict[recipe.StageName, AnyStage] = Field(min_length=1)

    @staticmethod
    def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
        """The recipe that an earlier release stored in a run, with today's kinds of stage."""
        stages = {name: game_migration.migrate_stage(stage) for name, stage in stored["stages"].items()}
        return stored | {"stages": {name: natural_migration.migrate_stage(stage) for name, stage in stages.items()}}


def read_recipe(name: AnyPath, overrides: Sequence[str] = ()) -> Recipe:
    """The recipe in a YAML file, or a packaged one such as `game/own-objects`."""
    return recipe.read_as(Recipe, name, overrides)


def train(recipe: AnyPath, overrides: Sequence[str] = (), overwrite: bool = False) -> dict[str, Any]:
    """Run the recipe in a YAML file, or a packaged one, and return each stage's summary.

    If its output holds an unfinished run of the same recipe, that run goes on. `overwrite` starts afresh.
    """
    return run_recipe(read_recipe(recipe, overrides), overwrite)
