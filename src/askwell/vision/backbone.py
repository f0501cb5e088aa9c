"""Pooled features of a frozen vision model."""

from collections.abc import Sequence

import numpy as np
from PIL.Image import Image
from transformers import AutoModel, PreTrainedConfig, PreTrainedModel

from askwell.models.frozen.hub_model import FrozenModel

DEFAULT_BACKBONE = "google/siglip2-base-patch16-224"


class Backbone(FrozenModel):
    """Turns photos into one vector each. Of a text-and-image model, only the vision tower is loaded."""

    def __call__(self, photos: Sequence[Image]) -> np.ndarray:
        """Features [photos, size]: the model's own pooled output, or else the mean over its patches."""
        outputs = self._run(photos)
        pooled = getattr(outputs, "pooler_output", None)
        if pooled is None:
            pooled = outputs.last_hidden_state.mean(dim=1)
        return pooled.flatten(1).float().cpu().numpy()

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModel, getattr(config, "vision_config", config))
