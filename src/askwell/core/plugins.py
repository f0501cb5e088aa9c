"""A user's own class or function, named as `module:name` in a recipe or on the command line."""

import pkgutil
import sys
from pathlib import Path
from typing import Any

from askwell.core.errors import InputError


def find(name: str) -> Any:
    """What `module:name` names. The module is installed, or lies in the current folder."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"can't find {name!r} as module:name: {error}") from error


def make(name: str, protocol: type) -> Any:
    """What the class or function `name` makes without arguments, if it has the members of `protocol`."""
    if not callable(maker := find(name)):
        raise InputError(f"{name} should be a class or a function that makes the {protocol.__name__}")
    if not isinstance(made := maker(), protocol):
        lacking = [member for member in vars(protocol) if not (member.startswith("_") or hasattr(made, member))]
        raise InputError(f"{name} makes no {protocol.__name__}: it lacks {', '.join(lacking) or 'some members'}")
    return made
