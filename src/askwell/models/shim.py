"""The module in a saved model's folder that `trust_remote_code=True` loads."""

from typing import Any

SHIM_MODULE = "askwell_shim"
SHIM_FILE = f"{SHIM_MODULE}.py"
SHIM = '''"""Lets `trust_remote_code=True` find askwell's classes. It needs the package askwell to be installed."""

import askwell


def __getattr__(name):
    if not name.endswith(("Config", "Model", "Processor")):
        raise AttributeError(name)
    return getattr(askwell, name)
'''
"""It offers every model, because `transformers` reads the shim at the root even for a model in a subfolder."""


def is_ours(kind: type) -> bool:
    """Whether a class is askwell's own, and not a user's."""
    return kind.__module__.startswith("askwell.")


def auto_map(model_class: type[Any]) -> dict[str, str]:
    """The entry of config.json that points the Auto classes at the shim. It can't name a user's own classes."""
    if not is_ours(model_class.config_class):
        return {}
    names = {
        "AutoConfig": model_class.config_class.__name__,
        "AutoModel": next(filter(is_ours, model_class.__mro__)).__name__,
        "AutoProcessor": "AskwellProcessor",
    }
    return {auto_class: f"{SHIM_MODULE}.{name}" for auto_class, name in names.items()}
