"""A memory of the latest results of some costly work."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Keeps the values of the `room` keys that were last asked for.

    Args:
        grows: Make room for twice the new keys of any one call, since an epoch of training comes back to them all.
    """

    def __init__(self, room: int, grows: bool = False) -> None:
        self._known, self._room, self._grows, self._lock = OrderedDict[K, V](), room, grows, Lock()

    def values(self, keys: Sequence[K], compute: Callable[[list[K]], Mapping[K, V]]) -> list[V]:
        """The value of each key. `compute` gets those that are new, each once, and runs outside the lock."""
        with self._lock:
            found = {key: self._known[key] for key in keys if key in self._known}
        if new := [key for key in dict.fromkeys(keys) if key not in found]:
            found |= compute(new)
        with self._lock:
            for key in keys:
                self._known[key] = found[key]
                self._known.move_to_end(key)
            self._room = max(self._room, 2 * len(new) * self._grows)
            while len(self._known) > self._room:
                self._known.popitem(last=False)
        return [found[key] for key in keys]
