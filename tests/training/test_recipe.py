from pathlib import Path

import pytest
from typer.testing import CliRunner

from askwell.cli import command
from askwell.core.errors import InputError
from askwell.recipes import read_recipe

BASE = """\
output: ~/my runs/first
mixed_precision: no
paths: {scenes: some folder/scenes.json}
stages:
  play:
    kind: self_play
    train: ${scenes}
    held_out: ${output}/targets.json
    rewards: {goal: {}, progressive: {weight: 2}}
    steps: 10
    optimizer: {learning_rate: 1e-4}
"""


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    return tmp_path / "base.yaml"


@pytest.mark.parametrize("encoding, newline", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_numbers_and_paths_are_read_as_people_write_them(recipe, encoding, newline):
    recipe.write_text(BASE, encoding=encoding, newline=newline)
    read = read_recipe(recipe)
    stage = read.stages["play"]
    assert (stage.optimizer.learning_rate, read.mixed_precision) == (0.0001, "no")
    assert (stage.train, stage.held_out) == (
        Path("some folder/scenes.json"),
        Path.home() / "my runs/first/targets.json",
    )


def test_a_recipe_extends_another_and_overrides_come_last(recipe):
    child = recipe.with_name("child.yaml")
    child.write_text("extends: base.yaml\nseed: 3\nstages: {play: {steps: 20, batch_size: 2}}")
    read = read_recipe(child, ["stages.play.steps=30", "stages.play.rewards.goal=null", "paths.scenes=007 #1.json"])
    stage = read.stages["play"]
    assert (read.seed, stage.steps, stage.batch_size, stage.train) == (3, 30, 2, Path("007 #1.json"))
    assert {name: reward.weight for name, reward in stage.rewards.items()} == {"progressive": 2}


@pytest.mark.parametrize(
    "override, message",
    [
        ("sead=1", "sead: unknown key"),
        ("stages.play.optimizer.learning_rat=1", "stages.play.optimizer.learning_rat: unknown key"),
        ("stages.play.rewards.goal.wieght=1", "wieght: unknown key"),
        ("stages.play.rewards.gaol={}", "gaol"),
        ("stages.plya=null", "plya"),
        ("stages.more={kind: simulate, scenes: a, file: b, simulator: {gmes: 1}}", "simulator.gmes: unknown key"),
        ("paths.scene=x", "paths.scene: unknown key"),
        ("stages.play.train=${scens}", "'scens' is not in `paths`; try 'scenes'"),
        ("stages.play.steps=0", "stages.play.steps: Input should be greater than 0"),
        ("stages.play.steps=null", "give steps or epochs"),
        ("stages.play.kind=selfplay", "selfplay"),
        ("seed", "key=value"),
    ],
)
def test_a_mistake_is_named(recipe, override, message):
    with pytest.raises(InputError, match=message):
        read_recipe(recipe, [override])


@pytest.mark.parametrize(
    "text, message",
    [
        (BASE + "    steps: 5", "'steps' is repeated.*line 12"),
        ("a: [", "not valid YAML"),
        ("", "must be a mapping"),
        ("extends: base.yaml", "extends itself"),
    ],
)
def test_a_broken_file_is_named(recipe, text, message):
    recipe.write_text(text)
    with pytest.raises(InputError, match=f"base.yaml.*{message}"):
        read_recipe(recipe)


def test_the_projects_recipes_are_valid_with_their_own_outputs_and_their_configs_exist():
    bases = ("data.yaml", "reinforce.yaml")  # These are whole only once another file extends them.
    files = [path for path in Path("training").glob("[gn]*/**/*.yaml") if path.parent.name != "data"]
    recipes = [read_recipe(path) for path in files if path.name not in bases]

    assert len({recipe.output for recipe in recipes}) == len(recipes) > 30
    configs = [getattr(stage, "config", None) for recipe in recipes for stage in recipe.stages.values()]
    assert all(config.read()["model_type"].startswith("askwell_") for config in configs if config and config.file)


def test_a_packaged_recipe_and_its_configs_are_found_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.yaml").write_text("extends: game/own-objects\nseed: 3\n")
    packaged, mine = (read_recipe(name, ["paths.scenes=s.json"]) for name in ("game/own-objects", "mine.yaml"))
    assert mine == packaged.model_copy(update={"seed": 3})
    assert mine.stages["oracle"].config.read()["relations"] is True
    with pytest.raises(InputError, match="askwell recipes"):
        read_recipe("game/own-object")


def test_recipes_are_listed_and_printed():
    listed, printed = (CliRunner().invoke(command, ["recipes", *name]).stdout for name in ([], ["game/goal"]))
    assert "game/own-objects" in listed and "natural/full/d1" in listed and "accelerate" not in listed
    assert printed == Path("training/game/goal.yaml").read_text()
