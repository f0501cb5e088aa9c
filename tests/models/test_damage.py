"""A damaged checkpoint or an unusable number gets a message, never a traceback or a NaN."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch

from askwell import OracleModel
from askwell.core.errors import InputError
from askwell.models.checkpoint import Checkpoint
from askwell.vision.backbone import Backbone
from tests.tiny import random_scenes, tiny_checkpoint, tiny_processor

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    tiny_checkpoint().save(folder := tmp_path_factory.mktemp("saved"))
    return folder


@pytest.mark.parametrize(
    "name",
    [
        "model.safetensors",
        "oracle/model.safetensors",
        "guesser/config.json",
        "tokenizer.json",
        "generation_config.json",
    ],
)
def test_a_cut_file_or_an_lfs_pointer_is_named(saved, tmp_path, name):
    file = shutil.copytree(saved, tmp_path / "copy") / name
    for content, cause in [(file.read_bytes()[:-9], "is damaged"), (b"", "is damaged"), (POINTER, "is a Git LFS")]:
        file.write_bytes(content)
        with pytest.raises(InputError, match=f"copy/{name}: {cause}"):
            Checkpoint.load(tmp_path / "copy")


@pytest.mark.parametrize("value", [torch.nan, torch.inf])
def test_weights_that_are_no_numbers_are_refused(tmp_path, value):
    oracle = tiny_checkpoint().models["oracle"]
    name, weight = list(oracle.named_parameters())[-1]
    weight.data.view(-1)[0] = value
    oracle.save_pretrained(tmp_path)
    with pytest.raises(InputError, match=f"{name} holds NaN or infinity"):
        OracleModel.from_pretrained(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"features": np.array([1, 3e38])}, "its features should be finite numbers of at most 1,000,000"),
        ({"features": np.array([1, np.nan])}, "its features should be finite"),
        ({"width": 1e-50}, "its size or a box"),
    ],
)
def test_a_scene_that_would_give_nan_is_named(change, message):
    good, bad = (replace(scene, features=np.ones(2)) for scene in random_scenes(2))
    with pytest.raises(InputError, match=f"image {bad.image_id}: {message}"):
        tiny_processor().encode_scenes([good, replace(bad, **change)])


@pytest.mark.parametrize("load", [Checkpoint.load, Backbone])
def test_offline_mode_is_named_as_the_cause(monkeypatch, load):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="offline mode is on"):
        load("nobody/not-in-any-cache")
