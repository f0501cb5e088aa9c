"""Fresh models that fit a processor."""

import inspect
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar

import torch
from huggingface_hub.errors import StrictDataclassError
from transformers import PreTrainedConfig

from askwell.core.errors import InputError
from askwell.core.tokens import PAD
from askwell.models.base import AskwellModel
from askwell.models.processor import AskwellProcessor, words_of
from askwell.models.recurrent.questioner.modeling import QuestionerModel

Model = TypeVar("Model", bound=AskwellModel)


def build_config(model_class: type[AskwellModel], settings: Mapping[str, Any]) -> Any:
    """The class's config with these `settings`. An unknown or impossible one is refused."""
    config_class: Any = model_class.config_class
    settings = dict(settings)
    if (kind := settings.pop("model_type", config_class.model_type)) != config_class.model_type:
        raise InputError(f"a {model_class.__name__} can't be built from a config of type {kind}")
    known = {field.name for field in fields(config_class)} - set(inspect.get_annotations(PreTrainedConfig))
    if unknown := sorted(set(settings) - known):
        raise InputError(f"{config_class.__name__} has no field {unknown[0]!r}; it has {', '.join(sorted(known))}")
    try:
        return config_class(**settings)
    except (StrictDataclassError, TypeError) as error:
        raise InputError(f"{config_class.__name__}: {' '.join(str(error).split())}") from error


def build_model(model_class: type[Model], processor: AskwellProcessor, settings: Mapping[str, Any]) -> Model:
    """An untrained model with the config `settings`, sized for the processor's words and categories."""
    model = model_class(
        build_config(model_class, {**settings, **(processor.config_values if model_class.uses_processor else {})})
    )
    if isinstance(model, QuestionerModel) and model.config.copy_labels:
        first_words = [
            processor.word_ids[words[0]] if (words := words_of(name)) else PAD for name in processor.categories
        ]
        model.label_words.copy_(torch.tensor([PAD, *first_words]))
    return model
