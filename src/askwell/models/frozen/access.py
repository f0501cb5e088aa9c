"""How the Hub is reached. Frozen models load when they are first needed, long after the caller said how."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

HUB_OPTIONS = ("token", "cache_dir", "local_files_only")
_CURRENT: ContextVar[Mapping[str, Any] | None] = ContextVar("hub_options", default=None)


def hub_options() -> dict[str, Any]:
    """The caller's `token`, `cache_dir` and `local_files_only`, for any call that may download."""
    return dict(_CURRENT.get() or {})


@contextmanager
def using_hub_options(options: Mapping[str, Any]) -> Iterator[None]:
    """Within the block, in this thread, frozen models are fetched with those of `options` that concern the Hub."""
    reset = _CURRENT.set(hub_options() | {name: options[name] for name in HUB_OPTIONS if options.get(name) is not None})
    try:
        yield
    finally:
        _CURRENT.reset(reset)
