"""The module in a saved model's folder that `trust_remote_code=True` loads."""

from typing import Any

SHIM_MODULE = "askwell_shim"
SHIM = '''"""Lets `trust_remote_code=True` find askwell's classes. It needs the package askwell to be installed."""

from askwell import (
    AskwellProcessor,
    DynamicDiscriminatorConfig,
    DynamicDiscriminatorModel,
    GuesserConfig,
    GuesserModel,
    OracleConfig,
    OracleModel,
    QuestionerConfig,
    QuestionerModel,
    StaticDiscriminatorConfig,
    StaticDiscriminatorModel,
)
'''
"""It names every model, because `transformers` reads the shim at the root even for a model in a subfolder."""


def auto_map(model_class: type[Any]) -> dict[str, str]:
    """The entry of config.json that points the Auto classes at the shim."""
    names = {
        "AutoConfig": model_class.config_class.__name__,
        "AutoModel": model_class.__name__,
        "AutoProcessor": "AskwellProcessor",
    }
    return {auto_class: f"{SHIM_MODULE}.{name}" for auto_class, name in names.items()}
