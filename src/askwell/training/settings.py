"""The typed parts that recipes are made of."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from askwell.core.errors import InputError
from askwell.training.packaged import find_config

Location = Annotated[Path, AfterValidator(Path.expanduser)]
"""A file or folder that a stage reads. It must be there before the run starts, unless an earlier stage writes it."""
WRITTEN = object()
Destination = Annotated[Location, WRITTEN]
"""A file or folder that a stage writes."""
Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0)]


class Settings(BaseModel):
    """A section of a recipe. A key that it doesn't know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class ModelSettings(Settings):
    """A new model's config: a JSON file such as those in `hub_configs/`, and changes to it."""

    file: Location | None = None
    changes: dict[str, Any] = Field(default_factory=dict)

    def read(self) -> dict[str, Any]:
        """The fields of the config."""
        try:
            return (json.loads(find_config(self.file).read_bytes()) if self.file else {}) | self.changes
        except (OSError, ValueError, TypeError, RecursionError) as error:
            raise InputError(f"{self.file}: not a readable model config: {error}") from error


class OptimizerSettings(Settings):
    """`part_rates` gives single parts, such as `baseline`, a rate of their own. Each part is clipped on its own."""

    name: Literal["adam", "sgd"] = "adam"
    learning_rate: Rate = 1e-3
    part_rates: dict[str, Rate] = Field(default_factory=dict)
    weight_decay: float = Field(default=0, ge=0)
    clip: Rate = 5
    warmup: Share = 0
    """The share of the steps over which the rate rises from zero."""
    decay: Share = 0
    """The share of the steps, at the end, over which it falls to zero."""

    def check_parts(self, parts: Collection[str]) -> None:
        """Refuse a rate for a part that the stage doesn't train."""
        if unknown := sorted(set(self.part_rates) - set(parts)):
            trained = ", ".join(parts)
            raise InputError(f"optimizer.part_rates: no part is named {unknown[0]!r}; this stage trains {trained}")
