import runpy
import socket
from pathlib import Path

import pytest

from askwell.cli.app import app
from askwell.core.errors import InputError
from tests.tiny_checkpoints import save_game, save_natural

pytest.importorskip("gradio")
TestClient = pytest.importorskip("starlette.testclient").TestClient


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    game, natural = save_game(folder), save_natural(folder)
    return {"game": game, "game-vision": game, "natural": natural, "natural-vlm": natural}


@pytest.fixture
def served(monkeypatch, shipped):
    """The shipped names mean tiny models, and a server reads its own configuration and stops."""
    seen = {}

    def look_and_stop(site, listener):
        with TestClient(site) as client:
            config = client.get("/config").json()
        tabs = [part["props"]["label"] for part in config["components"] if part["type"] == "tabitem"]
        seen.update(host=listener.getsockname()[0], analytics=config["analytics_enabled"], tabs=tabs)

    monkeypatch.setattr("askwell.models.checkpoint.checkpoint", shipped.get)
    monkeypatch.setattr("askwell.serving.http.run", look_and_stop)
    return seen


def test_the_command_serves_on_loopback_without_analytics(served, capsys):
    app()
    assert served == {"host": "127.0.0.1", "analytics": False, "tabs": ["Play", "Ask"]}
    assert "http://127.0.0.1:" in capsys.readouterr().out


def test_a_device_that_the_machine_lacks_is_named(served):
    with pytest.raises(InputError, match="--device cuda:99"):
        app(device="cuda:99")


def test_the_space_serves_both_tabs(served):
    runpy.run_path(str(Path(__file__).parents[2] / "space" / "app.py"))
    assert served["tabs"] == ["Play", "Ask"]


def test_a_port_in_use_is_named(served):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}"):
            app(port=port)
