"""No command writes over one of its own inputs."""

import json

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from askwell.cli import command
from askwell.cli.guard import GuardedCommand
from askwell.core.errors import InputError
from askwell.data.inputs import check_not_input
from tests.tiny import coco_of, random_scenes

FILES = ["a.json", "b.jsonl", "study/responses.sqlite", "model/oracle/config.json", "set/data.yaml", "set/labels/a.txt"]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in map(tmp_path.joinpath, FILES):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    (tmp_path / "link").symlink_to("a.json")


@pytest.mark.parametrize(
    "line",
    [
        "study report study --export study/responses.sqlite",
        "simulate a.json -o ./set/../a.json",
        "simulate set --held-out a.json -o link",
        "hold-out set/data.yaml -o set/labels/a.txt",
        "features a.json -o a.json",
        "evaluate game --model game --games b.jsonl --transcripts b.jsonl",
        "evaluate oracle --model model --games b.jsonl -o model/oracle/config.json",
        "evaluate natural --data a.json --model natural --compare link --compare b.jsonl --save-predictions b.jsonl",
        "evaluate natural --data link --model natural --save-predictions b.jsonl -o b.jsonl",
        "plot rounds ours=a.json -o a.json",
    ],
)
def test_an_output_that_is_an_input_is_refused(tmp_path, line):
    with pytest.raises(InputError, match="choose another"):
        CliRunner().invoke(command, line.split(), catch_exceptions=False)
    assert {(tmp_path / name).read_text() for name in FILES} == {"mine"}


def test_an_earlier_output_may_be_replaced_even_beside_the_inputs(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(coco_of(random_scenes(3))))
    assert CliRunner().invoke(command, ["hold-out", "a.json", "-o", "b.jsonl"]).exit_code == 0
    assert len(json.loads((tmp_path / "b.jsonl").read_text())["targets"]) == 3
    check_not_input("b.jsonl", [tmp_path, "x" * 5000, "~nobody-at-all/a"])


def test_every_command_is_guarded():
    def leaves(group):
        return [
            leaf for each in group.commands.values() for leaf in (leaves(each) if hasattr(each, "commands") else [each])
        ]

    assert {type(leaf) for leaf in leaves(get_command(command))} == {GuardedCommand}
