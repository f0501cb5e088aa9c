"""Tells one input from many, in the forms that stock pipelines, `datasets` and NumPy hand over."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import torch
from PIL.Image import Image
from torch.utils.data import Dataset

_LONGEST_NAME = 300
"""A longer text is a photo in base64, not its name."""


def is_single(inputs: Any) -> bool:
    """Whether `inputs` is one photo or one dict. So is anything unusable, which `preprocess` then refuses."""
    if isinstance(inputs, str | bytes | bytearray | memoryview | Mapping | Image) or hasattr(inputs, "read"):
        return True
    if isinstance(inputs, torch.Tensor) or (isinstance(inputs, np.ndarray) and inputs.dtype.kind not in "OSU"):
        return inputs.ndim < 4
    return not isinstance(inputs, Iterable | Dataset) or getattr(inputs, "ndim", None) == 0


def items_of(inputs: Any) -> Iterator[Any]:
    """Each of many inputs, read when it is needed. A torch dataset may offer only its length and its items."""
    yield from inputs if isinstance(inputs, Iterable) else (inputs[index] for index in range(len(inputs)))


def name_of(given: Any) -> str:
    """The path, URL or id by which the caller knows an input, or the empty string."""
    if isinstance(given, Mapping):
        return next(filter(None, (name_of(given.get(key)) for key in ("scene", "image", "path", "image_id"))), "")
    name = given if isinstance(given, str | int | PathLike) else getattr(given, "filename", "")
    return str(name) if len(str(name)) <= _LONGEST_NAME else ""


def plain(option: Any) -> Any:
    """An option's value, with NumPy's and torch's numbers and arrays turned into Python's."""
    return option.tolist() if isinstance(option, np.generic | np.ndarray | torch.Tensor) else option


@dataclass
class SizedIterator(Iterator[Any]):
    """The results for a dataset. Its length lets a progress bar show the total, as with a stock pipeline."""

    results: Iterator[Any]
    size: int

    def __next__(self) -> Any:
        return next(self.results)

    def __len__(self) -> int:
        return self.size
