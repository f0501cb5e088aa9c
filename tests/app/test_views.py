"""What the page's server makes of requests that a browser in good order doesn't send."""

from pathlib import Path

import pytest

from askwell import GuessWhatPipeline
from tests.tiny_checkpoints import SCENE, save_game
from tests.tiny_vision import noise_photo

PlayView = pytest.importorskip("askwell.app.play.view").PlayView


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return GuessWhatPipeline.load(save_game(tmp_path_factory.mktemp("views")))


def reply(game, do, state, view="play", **fields):
    return PlayView(game).reply({"view": view, "do": do, "state": state, "fields": fields})


def test_a_path_from_a_browser_is_never_opened(game, tmp_path):
    noise_photo(1).save(path := tmp_path / "private.png")
    assert "base64" in reply(game, "upload", {}, file=str(path), name="photo")["problem"]
    assert "base64" in reply(game, "look", {"photo": str(path), "size": [64, 48]})["changes"]["trouble"]
    move = reply(game, "undo", {"scene": SCENE | {"image": str(tmp_path / "absent.png")}})["changes"]["move"]
    assert move["question"] == game(SCENE)["question"]


@pytest.mark.parametrize("state", [{"history": 3}, {"scene": SCENE, "move": {"from": "another version"}}])
def test_a_state_that_cannot_be_shown_starts_anew(game, state):
    assert reply(game, "show", state)["changes"]["scene"] is None


def test_a_request_for_another_view_changes_nothing(game):
    assert set(reply(game, "undo", {"scene": SCENE}, view="ask")) == {"problem"}


def test_a_failure_is_logged_and_keeps_the_game(game, monkeypatch, caplog):
    monkeypatch.setattr(game, "postprocess", lambda _: Path("no/such/place").read_text())
    failed = reply(game, "undo", {"scene": SCENE})
    assert ("changes" in failed, "no/such" in failed["problem"], "no/such" in caplog.text) == (False, False, True)
