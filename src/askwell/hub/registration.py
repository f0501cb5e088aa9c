"""Makes askwell's models known to the Auto classes of `transformers`."""

from typing import Any

from transformers import AutoConfig, AutoModel, AutoProcessor

from askwell.hub.publish import push_model
from askwell.models.base import AskwellModel
from askwell.models.classes import MODEL_CLASSES
from askwell.models.processor import AskwellProcessor


def register_models() -> None:
    """Register every config, model and the processor, and give the models their way of publishing."""
    for model_type, model_class in MODEL_CLASSES.items():
        config_class: Any = model_class.config_class
        AutoConfig.register(model_type, config_class, exist_ok=True)
        AutoModel.register(config_class, model_class, exist_ok=True)
        AutoProcessor.register(config_class, AskwellProcessor, exist_ok=True)
    AskwellModel.publisher = staticmethod(push_model)
