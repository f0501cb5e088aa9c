"""A mistake anywhere in a recipe is found first, and no failure costs the model that the output holds."""

import resource
import shutil
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Literal

import pytest

from askwell.core.errors import InputError
from askwell.data import read_scenes
from askwell.models.checkpoint import Checkpoint
from askwell.recipes import read_recipe, train
from askwell.training.plan import Plan
from askwell.training.settings import Destination, Location, Settings
from askwell.training.stage import Stage
from tests.tiny import tiny_checkpoint
from tests.training import probes
from tests.training.all_kinds import all_kinds_of_stages
from tests.training.recipes import game_stages, write_recipe

pytestmark = pytest.mark.slow


def files_in(folder, pattern="**/*"):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def model_in(output):
    return {name: content for name, content in files_in(output).items() if name.parts[0] != "training"}


@contextmanager
def files_limited_to(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    with chdir(folder):
        train(write_recipe(Path(), game_stages(Path())))
    (folder / "questions.csv").write_text("image_id,question\n1,Why?\n")
    return folder


@pytest.fixture
def rerun(trained, tmp_path, monkeypatch):
    """Run the recipe again, on a copy of its finished output."""
    monkeypatch.chdir(shutil.copytree(trained, tmp_path, dirs_exist_ok=True))
    read_scenes("scenes.json")  # The row cache is on another disk than the one that some tests fill.
    return lambda *changes, overwrite=True: train("recipe.yaml", changes, overwrite)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("stages.play.valid=scenes.jsn", "stage play: valid: scenes.jsn: no such file"),
        ("stages.play.valid=questions.csv", "stage play: valid: questions.csv: holds no scenes"),
        ("stages.play.features=scenes.json", "stage play: features: .*not a feature cache"),
        ("stages.play.held_out=${output}/training/oracle/../gone.json", "no such file"),
        ("stages.oracle.valid=['${output}/training/play/log.jsonl']", "no such file"),
        ("stages.play.optimizer.part_rates.basline=0.1", "stage play: .*no part is named 'basline'"),
        ("stages.simulate.simulator.human_questions=asked.txt", "asked.txt: no such file"),
        ("stages.simulate.file=scenes.json", "scenes.json: is also an input"),
        ("stages.questioner.config.file=small.json", "stage questioner: config: small.json"),
        ("stages.questioner.config.changes.hiden_size=8", "has no field 'hiden_size'"),
        ("stages.questioner.config.changes.hidden_size=0", "hidden_size must lie between 1 and"),
        ("stages.questioner.config.changes.dropout=2", "dropout must lie between 0 and 1"),
        ("stages.guesser.config.changes.position_bins=-1", "position_bins must lie between"),
        ("stages.guesser.config.changes.error_rate=high", "stage guesser: GuesserConfig"),
        ("stages.oracle=null", "stage play: the checkpoint has no oracle"),
        ("stages.vocabulary=null", "stage oracle: needs a vocabulary"),
        ("report_to=[nope]", "there is no tracker 'nope'"),
        (f"seed={'[' * 3000}{']' * 3000}", "nested too deeply"),
        ("stages.play.rewards=&a {again: *a}", "contains itself"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_found_before_anything_is_removed_or_trained(rerun, trained, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        rerun(change)
    assert files_in(tmp_path / "run") == files_in(trained / "run")


def test_an_input_that_the_overwritten_run_would_take_along_is_refused(rerun):
    with pytest.raises(InputError, match="lies in the run that --overwrite removes"):
        rerun("stages.play=null", "stages.oracle.valid=['${output}/training/play/log.jsonl']")


def test_a_misspelt_natural_reward_is_found_before_the_first_stage(tmp_path):
    stages = all_kinds_of_stages(tmp_path)
    last = [stage for stage in stages.values() if stage["kind"] == "reinforce"][-1]
    last["rewards"] = {"cidre": {}}
    with pytest.raises(InputError, match=r"can't find 'cidre'.*cider"):
        train(write_recipe(tmp_path, stages))
    assert not (tmp_path / "run").exists()


def test_a_new_kind_of_stage_has_its_paths_checked_without_a_line_of_code(tmp_path):
    class Part(Settings):
        sources: dict[str, list[Location]]

    class NewStage(Stage):
        kind: Literal["new"] = "new"
        cache: Destination | None = None
        part: Part | None = None

    plan, reader = Plan(None), NewStage(part={"sources": {"a": [tmp_path, tmp_path / "cache"]}})
    with pytest.raises(InputError, match=r"part\.sources\.a\.1: .*cache: no such file"):
        plan.files(reader)
    plan.files(NewStage(cache=tmp_path / "cache"))
    plan.files(reader)


def test_the_old_model_stays_until_the_new_one_is_whole(rerun, trained, tmp_path, monkeypatch):
    monkeypatch.setattr(probes, "TARGETS", [])
    odd = f"stages.play.rewards.odd.use={probes.__name__}:fails_in_the_fourth_batch"
    with pytest.raises(ArithmeticError):
        rerun(odd, "seed=1")
    assert model_in(tmp_path / "run") == model_in(trained / "run")
    assert files_in(trained / "run").items() <= files_in(tmp_path / "run").items()
    with pytest.raises(InputError, match="--overwrite"):
        rerun("seed=2", overwrite=False)
    rerun(odd, "seed=1", overwrite=False)
    assert files_in(tmp_path / "run", "*.safetensors") != files_in(trained / "run", "*.safetensors")
    rerun("stages.play=null", "stages.questioner=null", "stages.guesser=null")
    assert list(Checkpoint.load(tmp_path / "run").models) == ["oracle"]
    assert {path.parent.name for path in tmp_path.glob("run/*/*/result")} == {"simulate", "vocabulary", "oracle"}


def test_a_run_is_not_reused_once_its_data_has_changed(rerun, trained, tmp_path):
    scenes = tmp_path / "scenes.json"
    scenes.write_bytes(original := scenes.read_bytes())
    rerun(overwrite=False)
    scenes.write_bytes(original.replace(b'"dog"', b'"fox"'))
    with pytest.raises(InputError, match=r"scenes\.json has changed.*--overwrite"):
        rerun(overwrite=False)
    assert model_in(tmp_path / "run") == model_in(trained / "run")
    rerun()
    assert "fox" in Checkpoint.load(tmp_path / "run").processor.categories
    scenes.unlink()
    rerun(overwrite=False)


def test_a_run_is_not_reused_once_the_checkpoint_that_it_began_with_has_changed(tmp_path):
    recipe = write_recipe(tmp_path, {"size": {"kind": "detector", "size": 64}}, init=str(tmp_path / "start"))
    tiny_checkpoint().save(tmp_path / "start")
    train(recipe)
    tiny_checkpoint(seed=1).save(tmp_path / "start")
    with pytest.raises(InputError, match=r"init .* has changed"):
        train(recipe)


@pytest.mark.parametrize(("size", "name"), [(100, "recipe.json"), (10_000, "games.jsonl")])
def test_a_full_disk_names_the_file_and_costs_no_model(rerun, trained, tmp_path, size, name):
    with pytest.raises(InputError, match=f"{name}: can't be written: File too large"), files_limited_to(size):
        rerun()
    assert model_in(tmp_path / "run") == model_in(trained / "run")
    assert not list(tmp_path.rglob(".partial-*"))


def test_weights_that_cannot_be_written_are_named(tmp_path):
    tiny_checkpoint().save(tmp_path / "start")
    recipe = write_recipe(tmp_path, {"size": {"kind": "detector", "size": 64}}, init=str(tmp_path / "start"))
    with pytest.raises(InputError, match=r"size/result: can't be written: File too large"), files_limited_to(3000):
        train(recipe)


@pytest.mark.parametrize("name", ["recipe.json", "oracle/result/summary.json", "play/result/guesser/model.safetensors"])
def test_an_emptied_file_of_a_run_is_named(rerun, tmp_path, name):
    (tmp_path / "run/training" / name).write_text("")
    with pytest.raises(InputError, match=name):
        rerun(overwrite=False)


def test_a_recipe_that_is_nested_without_end_is_refused(tmp_path):
    (tmp_path / "deep.yaml").write_text("output: " + "{a: " * 3000 + "}" * 3000)
    with pytest.raises(InputError, match=r"deep\.yaml: .*nested too deeply"):
        read_recipe(tmp_path / "deep.yaml")
