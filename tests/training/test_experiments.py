"""The runner of the tables, and the scripts of `training/` that use it."""

import json
import runpy
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from safetensors.torch import load_file, save_file

from askwell import InputError
from askwell.experiments import measured, trained
from askwell.game import ScriptedAnswerer

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/released/stored"
SCRIPTS = ["game/table", "game/vision_table", "game/claims/rows", "game/claims/report", "game/wording"]
SCRIPTS += ["natural/table", "natural/claims", "natural/search"]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


@contextmanager
def script(name):
    """A script's names, while it can import its neighbours."""
    path = ROOT / f"training/{name}.py"
    with patch.object(sys, "path", [str(path.parent), *sys.path]):
        yield runpy.run_path(str(path))
    for neighbour in path.parent.glob("*.py"):
        sys.modules.pop(neighbour.stem, None)


def change_weights(folder):
    path = f"{folder}/model.safetensors"
    save_file({name: 2 * weight for name, weight in load_file(path).items()}, path, {"format": "pt"})


def test_a_result_is_measured_anew_only_if_its_model_or_settings_have_changed(stored):
    calls = iter(range(9))

    def call(settings="greedy"):
        return measured(Path("out.json"), "game", ["player"], settings, lambda: ({}, {"call": next(calls)}))["call"]

    assert [call(), call()] == [0, 0]
    change_weights("player/guesser")
    assert [call(), call(), call("beam")] == [1, 1, 2]
    Path("player/config.json").write_text("{}")
    assert call("beam") == 3


def test_a_run_is_trained_anew_only_if_its_start_has_changed(stored):
    stage = {"kind": "self_play", "train": "scenes.json", "rewards": {"goal": {}}, "steps": 1, "batch_size": 2}
    Path("r.yaml").write_text(json.dumps({"init": "player", "stages": {"play": stage}}))
    run, mark = Path("runs/row"), Path("runs/row/training/play/mark")
    trained("r.yaml", run)
    mark.touch()
    assert trained("r.yaml", run)["play"]["steps"] == 1 and mark.exists()
    with pytest.raises(InputError, match="runs/row holds a run of another recipe"):
        trained("r.yaml", run, ["stages.play.steps=2"])
    change_weights("player/oracle")
    trained("r.yaml", run)
    assert not mark.exists()
    ours, theirs = (load_file(f"{folder}/oracle/model.safetensors") for folder in (run, "player"))
    assert all(ours[name].equal(weight) for name, weight in theirs.items())


@pytest.mark.parametrize("name", SCRIPTS)
def test_every_script_finds_what_it_imports(name):
    with script(name) as names:
        assert names["__doc__"]


def test_a_row_of_the_games_table_is_what_the_command_gave(stored):
    with script("game/table") as table:
        settings = table["PlaySettings"](decoder="sampling", error_rate=0.1)
        figures = table["played"]("row", "player", table["CaseSettings"](scenes="scenes.json"), settings)
    expected = json.loads(Path("expected.json").read_bytes())["evaluations"][0]
    assert figures["success_by_round"] == expected["success_by_round"]


def test_the_stored_verdicts_follow_from_the_stored_rows(monkeypatch):
    monkeypatch.chdir(ROOT)
    expected = json.loads(Path("results/game/claims/verdicts.json").read_bytes())["metrics"]["sampling"]
    with script("game/claims/report") as report:
        found = report["verdicts"]("sampling")
    for claim, tables in expected.items():
        for table, verdict in tables.items():
            assert found[claim][table]["verdict"] == verdict["verdict"]
            assert found[claim][table]["interval"] == pytest.approx(verdict["interval"], abs=1e-4)


def test_the_vision_table_plays_a_saved_copy(stored, monkeypatch, capsys):
    monkeypatch.chdir("pretrained")
    monkeypatch.setattr("askwell.game.VqaAnswerer", lambda _, categories, *a, **k: ScriptedAnswerer(categories))
    for name in ("scenes/test", "outside/aquarium/test", "outside/groceries/test", "outside/chess/test"):
        (path := Path(name + (".json.gz" if name.startswith("scenes") else ".json"))).parent.mkdir(parents=True)
        shutil.copy("scenes.json", path)
        shutil.copytree("photos", path.with_name("photos"))
    options = "--model game-vision-copy --data . --output out --dtype float32 --limit 3"
    with script("game/vision_table") as table:
        table["main"](f"annotated missing pixels outside {options}".split())
    figures = {path.stem: json.loads(path.read_bytes())["metrics"] for path in Path("out").iterdir()}
    assert figures["annotated-5"]["games"] == 3 and figures["annotated-5"]["success"] > 0.6
    assert figures["target-removed"]["success"] == figures["target-removed"]["target_found"] == 0
    assert figures["outside-boxes"]["games"] == 9
    assert "| coco-pixels " in capsys.readouterr().out
