import pytest
import torch
from filelock import FileLock

from askwell.core.errors import InputError
from askwell.data.games import read_games
from askwell.game.recurrent.games import play
from askwell.game.targets import write_targets
from askwell.game.training import learners
from askwell.models.checkpoint import Checkpoint
from askwell.recipes import train
from askwell.training.loop import DivergedError, batch_rows, rate_factor
from askwell.training.settings import OptimizerSettings
from tests.tiny import random_scenes, tiny_checkpoint
from tests.training import probes
from tests.training.recipes import game_stages, log_of, weights_in, write_recipe

pytestmark = pytest.mark.slow


@pytest.fixture
def playing(tmp_path):
    """A recipe of self-play alone, from untrained models."""
    tiny_checkpoint().save(tmp_path / "start")
    return write_recipe(tmp_path, {"play": game_stages(tmp_path)["play"]}, init=str(tmp_path / "start"))


def changed_models(folder):
    before, after = weights_in(folder / "start"), weights_in(folder / "run")
    return {key.split(":")[0].removesuffix("model.safetensors") for key in after if not after[key].equal(before[key])}


def test_every_row_is_visited_once_an_epoch():
    rows = [row for start in range(0, 20, 4) for row in batch_rows(start, 4, size=10, seed=1)]
    assert sorted(rows[:10]) == sorted(rows[10:]) == list(range(10))
    assert rows[:10] != rows[10:]


def test_the_rate_rises_holds_and_falls():
    settings = OptimizerSettings(warmup=0.2, decay=0.4)
    assert [rate_factor(step, 10, settings) for step in range(10)] == [0.5, 1, 1, 1, 1, 1, 1, 0.75, 0.5, 0.25]


def test_a_supervised_stage_takes_only_the_games_of_its_status(tmp_path):
    stages = game_stages(tmp_path) | {"questioner": None, "play": None}
    stages["oracle"]["status"], stages["guesser"]["status"] = ["success"], ["incomplete"]
    with pytest.raises(InputError, match="none of the 60 rows of its data has objects and the status incomplete"):
        train(write_recipe(tmp_path, stages))
    summaries = train(write_recipe(tmp_path, stages | {"guesser": None}), overwrite=True)
    assert 0 < summaries["oracle"]["games"] == len(read_games(tmp_path / "run/training/games.jsonl", ["success"])) < 60


def test_a_recipe_gives_a_checkpoint_and_logs_each_reward(tmp_path):
    summaries = train(write_recipe(tmp_path, game_stages(tmp_path), half=True))
    assert set(Checkpoint.load(tmp_path / "run").models) == {"questioner", "oracle", "guesser"}
    assert {weight.dtype for weight in weights_in(tmp_path / "run").values()} == {torch.float16}
    log = log_of(tmp_path / "run", "play")
    rewards = {"reward/goal", "reward/progressive", "reward/informativeness"}
    assert rewards | {"success", "questions", "entropy", "baseline_error"} <= set(log[0])
    assert summaries["play"]["validation"]["success"] == pytest.approx(
        max(line.get("validation/success", 0) for line in log), abs=1e-5
    )


@pytest.mark.parametrize("together, changed", [("[]", {""}), ("[guesser, oracle]", {"", "guesser/", "oracle/"})])
def test_self_play_trains_only_what_it_is_asked_to(playing, together, changed):
    train(playing, [f"stages.play.together={together}"])
    assert changed_models(playing.parent) == changed


def test_held_out_targets_are_never_played(playing, monkeypatch):
    monkeypatch.setattr(probes, "TARGETS", [])
    scenes = random_scenes(30)
    write_targets(
        [(s.image_id, item.id) for s in scenes for item in s.objects[:1] + s.objects[2:]], playing.parent / "t"
    )
    train(
        playing, [f"stages.play.held_out={playing.parent / 't'}", f"stages.play.rewards.spy.use={probes.__name__}:spy"]
    )
    assert probes.TARGETS == [1] * 24


