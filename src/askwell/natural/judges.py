"""A checkpoint's discriminators, behind one signature, and the measure of how well they judge."""

from collections.abc import Sequence

import numpy as np
from torch import Tensor, nn

from askwell.core.batches import SceneBatch
from askwell.core.errors import InputError
from askwell.models.checkpoint import Checkpoint
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel, StaticDiscriminatorModel

DYNAMIC, STATIC, FIT, SCREEN = "dynamic_discriminator", "static_discriminator", "fit_judge", "screen"
"""Roles in a checkpoint. The first two are the paper's D1 and D2."""


def discriminators_of(checkpoint: Checkpoint) -> dict[str, nn.Module]:
    """Every discriminator, by role."""
    kinds = DynamicDiscriminatorModel | StaticDiscriminatorModel
    return {role: model for role, model in checkpoint.models.items() if isinstance(model, kinds)}


def judge(discriminator: nn.Module, questions: Tensor, scenes: SceneBatch) -> Tensor:
    """D1(Q) or D2(Q, I) [n], from 0 to 1, of `questions` [n, L] about n scenes."""
    seen = vars(scenes) if isinstance(discriminator, StaticDiscriminatorModel) else {}
    return discriminator(questions, **seen, return_dict=True).logits.sigmoid()


def discriminator_in(checkpoint: Checkpoint, role: str) -> nn.Module:
    """The discriminator in `role`, or an error that names those there are."""
    if role not in (found := discriminators_of(checkpoint)):
        raise InputError(f"{checkpoint.source} has no discriminator {role!r}; it has: {', '.join(found) or 'none'}")
    return found[role]


def auc(positives: Sequence[float], negatives: Sequence[float]) -> float:
    """The chance that a positive scores above a negative, with ties counting half."""
    ordered = np.sort(negatives)
    beaten = ordered.searchsorted(positives, "left") + ordered.searchsorted(positives, "right")
    return float(beaten.mean() / 2 / len(ordered))
