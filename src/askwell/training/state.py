"""The state of a training stage, in one safetensors file that is replaced atomically."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from accelerate.optimizer import AcceleratedOptimizer
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version
from askwell.core.records import FORMAT_VERSION

_PLAIN_FIELDS = ("step", "seconds", "best", "log_size")


@dataclass
class TrainingState:
    """All that a stage needs to go on. No random state is in it, since seeds derive from the step."""

    task: nn.Module
    optimizer: AcceleratedOptimizer
    step: int = 0
    seconds: float = 0.0
    log_size: int = 0
    best: dict[str, float] = field(default_factory=dict)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    def save(self, path: Path) -> None:
        """Write the weights, the best weights so far and the optimizer's moments."""
        groups = {"weights": self.task.state_dict(), "best": self.best_weights}
        groups |= {str(index): moments for index, moments in self.optimizer.state_dict()["state"].items()}
        tensors = {f"{group}/{name}": value for group, values in groups.items() for name, value in values.items()}
        plain = {name: getattr(self, name) for name in _PLAIN_FIELDS} | {"format_version": FORMAT_VERSION}
        if scaler := self.optimizer.scaler:
            plain["scaler"] = scaler.state_dict()
        with atomic_path(path) as draft:
            save_file(tensors, draft, metadata={"state": json.dumps(plain)})

    def restore(self, path: Path) -> None:
        """The inverse of `save`."""
        groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
        try:
            with safe_open(path, "pt") as file:
                plain: dict[str, Any] = json.loads(file.metadata()["state"])
                check_format_version(plain["format_version"], path)
                for key in file.keys():  # noqa: SIM118
                    group, name = key.split("/", 1)
                    groups[group][name] = file.get_tensor(key).clone()
            self.task.load_state_dict(groups.pop("weights"))
        except (SafetensorError, RuntimeError) as error:
            raise InputError(f"{path}: can't be resumed from; delete it to begin this stage again: {error}") from error
        self.best_weights = groups.pop("best", {})
        moments = {int(index): values for index, values in groups.items()}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": moments})
        if (scaler := self.optimizer.scaler) and "scaler" in plain:  # A run in another precision saved none.
            scaler.load_state_dict(plain["scaler"])
        for name in _PLAIN_FIELDS:
            setattr(self, name, plain[name])
