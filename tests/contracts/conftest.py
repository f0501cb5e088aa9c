import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves


class NoFloat64(TorchDispatchMode):
    """Fails where Apple's GPUs would."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **kwargs or {})
        tensors = [leaf for leaf in tree_leaves([args, result]) if isinstance(leaf, torch.Tensor) and leaf.dim()]
        assert all(tensor.dtype != torch.float64 for tensor in tensors), f"{function} uses float64"
        return result


@pytest.fixture
def no_float64():
    return NoFloat64()


@pytest.fixture
def contents():
    return lambda folder: {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
