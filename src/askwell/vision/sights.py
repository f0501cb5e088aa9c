"""A folder that keeps what the finder's frozen models make of each photo, whatever is then looked for in it."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from PIL.Image import Image
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from askwell.core.files import AnyPath, atomic_path, user_path
from askwell.models.frozen.hub_model import PinnedModel

_FOLDER: ContextVar[Path | None] = ContextVar("sights", default=None)


@contextmanager
def cached_sights(folder: AnyPath | None) -> Iterator[None]:
    """Within this block no frozen model of a finder reads a photo or a text twice. It takes 2 MB a photo."""
    token = _FOLDER.set(None if folder is None else user_path(folder))
    try:
        yield
    finally:
        _FOLDER.reset(token)


def remembered(model: PinnedModel, given: Image | str, compute: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
    """What `compute` gives. Its file is named by the pixels or text, the model and its precision."""
    if (folder := _FOLDER.get()) is None:
        return compute()
    shape, content = ([], given.encode()) if isinstance(given, str) else ([given.mode, given.size], given.tobytes())
    about = json.dumps([model.description, str(model.dtype), *shape], sort_keys=True)
    path = folder / f"{hashlib.sha256(about.encode() + content).hexdigest()[:32]}.safetensors"
    with suppress(FileNotFoundError, SafetensorError):
        return load(path.read_bytes())
    tensors = {name: tensor.cpu().contiguous() for name, tensor in compute().items()}
    with atomic_path(path) as draft:
        draft.write_bytes(save(tensors))
    return tensors


def are_kept() -> bool:
    """Whether the caller is within `cached_sights`."""
    return _FOLDER.get() is not None
