import os
import tempfile

_CACHE = tempfile.TemporaryDirectory(prefix="askwell-tests-")
os.environ["HF_DATASETS_CACHE"] = _CACHE.name
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest  # noqa: E402
import torch  # noqa: E402
from hypothesis import settings  # noqa: E402

settings.register_profile("askwell", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("askwell")


def pytest_addoption(parser):
    parser.addoption("--device", default="cuda", help="where the tests marked gpu run; cpu rehearses them")


@pytest.fixture
def device(request):
    return request.config.getoption("device")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and item.config.getoption("device") != "cpu" and not torch.cuda.is_available():
        pytest.skip("needs a CUDA device")
