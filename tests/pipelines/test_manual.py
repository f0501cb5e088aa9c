import numpy as np
import pytest

from tests.manual import run_examples
from tests.tiny_checkpoints import save_game, save_natural
from tests.tiny_vision import FEATURE_SIZE, noise_photo
from tests.tiny_visual import save_visual
from tests.tiny_vlm import save_vlm


@pytest.mark.filterwarnings("ignore:The model doesn't know")
def test_the_manuals_examples_run(tmp_path):
    (tmp_path / "photos").mkdir()
    for name in ("photo.jpg", "photos/000000000009.jpg"):
        noise_photo().save(tmp_path / name)
    np.savez(tmp_path / "fc8.npz", features=np.ones((1, 3)), image_ids=[9])
    larger = {"game-vision": save_visual(tmp_path / "a"), "natural-vlm": save_vlm(tmp_path / "b")}
    models = save_game(tmp_path), save_natural(tmp_path, ["tags"]), larger
    assert run_examples("for-builders.md", tmp_path, *models)["move"]["question"] is None
    names = run_examples("pipelines.md", tmp_path, *models)
    assert names["move"]["question"] is None
    assert names["vector"].shape == (FEATURE_SIZE,)
