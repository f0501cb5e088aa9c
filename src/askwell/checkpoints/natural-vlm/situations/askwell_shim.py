"""Lets `trust_remote_code=True` find askwell's classes. It needs the package askwell to be installed."""

import askwell


def __getattr__(name):
    if not name.endswith(("Config", "Model", "Processor")):
        raise AttributeError(name)
    return getattr(askwell, name)
