from types import SimpleNamespace

import torch

from askwell.models.frozen import downloads
from askwell.vision import Detector
from askwell.vision.regions import SlotModel
from tests.tiny_vision import tiny_detector


def test_users_of_one_network_share_it_but_not_across_precisions(tmp_path):
    folder = tiny_detector(tmp_path)["id"]
    first, second = Detector(folder, threshold=0.1), SlotModel(folder, threshold=0.9)
    assert first.model is second.model is not Detector(folder, dtype=torch.bfloat16).model
    assert (first.threshold, second.threshold) == (0.1, 0.9)


def test_a_download_is_announced_with_its_size_unless_it_is_cached(monkeypatch, caplog):
    monkeypatch.setattr(downloads, "hf_hub_download", lambda *_, **__: SimpleNamespace(file_size=1_500_000_000))
    monkeypatch.setattr(downloads, "try_to_load_from_cache", lambda id, *_, **__: id == "some/cached" and "a path")
    for name in ("some/cached", "some/model"):
        downloads.announce(name, None)
    assert caplog.messages == ["Downloading some/model, 1,500 MB. It is kept for next time."]
