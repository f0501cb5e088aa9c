"""Keeps what a frozen model made of each photo, so that no photo is looked at twice."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.files import progress, user_path
from askwell.data.photos import load_photo

logger = logging.getLogger(__name__)
Value = TypeVar("Value")
_SECONDS_BETWEEN_SAVES = 60


@dataclass
class CacheUpdate:
    """How many photos were computed, how many were there already, and the message for each unreadable one."""

    computed: int = 0
    reused: int = 0
    failed: list[str] = field(default_factory=list)


class PhotoCache(Mapping[str, Value], Generic[Value]):
    """Values by image id, with the description of the model that made them and a digest of each photo."""

    def __init__(
        self,
        model: Mapping[str, Any],
        entries: Mapping[str, Value] | None = None,
        digests: Mapping[str, str] | None = None,
    ) -> None:
        self.model, self.entries, self.digests = dict(model), dict(entries or {}), dict(digests or {})

    def __getitem__(self, image_id: str) -> Value:
        return self.entries[image_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a cache file."""
        raise NotImplementedError

    def save(self, path: str | Path) -> None:
        """Write the cache file, atomically."""
        raise NotImplementedError

    @classmethod
    def resume(cls, path: Path, model: Mapping[str, Any]) -> Self:
        """The cache at `path`, or an empty one. A cache that another model made is refused and left as it is."""
        cache = cls.load(path) if user_path(path).exists() else cls(model)
        if cache.model != model:
            raise InputError(f"{path}: was made with {cache.model}, not {model}. Choose another file, or delete it.")
        return cache

    def update(
        self,
        path: Path,
        photos: Mapping[str, Path],
        compute: Callable[[Sequence[Image], Sequence[Path]], Sequence[Value]],
        batch_size: int = 1,
    ) -> CacheUpdate:
        """Compute the photos that are new or changed, saving to `path` as it goes and when interrupted."""
        return self.update_by_id(
            path, photos, lambda images, ids: compute(images, [photos[i] for i in ids]), batch_size
        )

    def update_by_id(
        self,
        path: Path,
        photos: Mapping[str, Path],
        compute: Callable[[Sequence[Image], Sequence[str]], Sequence[Value]],
        batch_size: int = 1,
        context: Callable[[str], str] = lambda _: "",
    ) -> CacheUpdate:
        """`update`, for a `compute` that takes image ids. `context` gives what else an image's value depends on."""
        digests = {image_id: _digest(file, context(image_id)) for image_id, file in photos.items()}
        stale = [image_id for image_id, digest in digests.items() if self.digests.get(image_id) != digest]
        report, saved_at = CacheUpdate(reused=len(photos) - len(stale)), time.monotonic()
        try:
            for start in progress(range(0, len(stale), batch_size), f"Filling {path.name}"):
                images = self._read({key: photos[key] for key in stale[start : start + batch_size]}, report)
                values = compute(list(images.values()), list(images)) if images else []
                self.entries.update(zip(images, values, strict=True))
                self.digests.update({image_id: digests[image_id] for image_id in images})
                report.computed += len(images)
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self.save(path)
                    saved_at = time.monotonic()
        finally:
            if stale and (self.entries or user_path(path).exists()):
                self.save(path)
        return report

    def _read(self, photos: Mapping[str, Path], report: CacheUpdate) -> dict[str, Image]:
        """Open the photos. An unreadable one is reported, and what was cached for its earlier content is dropped."""
        images = {}
        for image_id, file in photos.items():
            try:
                images[image_id] = load_photo(file)
            except InputError as error:
                logger.warning("Skipped %s", error)
                report.failed.append(str(error))
                self.entries.pop(image_id, None)
                self.digests.pop(image_id, None)
        return images


def _digest(file: Path, context: str) -> str:
    """Identifies a file's content. A file that can't be opened gets a digest that no cached photo has."""
    try:
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: hashlib.sha256(context.encode())).hexdigest()[:16]
    except OSError:
        return "unreadable"
