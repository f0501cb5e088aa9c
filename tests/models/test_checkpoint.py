import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file

from askwell import InputError, OracleModel, QuestionerModel
from askwell.models.checkpoint import Checkpoint
from tests.fixtures.make import outputs_of
from tests.tiny import QUESTIONS, tiny_checkpoint, tiny_processor

FIXTURES = sorted(path.parent for path in Path(__file__).parents[1].glob("fixtures/format-*/*/outputs.json"))


@pytest.fixture
def folder(tmp_path):
    tiny_checkpoint().save(tmp_path / "saved")
    return tmp_path / "saved"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_checkpoint_of_a_released_format_still_gives_its_outputs(fixture):
    expected, found = json.loads((fixture / "outputs.json").read_bytes()), outputs_of(Checkpoint.load(fixture))
    assert found.pop("questions") == expected.pop("questions")
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)


def test_the_fixtures_hold_all_five_models():
    configs = [path for fixture in FIXTURES for path in fixture.rglob("config.json")]
    assert len({json.loads(path.read_bytes())["model_type"] for path in configs}) == 5


@pytest.mark.parametrize("seeing", [False, True])
def test_models_and_processor_round_trip_exactly(tmp_path, seeing):
    saved = tiny_checkpoint(seeing, processor=tiny_processor(detector={"id": "some/detector", "threshold": 0.5}))
    saved.save(tmp_path)
    loaded = Checkpoint.load(tmp_path)
    for role, model in saved.models.items():
        torch.testing.assert_close(loaded.models[role].state_dict(), model.state_dict(), atol=0, rtol=0)
    assert outputs_of(loaded)["questions"] == outputs_of(saved)["questions"]
    assert loaded.processor.detector == saved.processor.detector


def test_half_precision_on_disk_loads_as_float32(tmp_path):
    tiny_checkpoint().save(tmp_path, half=True)
    assert OracleModel.from_pretrained(tmp_path, subfolder="oracle").dtype == torch.float32


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda weights: weights.pop("network.head.0.bias"), "lacks network.head.0.bias"),
        (lambda weights: weights.update(stray=torch.ones(1)), "has no place for stray"),
        (lambda weights: weights.update({"network.head.0.bias": torch.ones(9)}), "wrong shape for network.head.0.bias"),
    ],
)
def test_weights_that_do_not_fit_are_refused_by_name(folder, change, message):
    path = folder / "oracle" / "model.safetensors"
    weights = {name: weight.clone() for name, weight in load_file(path).items()}
    change(weights)
    save_file(weights, path)
    with pytest.raises(InputError, match=message):
        Checkpoint.load(folder)


@pytest.mark.parametrize(
    "name", ["guesser/model.safetensors", "config.json", "tokenizer.json", "processor_config.json"]
)
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:100])])
def test_a_missing_or_cut_file_is_refused(folder, name, damage):
    damage(folder / name)
    with pytest.raises(InputError, match="saved"):
        Checkpoint.load(folder).get("questioner", QuestionerModel)


def test_another_tokenizer_of_the_same_size_is_refused(folder, tmp_path):
    tiny_processor([question.replace("left", "right") for question in QUESTIONS]).save_pretrained(tmp_path / "other")
    shutil.copy(tmp_path / "other" / "tokenizer.json", folder)
    with pytest.raises(InputError, match=r"tokenizer.*not those of its questioner \(fingerprint\)"):
        Checkpoint.load(folder)


@pytest.mark.parametrize("name", ["config.json", "guesser/config.json", "processor_config.json"])
def test_a_newer_format_is_refused(folder, name):
    (folder / name).write_text(json.dumps(json.loads((folder / name).read_bytes()) | {"format_version": 99}))
    with pytest.raises(InputError, match="format_version 99 is newer"):
        Checkpoint.load(folder)


def test_a_name_that_is_nothing_lists_the_shipped_ones():
    with pytest.raises(InputError, match="game-tags, game, game-vision, natural, natural-vlm"):
        Checkpoint.load("gmae")
