"""The feature cache: a safetensors file with one row of backbone features per image id."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version
from askwell.core.records import FORMAT_VERSION
from askwell.data.text import existing_file
from askwell.vision.cache import CacheUpdate, PhotoCache

if TYPE_CHECKING:
    from askwell.models.checkpoint import Checkpoint
    from askwell.vision.backbone import Backbone


class FeatureCache(PhotoCache[np.ndarray]):
    """Maps an image id to its features, float32 [size]."""

    @property
    def backbone(self) -> dict[str, Any]:
        """The description of the backbone. Imported features have the `id` None."""
        return self.model

    @property
    def size(self) -> int:
        """The length of a feature vector."""
        return len(next(iter(self.values()), ()))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `askwell features` wrote."""
        try:
            with safe_open(existing_file(path), framework="numpy") as file:
                header = json.loads((file.metadata() or {})["askwell"])
                features = file.get_tensor("features")
        except (OSError, SafetensorError, KeyError) as error:
            raise InputError(f"{path}: not a feature cache that `askwell features` wrote ({error})") from error
        check_format_version(header["format_version"], path)
        entries = dict(zip(header["image_ids"], features, strict=True))
        return cls(header["backbone"], entries, header["digests"], header.get("model_files"))

    def save(self, path: str | Path) -> None:
        """Write the tensor `features` [images, size], with the image ids in the file's metadata."""
        header = {
            "format_version": FORMAT_VERSION,
            "backbone": self.backbone,
            "image_ids": list(self),
            "digests": self.digests,
            "model_files": self.model_files,
        }
        features = np.array(list(self.values()), dtype=np.float32)
        with atomic_path(path) as draft:
            save_file({"features": features}, draft, metadata={"askwell": json.dumps(header)})


def cache_features(photos: Mapping[str, Path], path: Path, backbone: "Backbone", batch_size: int = 8) -> CacheUpdate:
    """Bring the feature cache at `path` up to date with the photos, given by image id."""
    cache = FeatureCache.resume(path, backbone.description)
    cache.warn_of_others(path, photos)
    return cache.update(path, photos, lambda images, _: list(backbone(images)), batch_size)


def check_features(checkpoint: "Checkpoint", views: list[str], backbone: Mapping[str, Any] | None) -> None:
    """Refuse to run the backbone view without features, or on those of another backbone."""
    if "backbone" not in views:
        return
    if backbone is None:
        raise InputError(f"{checkpoint.source} has the backbone view: give it a cache from `askwell features`")
    if (own := checkpoint.processor.backbone) and own.get("id") != backbone.get("id"):
        raise InputError(f"{checkpoint.source} learned from the features of {own.get('id')}, not {backbone.get('id')}")