def test_accumulating_two_batches_equals_one_of_twice_the_size(tmp_path):
    stages = {
        name: stage for name, stage in game_stages(tmp_path).items() if name in ("simulate", "vocabulary", "guesser")
    }
    stages["guesser"] |= {"unknown_rate": 0, "optimizer": {"name": "sgd", "learning_rate": 0.1}, "keep": "last"}
    recipe = write_recipe(tmp_path, stages)
    train(recipe)
    train(recipe, [f"output={tmp_path / 'halves'}", "stages.guesser.batch_size=2", "stages.guesser.accumulation=2"])
    torch.testing.assert_close(weights_in(tmp_path / "halves"), weights_in(tmp_path / "run"))


def test_a_loss_that_is_no_number_stops_the_run_and_keeps_the_last_state(playing, monkeypatch):
    monkeypatch.setattr(probes, "TARGETS", [])
    overrides = [f"stages.play.rewards.odd.use={probes.__name__}:fails_in_the_fourth_batch"]
    with pytest.raises(DivergedError, match=r"step 4: reward/odd is nan.*state\.safetensors"):
        train(playing, overrides)
    train(playing, overrides)
    assert len(probes.TARGETS) == 4 * (4 + 4)  # The second run played steps 3 to 6 only.
    assert all(weight.isfinite().all() for weight in weights_in(playing.parent / "run").values())


def test_another_runs_output_is_only_replaced_on_request(playing):
    output = playing.parent / "run"
    train(playing)
    first = weights_in(output)
    (output / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"seed differs.*--overwrite"):
        train(playing, ["seed=1"])
    with pytest.raises(InputError, match="starts from it"):
        train(playing, [f"init={output}"], overwrite=True)
    with FileLock(output / "training" / ".lock"), pytest.raises(InputError, match="another run is writing"):
        train(playing)
    torch.testing.assert_close(weights_in(output), first, atol=0, rtol=0)
    train(playing, ["seed=1"], overwrite=True)
    assert any(not weight.equal(first[key]) for key, weight in weights_in(output).items())
    assert (output / "notes.txt").read_text() == "mine"


def test_a_folder_that_holds_no_run_is_never_written_to(playing):
    before = sorted((playing.parent / "start").rglob("*"))
    with pytest.raises(InputError, match="not empty"):
        train(playing, [f"output={playing.parent / 'start'}"], overwrite=True)
    assert sorted((playing.parent / "start").rglob("*")) == before


def test_a_run_that_failed_before_saving_anything_does_not_hold_its_output(playing):
    with pytest.raises(InputError, match=r"missing\.json"):
        train(playing, ["stages.play.train=missing.json"])
    assert train(playing)["play"]["steps"] == 6


def test_each_run_in_a_process_has_its_own_precision_and_auto_follows_the_hardware(playing, monkeypatch):
    monkeypatch.setattr(probes, "AUTOCAST", [])
    overrides = ["stages.play.steps=1", "stages.play.rewards.spy.use=tests.training.probes:precision_spy"]
    for precision, has_bf16 in [("auto", False), ("auto", True), ("null", True)]:
        monkeypatch.setattr("askwell.training.train.has_bf16", lambda has_bf16=has_bf16: has_bf16)
        train(playing, [*overrides, f"mixed_precision={precision}"], overwrite=True)
    assert probes.AUTOCAST == [False, True, False]


def test_forget_bias_opens_only_the_forget_gates_of_a_new_model(tmp_path):
    stages = {
        name: stage for name, stage in game_stages(tmp_path).items() if name in ("simulate", "vocabulary", "guesser")
    }
    stages["guesser"] |= {"forget_bias": 3, "optimizer": {"learning_rate": 1e-9}}
    stages["again"] = stages["guesser"] | {"config": None}
    stages["questioner"] = game_stages(tmp_path)["questioner"]
    train(write_recipe(tmp_path, stages))
    biases = Checkpoint.load(tmp_path / "run").models["guesser"].tracker.lstm.word_gates.bias.view(4, -1)
    assert biases.mean(1).tolist() == pytest.approx([0, 3, 0, 0], abs=1e-4)


@pytest.mark.parametrize("decoder", ["greedy", "sampling"])
def test_validation_games_use_the_decoder(playing, monkeypatch, decoder):
    used = []
    monkeypatch.setattr(learners, "play", lambda *given: used.append(given[3].decoder) or play(*given))
    train(playing, [f"stages.play.decoder={decoder}"])
    assert (used[0], used[-1]) == ("sampling", decoder)
