import pytest

from tests.tiny_vlm import save_seeing_vlm, save_vlm


@pytest.fixture(scope="session")
def vlm(tmp_path_factory):
    return save_vlm(tmp_path_factory.mktemp("vlm"))


@pytest.fixture(scope="session")
def seeing_vlm(tmp_path_factory):
    return save_seeing_vlm(tmp_path_factory.mktemp("seeing"))
