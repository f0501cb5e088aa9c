"""Finds and runs the three text classifiers with which a checkpoint listens."""

from collections.abc import Sequence
from pathlib import Path

import torch

from askwell.models._kernels.hardware import cpu_has_bf16
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.checkpoint import checkpoint as shipped
from askwell.models.pretrained.text_classifier import TextClassifierModel, Window

ANSWER_READER, TACT_JUDGE, TOLD_JUDGE = "answer_reader", "tact_judge", "told_judge"


class Classifiers(dict[str, TextClassifierModel]):
    """A checkpoint's classifiers by role. One that it lacks is loaded from the shipped `natural-vlm` on first use."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        roles = (role for role in (ANSWER_READER, TACT_JUDGE, TOLD_JUDGE) if role in checkpoint.models)
        super().__init__({role: checkpoint.get(role, TextClassifierModel) for role in roles})
        self._checkpoint = checkpoint

    def __missing__(self, role: str) -> TextClassifierModel:
        root, folder = self._checkpoint.models[ROOT_MODEL], Path(shipped("natural-vlm"), role)
        return self.setdefault(
            role,
            TextClassifierModel.from_pretrained(folder, dtype=root.dtype, device_map=root.device, **root.hub_options),
        )


@torch.no_grad()
def classify(model: TextClassifierModel, windows: Sequence[Window]) -> list[dict[str, float]]:
    """Each label's calibrated probability in each window. A CPU that has bfloat16 uses it, as training does."""
    with torch.autocast("cpu", torch.bfloat16, enabled=model.device.type == "cpu" and cpu_has_bf16()):
        logits = model(**model.inputs(windows), return_dict=True).logits
    rows = (logits / model.config.temperature).softmax(-1).tolist()
    return [dict(zip(model.config.labels, row, strict=True)) for row in rows]
