"""Saving over what a folder holds already, and companions that are a user's own."""

import json
import shutil
from contextlib import chdir
from pathlib import Path
from unittest.mock import Mock

import pytest
import torch
from transformers import AutoConfig, AutoModel, pipeline

from askwell import AskwellProcessor, InputError, OracleModel
from askwell.hub.publish import preview
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.checkpoint import Checkpoint
from tests.tiny import tiny_checkpoint, tiny_processor
from tests.tiny_checkpoints import SCENE, save_natural

pytestmark = pytest.mark.slow


class ScaleConfig(AskwellConfig):
    model_type = "my_scale"
    width: int = 3


class ScaleModel(AskwellModel):
    config: ScaleConfig

    def __init__(self, config):
        super().__init__(config)
        self.layer = torch.nn.Linear(config.width, 1)
        self.post_init()


class LouderOracle(OracleModel):
    pass


AutoConfig.register(ScaleConfig.model_type, ScaleConfig)
AutoModel.register(ScaleConfig, ScaleModel)


def other_words():
    return tiny_checkpoint(processor=tiny_processor(["is it big?"]))


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def test_a_save_removes_the_old_checkpoint_and_nothing_else(tmp_path):
    folder, game = Path(save_natural(tmp_path)), other_words()
    game.save(tmp_path / "clean")
    game.save(folder / "nested")
    game.models["questioner"].save_pretrained(folder / "checkpoint-5")
    (folder / "detector").mkdir()
    for name in ("notes.txt", "README.md", "checkpoint-5/trainer_state.json", "detector/config.json"):
        (folder / name).write_text("{}")
    own = {name for name in names_in(folder) if name.startswith(("notes", "README", "checkpoint-5", "detector", "nes"))}
    (folder / "recipe.yaml").write_text("of the old weights")
    with chdir(folder):
        game.save(".", records={"README.md": b"a card"})
    assert names_in(folder) == names_in(tmp_path / "clean") | own
    assert (folder / "README.md").read_text() == "{}"
    assert Checkpoint.load(folder).digest() == game.digest()


def test_a_card_goes_with_the_weights_that_it_describes(tmp_path):
    first = tiny_checkpoint(seed=1)
    first.save(tmp_path, records={"README.md": f"<!-- weights: {first.digest()} -->".encode()})
    first.save(tmp_path)
    assert (tmp_path / "README.md").exists()
    tiny_checkpoint(seed=2).save(tmp_path)
    assert not (tmp_path / "README.md").exists()


def test_a_questioner_saved_over_a_checkpoint_keeps_the_companions_that_fit_it(tmp_path):
    tiny_checkpoint().save(tmp_path)
    tiny_checkpoint(seed=1).models["questioner"].save_pretrained(tmp_path)
    assert set(Checkpoint.load(tmp_path).models) == {"questioner", "oracle", "guesser"}
    other = other_words()
    other.models["oracle"].save_pretrained(tmp_path / "oracle")
    other.models["questioner"].save_pretrained(tmp_path)
    other.processor.save_pretrained(tmp_path)
    assert set(Checkpoint.load(tmp_path).models) == {"questioner", "oracle"}


def stop_at_move(monkeypatch, moves, stop):
    """Call `stop` before a save's move into or out of its folder, after `moves` of them."""
    replace, made = Path.replace, []

    def interrupted(source, destination):
        if any(".partial-" not in str(path) for path in (source, destination)):
            made.append(source)
            if len(made) == moves + 1:
                stop()
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", interrupted)


@pytest.mark.parametrize("moves", [0, 4, 12, 19])
def test_a_save_that_fails_among_its_last_moves_is_undone(tmp_path, monkeypatch, contents, moves):
    folder, game = Path(save_natural(tmp_path)), other_words()
    before = contents(folder)
    stop_at_move(monkeypatch, moves, Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        game.save(folder)
    assert contents(folder) == before


@pytest.mark.parametrize("moves", [0, 1, 4, 12, 19])
def test_a_save_that_is_killed_among_its_last_moves_is_finished_by_the_next_load(tmp_path, monkeypatch, moves):
    folder, game = Path(save_natural(tmp_path)), other_words()
    stop_at_move(monkeypatch, moves, lambda: shutil.copytree(folder, tmp_path / "killed"))
    game.save(folder)
    assert pipeline("guess-what", model=str(tmp_path / "killed")).checkpoint.digest() == game.digest()
    assert {path.name for path in (tmp_path / "killed").iterdir()} == {path.name for path in folder.iterdir()}


def test_an_unfinished_save_in_a_strangers_folder_touches_nothing_outside_it(tmp_path):
    tiny_checkpoint().save(folder := tmp_path / "given")
    for path in (tmp_path / "mine/notes", folder / ".partial-x/removed/link/notes", folder / ".partial-x/complete"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    (folder / "link").symlink_to(tmp_path / "mine")
    with pytest.raises(InputError, match="involves links"):
        Checkpoint.load(folder)
    assert (tmp_path / "mine/notes").exists()


def test_a_processor_without_words_is_stored_without_a_tokenizer(tmp_path):
    tiny_checkpoint().processor.save_pretrained(tmp_path)
    AskwellProcessor(detector={"id": "some/detector"}).save_pretrained(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["processor_config.json"]
    assert AskwellProcessor.from_pretrained(tmp_path).detector == {"id": "some/detector"}


def test_a_file_in_the_folders_place_is_refused(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(InputError, match="a file has that name"):
        tiny_checkpoint().save(tmp_path / "taken")


def test_a_users_own_model_is_saved_loaded_and_published_as_a_companion(tmp_path):
    (game := tiny_checkpoint()).save(tmp_path / "game")
    scale, oracle = ScaleModel(ScaleConfig(width=5)), LouderOracle(game.models["oracle"].config)
    ours = pipeline("guess-what", model=str(tmp_path / "game"), companions={"scale": scale, "oracle": oracle})
    ours.save_pretrained(folder := tmp_path / "mine")

    again = pipeline("guess-what", model=str(folder))
    assert again(SCENE) == ours(SCENE)
    for found in (again.checkpoint.models["scale"], AutoModel.from_pretrained(folder, subfolder="scale")):
        assert type(found) is ScaleModel and found.layer.weight.equal(scale.layer.weight)
    assert "scale/model.safetensors" in preview(folder, "owner/name")
    maps = [json.loads((folder / role / "config.json").read_bytes())["auto_map"] for role in ("scale", "oracle")]
    assert [each.get("AutoModel") for each in maps] == [None, "askwell_shim.OracleModel"]

    config = folder / "scale" / "config.json"
    config.write_text(config.read_text().replace("my_scale", "unheard_of"))
    with pytest.raises(InputError, match=r"'unheard_of'.*AutoConfig\.register"):
        Checkpoint.load(folder)


def test_a_role_cannot_leave_the_folder():
    with pytest.raises(InputError, match="name of a subfolder"):
        tiny_checkpoint().add("../scale", ScaleModel(ScaleConfig()))
