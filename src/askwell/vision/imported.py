"""Reads features that were computed elsewhere, from NPZ or HDF5 files."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from askwell.core.errors import InputError
from askwell.data.photos import image_id_of
from askwell.vision.features import FeatureCache

_ID_ARRAYS = ("image_ids", "ids", "idx2img")


def import_features(path: Path) -> FeatureCache:
    """Read a matrix `features` with a matching array of ids, or else one vector under each image id."""
    try:
        with np.load(path, allow_pickle=False) if path.suffix.lower() == ".npz" else h5py.File(path, "r") as arrays:
            names, vectors = _rows_of(arrays)
            return _checked_cache(path.name, names, vectors)
    except (OSError, ValueError, TypeError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: can't import these features: {error}") from error


def _rows_of(arrays: Mapping[str, Any]) -> tuple[list[Any], Any]:
    if "features" not in arrays:
        return list(arrays), [arrays[name][()] for name in arrays]
    ids = next((name for name in _ID_ARRAYS if name in arrays), None)
    if ids is None:
        raise ValueError(f"`features` has no array of image ids beside it, named one of {', '.join(_ID_ARRAYS)}")
    return arrays[ids][()].ravel().tolist(), arrays["features"][()]


def _checked_cache(source: str, names: list[Any], vectors: Any) -> FeatureCache:
    if len(names) != len(vectors) or not names:
        raise ValueError(f"it has {len(names)} image ids for {len(vectors)} rows of features")
    cache = FeatureCache({"id": None, "imported_from": source})
    for name, values in zip(names, vectors, strict=True):
        image_id, vector = _image_id(name), np.asarray(values, dtype=np.float32).squeeze()
        if vector.ndim != 1 or (cache and len(vector) != cache.size):
            raise ValueError(f"image {image_id} has the shape {vector.shape}; all need one vector of one length")
        if not np.isfinite(vector).all():
            raise ValueError(f"image {image_id} has a value that is not finite")
        if image_id in cache:
            raise ValueError(f"image {image_id} occurs twice")
        cache.entries[image_id] = vector
    return cache


def _image_id(name: bytes | str | float) -> str:
    if isinstance(name, float) and name.is_integer():
        name = int(name)
    return image_id_of(name.decode() if isinstance(name, bytes) else str(name))
