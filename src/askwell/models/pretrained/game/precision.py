"""Probabilities near 0 and 1 need float32, and these models are small enough to copy."""

import copy
from typing import TypeVar

import torch

from askwell.models.base import AskwellModel

Model = TypeVar("Model", bound=AskwellModel)


def in_float32(model: Model) -> Model:
    """The model itself if it is in float32, else a copy that is."""
    return model if model.dtype == torch.float32 else torch.nn.Module.float(copy.deepcopy(model))
