import os
from types import SimpleNamespace

import pytest
import torch
from transformers import BertConfig, BertModel

from askwell import InputError
from askwell.models.frozen import downloads
from askwell.models.frozen.access import using_hub_options
from askwell.models.frozen.text_encoder import TextEncoder
from askwell.vision import Detector
from askwell.vision.regions import SlotModel
from tests.tiny_vision import tiny_detector

TINY_BERT = {"vocab_size": 9, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}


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


def test_an_encoder_without_its_tokenizers_files_is_refused(tmp_path):
    BertModel(BertConfig(**TINY_BERT)).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="tokenizer's files are missing"):
        TextEncoder(str(tmp_path))


def test_cut_weights_in_the_callers_cache_are_named_with_a_remedy(tmp_path):
    snapshot = tmp_path / "models--some--encoder/snapshots" / (commit := "a" * 40)
    BertModel(BertConfig(**TINY_BERT)).save_pretrained(snapshot)
    os.truncate(snapshot / "model.safetensors", 500)
    with (
        using_hub_options({"cache_dir": tmp_path, "local_files_only": True}),
        pytest.raises(InputError, match=rf"{commit}/model\.safetensors: is damaged or cut short; delete it"),
    ):
        TextEncoder("some/encoder", commit)
