import json
import re

import pytest
from typer.testing import CliRunner

from askwell import GuessWhatPipeline, InputError
from askwell.cli import command
from askwell.cli.demo import SCENE as PARK
from askwell.data.predictions import read_predictions
from tests.tiny_checkpoints import SCENE, save_game, save_natural
from tests.tiny_vision import noise_photo


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return save_game(tmp_path_factory.mktemp("game"))


@pytest.fixture(scope="module")
def natural(tmp_path_factory):
    return save_natural(tmp_path_factory.mktemp("natural"), ["tags"])


@pytest.fixture
def album(tmp_path):
    (folder := tmp_path / "my album").mkdir()
    noise_photo(0).save(folder / "a.png")
    (folder / "b.jpg").write_text("not a photo")
    noise_photo(1).save(folder / "c.JPG")
    return folder


def run(*arguments, typed=None):
    return CliRunner().invoke(command, list(map(str, arguments)), input=typed, catch_exceptions=False)


def test_a_bad_photo_in_a_folder_is_reported_and_the_rest_go_on(natural, album):
    result = run("ask", album, "--model", natural, "--json", "-n", 2)
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(record["image_id"], len(record["questions"])) for record in records] == [("a", 2), ("c", 2)]
    assert "b.jpg" in result.stderr
    assert result.exit_code == 0


def test_a_named_photo_that_is_bad_fails_the_command_but_loses_no_other(natural, album, tmp_path):
    result = run("ask", album / "b.jpg", album / "a.png", "--model", natural, "--output", tmp_path / "out.jsonl")
    assert result.exit_code == 2
    assert list(read_predictions(tmp_path / "out.jsonl")) == ["a"]


def test_the_output_never_replaces_a_photo(natural, album):
    with pytest.raises(InputError, match="is part of the input"):
        run("ask", album, "--model", natural, "--output", album / "a.png")


@pytest.mark.parametrize(("option", "cause"), [("--device", "--device nowhere"), ("--model", "nowhere: not a shipped")])
def test_a_bad_option_is_named(album, option, cause):
    with pytest.raises(InputError, match=cause):
        run("ask", album, option, "nowhere")


def test_play_reads_answers_as_typed_and_guesses_at_the_end_of_input(game, tmp_path):
    (path := tmp_path / "scene.json").write_text(json.dumps(SCENE))
    shown = run("play", path, "--model", game, typed="Yes.\n\nbanana?\nnope, the person\n").stdout
    player, history = GuessWhatPipeline.load(game), []
    for answer in ("yes", "n/a", "no, the person"):
        history.append({"question": player(SCENE, history=history)["question"], "answer": answer})
    move = player(SCENE, history=history)
    assert shown.count("Please type") == 1
    assert re.findall("read as: (.*)", shown) == ["n/a", "no, with the hint 'the person'"]
    assert "dog #1     middle left (x 10-110, y 200-420)" in shown
    share = max(move["belief"]) * (1 - move["missing"])
    assert re.search(rf"(My guess:|nearest is) \w+ #{move['guess'] + 1}, .* belief {share:.0%}", shown)


def test_play_finds_the_objects_of_a_photo(game, album):
    assert (
        run("play", album / "a.png", "--model", game, "--max-questions", 2, typed="y\n" * 9).stdout.count("belief:")
        == 2
    )


@pytest.mark.filterwarnings("ignore:The model doesn't know")
def test_the_demo_shows_each_question_answer_and_belief_and_then_natural_questions(game, natural):
    shown = run("demo", "--model", game, "--natural-model", natural).stdout
    player = GuessWhatPipeline.load(game)
    first = player(PARK)["question"]
    assert f"1. {first} {player.answer(PARK, first, 3)}\n   belief: " in shown
    assert shown.count("belief:") == 3
    assert len(re.findall(r"^  \d\.\d\d  [A-Z].*\?$", shown, re.MULTILINE)) == 3
