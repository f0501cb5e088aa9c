"""A file that keeps what a frozen model computed for each photo, for as long as both are unchanged."""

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
from askwell.models.frozen.hub_model import pinned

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
    """Values by image id.

    Args:
        model: The description of the model that made them.
        entries: The values.
        digests: Of each photo's file.
        model_files: A digest of that model's files, if they are in a folder.
    """

    def __init__(
        self,
        model: Mapping[str, Any],
        entries: Mapping[str, Value] | None = None,
        digests: Mapping[str, str] | None = None,
        model_files: str | None = None,
    ) -> None:
        self.model, self.entries, self.digests = dict(model), dict(entries or {}), dict(digests or {})
        self.model_files = model_files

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
        files = _model_files(model) or cache.model_files
        if cache.model != model or cache.model_files not in (None, files):
            made = f"{cache.model}, not {model}" if cache.model != model else f"other files of {model['id']}"
            raise InputError(f"{path}: was made with {made}. Choose another file, or delete it.")
        cache.model_files = files
        return cache

    def update(
        self,
        path: Path,
        photos: Mapping[str, Path],
        compute: Callable[[Sequence[Image], Sequence[str]], Sequence[Value]],
        batch_size: int = 1,
        digests: Mapping[str, str | None] | None = None,
    ) -> CacheUpdate:
        """Call `compute(images, ids)` for new and changed photos, saving to `path` as it goes and when interrupted.

        `digests` replace those of the photos' files, if a value depends on more than its photo.
        """
        digests = digests or {image_id: file_digest(file) for image_id, file in progress(photos.items(), "Checking")}
        stale = [image_id for image_id, digest in digests.items() if self.digests.get(image_id, "") != digest]
        report, saved_at = CacheUpdate(reused=len(photos) - len(stale)), time.monotonic()
        for image_id in filter(digests.get, stale):  # A file that can't be opened just now may be unchanged.
            self.entries.pop(image_id, None)
            self.digests.pop(image_id, None)
        try:
            for start in progress(range(0, len(stale), batch_size), f"Filling {path.name}"):
                images = _readable({key: photos[key] for key in stale[start : start + batch_size]}, report)
                values = compute(list(images.values()), list(images)) if images else []
                self.entries.update(zip(images, values, strict=True))
                self.digests.update({image_id: digests[image_id] or "" for image_id in images})
                report.computed += len(images)
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self.save(path)
                    saved_at = time.monotonic()
        finally:
            if report.computed or (report.failed and user_path(path).exists()):
                self.save(path)
        return report

    def warn_of_others(self, path: Path, image_ids: Mapping[str, object]) -> None:
        """Entries whose photos weren't given are kept, since they may be those of another folder."""
        if others := [image_id for image_id in self if image_id not in image_ids]:
            message = "%s: also keeps %d images that weren't given, such as %r. Delete the file to drop them."
            logger.warning(message, path, len(others), others[0])


def file_digest(file: Path, context: str = "") -> str | None:
    """A hash of a file's content and some `context`. None if the file can't be opened."""
    try:
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: hashlib.sha256(context.encode())).hexdigest()[:16]
    except OSError:
        return None


def _readable(photos: Mapping[str, Path], report: CacheUpdate) -> dict[str, Image]:
    images = {}
    for image_id, file in photos.items():
        try:
            images[image_id] = load_photo(file)
        except InputError as error:
            logger.warning("Skipped %s", error)
            report.failed.append(str(error))
    return images


def _model_files(model: Mapping[str, Any]) -> str | None:
    """A digest of the weights and settings of a model that is in a folder."""
    if not (model["id"] and (folder := Path(model["id"])).is_dir()):
        return None
    settings = (file_digest(folder / name) for name in ("config.json", "preprocessor_config.json"))
    return "-".join(filter(None, [pinned(str(folder), None), *settings]))
