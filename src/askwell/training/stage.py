"""A stage: one step of a recipe."""

from typing import Any, Literal, Self

from pydantic import PositiveInt, model_validator

from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import OptimizerSettings, Rate, Settings


class Stage(Settings):
    """One step of a recipe. A subclass has a literal `kind`, and is listed in `askwell/recipes.py`."""

    def check(self, plan: Plan) -> None:
        """Tell `plan` which models the stage needs and makes, before any stage runs. Its paths are checked anyway."""
        plan.knows_roles = False

    def perform(self, run: Run) -> dict[str, Any]:
        """Do the work, on `run.checkpoint`, and return a summary of it."""
        raise NotImplementedError


class TrainingStage(Stage):
    """A stage that runs the training loop. `batch_size` is for one process and one of `accumulation` passes."""

    steps: PositiveInt | None = None
    epochs: Rate | None = None
    """Used when `steps` isn't given."""
    batch_size: PositiveInt = 64
    accumulation: PositiveInt = 1
    optimizer: OptimizerSettings = OptimizerSettings()
    log_every: PositiveInt = 20
    validate_every: PositiveInt = 500
    validation_size: PositiveInt = 2000
    save_every: PositiveInt = 500
    keep: Literal["best", "last"] = "best"

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if self.steps is None and self.epochs is None:
            raise ValueError("give steps or epochs")
        return self
