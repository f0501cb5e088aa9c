import re
from pathlib import Path

import pytest
import torch

from askwell.models._kernels import packed_products


@pytest.mark.parametrize("mkl", [False, torch.backends.mkl.is_available()])
@pytest.mark.parametrize("usual_rows", [64, 196])
@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("width", [1001, 1101])
def test_a_packed_weight_serves_any_rows_and_threads(monkeypatch, request, mkl, usual_rows, bias, width):
    monkeypatch.setattr(packed_products, "_mkl_is_faster", lambda: mkl)
    request.addfinalizer(lambda threads=torch.get_num_threads(): torch.set_num_threads(threads))  # noqa: B008
    layer = torch.nn.Linear(300, width, bias)
    for packing, running in [(1, 1), (1, 3), (4, 1), (2, 2)]:
        torch.set_num_threads(packing)
        product = packed_products.prepare_product(layer, torch.float32, usual_rows)
        torch.set_num_threads(running)
        for shape in [(1,), (2,), (7,), (64,), (65,), (1500,), (3, 5)]:
            inputs = torch.randn(*shape, 600)[..., ::2]
            torch.testing.assert_close(product(inputs), layer(inputs).detach(), atol=1e-4, rtol=0)


@pytest.mark.parametrize("mkl", [False, True])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_plain_product_runs_where_torch_lacks_its_private_operators(monkeypatch, mkl, dtype):
    monkeypatch.setattr(packed_products, "_mkl_is_faster", lambda: mkl)
    for library in ("mkl", "mkldnn"):
        monkeypatch.setattr(torch.ops, library, object())
    layer, inputs = torch.nn.Linear(300, 1001), torch.randn(7, 300, dtype=dtype)
    found = packed_products.prepare_product(layer, dtype, 64)(inputs)
    torch.testing.assert_close(found, layer.to(dtype)(inputs).detach())


def test_private_operators_stand_only_behind_the_boundary():
    source = Path(packed_products.__file__).parents[2]
    users = {
        path.parent.name for path in source.rglob("*.py") if re.search(r"torch\.ops|_reset_state", path.read_text())
    }
    assert users == {"_kernels"}
