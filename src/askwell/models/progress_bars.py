"""`transformers` draws a bar for every model that it loads or saves, however small."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from transformers.utils.logging import set_tqdm_hook


@contextmanager
def only_slow_bars() -> Iterator[None]:
    """Within the block a bar shows only after two seconds, unless the user has set a hook of their own."""
    if (previous := set_tqdm_hook(_delayed)) is not None:
        set_tqdm_hook(previous)
    try:
        yield
    finally:
        if previous is None:
            set_tqdm_hook(None)


def _delayed(make_bar: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> Any:
    return make_bar(*args, **options | {"delay": 2, "leave": False})
