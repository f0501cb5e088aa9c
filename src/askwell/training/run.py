"""What a stage is given to work with."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import torch
from accelerate import Accelerator

from askwell.core.errors import InputError
from askwell.models.base import AskwellModel
from askwell.models.building import build_model
from askwell.models.checkpoint import Checkpoint
from askwell.training.settings import ModelSettings

Model = TypeVar("Model", bound=AskwellModel)

STATE, RESULT = "state.safetensors", "result"
"""In a stage's folder: the file that it resumes from while it runs, and the checkpoint that it leaves."""


@dataclass
class Run:
    """The stage that is running, with its own `folder`, and the models as the stages before it left them."""

    accelerator: Accelerator
    seed: int
    stage: str
    folder: Path
    held: Checkpoint | None

    @property
    def checkpoint(self) -> Checkpoint:
        """The processor and models so far."""
        if self.held is None:
            raise InputError(f"stage {self.stage} needs a vocabulary: put a vocabulary stage before it, or set init")
        return self.held

    @property
    def precision(self) -> torch.dtype:
        """The dtype of the run's matrix products, for a frozen model that runs outside the loop."""
        return {"bf16": torch.bfloat16, "fp16": torch.float16}.get(self.accelerator.mixed_precision, torch.float32)

    def model(self, role: str, model_class: type[Model], config: ModelSettings | None, **derived: object) -> Model:
        """A new model in `role` if there is a `config`, with fields `derived` from the data; else the one so far."""
        if config is not None:
            model = build_model(model_class, self.checkpoint.processor, config.read() | derived)
            self.checkpoint.add(role, model)
        return self.checkpoint.to(self.accelerator.device).get(role, model_class)

    def seed_for(self, *purpose: object) -> int:
        """A seed that depends on the run's seed, the stage and `purpose`, and on nothing that happened before."""
        return int.from_bytes(hashlib.sha256(repr((self.seed, self.stage, *purpose)).encode()).digest()[:4])
