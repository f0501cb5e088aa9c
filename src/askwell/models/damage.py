"""Say which file of a checkpoint is damaged, which the libraries that read them don't."""

import json
from pathlib import Path

from safetensors import SafetensorError, safe_open
from torch import nn

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, check_not_lfs_pointer

_READ_FILES = [f"{kind}config.json" for kind in ("", "generation_", "processor_", "preprocessor_", "tokenizer_")]
_READ_FILES += ["tokenizer.json", "model.safetensors", "model-*-of-*.safetensors"]


def check_files(folder: AnyPath) -> None:
    """Refuse a model's or a processor's folder in which a file is cut short, empty or a Git LFS pointer."""
    for path in (path for pattern in _READ_FILES for path in Path(folder).glob(pattern)):
        check_not_lfs_pointer(path)
        try:
            if path.suffix != ".json":
                safe_open(path, "np")
            elif not isinstance(json.loads(path.read_bytes()), dict):
                raise ValueError("it holds no JSON object")
        except (OSError, ValueError, RecursionError, SafetensorError) as error:
            raise InputError(
                f"{path}: is damaged or cut short; delete it, and copy or download it again ({error})"
            ) from None


def check_weights(model: nn.Module, source: object) -> None:
    """Refuse weights that are NaN or infinite, which would make every belief and score NaN."""
    for name, weight in model.state_dict().items():
        if weight.is_floating_point() and not weight.is_meta and not weight.isfinite().all():
            raise InputError(f"{source}: the {type(model).__name__}'s {name} holds NaN or infinity, so it is damaged")
