import pytest

from tests.tiny_vlm import save_vlm


@pytest.fixture(scope="session")
def vlm(tmp_path_factory):
    return save_vlm(tmp_path_factory.mktemp("vlm"))
