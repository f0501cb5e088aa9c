import base64
import io
import runpy
import socket
from pathlib import Path

import pytest
from PIL import Image

from askwell.cli.app import app
from askwell.core.errors import InputError
from askwell.core.writer import Proposal
from tests.tiny_checkpoints import SCENE, save_game, save_natural
from tests.tiny_vision import noise_photo

TestClient = pytest.importorskip("starlette.testclient").TestClient


class Constant:
    def propose(self, states, count):
        return [[Proposal("is it a dog?")] for _ in states]


WRITER = Constant()


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    game, natural = save_game(folder), save_natural(folder, ["tags"])
    return {"game": game, "game-vision": game, "natural": natural, "natural-vlm": natural}


@pytest.fixture
def served(monkeypatch, shipped):
    """The shipped names mean tiny models, and a server reads its own tabs and stops."""
    seen = {}

    def look_and_stop(site, listener):
        seen.update(host=listener.getsockname()[0], client=TestClient(site))
        seen["tabs"] = seen["client"].get("/tabs").json()

    monkeypatch.setattr("askwell.models.checkpoint.checkpoint", shipped.get)
    monkeypatch.setattr("askwell.serving.http.run", look_and_stop)
    return seen


def test_the_command_serves_both_tabs_on_loopback(served, capsys):
    app()
    assert (served["host"], served["tabs"]) == ("127.0.0.1", {"play": True, "ask": True, "converses": False})
    assert "http://127.0.0.1:" in capsys.readouterr().out


def test_a_writer_writes_the_questions_of_both_tabs(served):
    app(writer="tests.app.test_serve:WRITER")
    assert served["client"].post("/game", json={"inputs": SCENE}).json()["question"] == "is it a dog?"
    assert served["client"].post("/ask", json={"inputs": SCENE}).json()[0]["question"].lower() == "is it a dog?"


def test_only_the_pages_own_files_are_served(served, tmp_path):
    app()
    client = served["client"]
    noise_photo(1).save(private := tmp_path / "private.png")
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    for path in (f"/gradio_api/file={private}", f"/file={private}", "/web/..%2Ffiles.py", f"/web/{private}", "/docs"):
        assert client.get(path).status_code == 404, path
    scene = SCENE | {"image": str(private)}
    for route, body in {"game": {"inputs": scene}, "oracle": {"scene": scene, "question": "red?", "target": 0}}.items():
        reply = client.post(f"/{route}", json=body)
        assert reply.status_code == 400 and "base64" in reply.text


def test_an_upload_comes_back_small_and_without_its_metadata(served):
    app()
    exif, upload = Image.Exif(), io.BytesIO()
    exif[0x010F] = "a private camera"
    Image.new("RGB", (2048, 1024)).save(upload, "JPEG", exif=exif)
    photo = served["client"].post("/photo", content=upload.getvalue()).json()
    assert (photo["width"], photo["height"]) == (1024, 512)
    assert b"private" not in base64.b64decode(photo["url"].partition(",")[2])


@pytest.mark.parametrize("body", [b"[", b'{"scene": {}, "question": "red?", "target": 0}', b'{"target": "x"}'])
def test_a_bad_question_to_the_oracle_is_refused(served, body):
    app()
    assert served["client"].post("/oracle", content=body).status_code == 400


def test_a_device_that_the_machine_lacks_is_named(served):
    with pytest.raises(InputError, match="--device cuda:99"):
        app(device="cuda:99")


def test_the_space_serves_both_tabs(served):
    runpy.run_path(str(Path(__file__).parents[2] / "space" / "app.py"))
    assert served["tabs"]["play"] and served["tabs"]["ask"]


def test_a_port_in_use_is_named(served):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}"):
            app(port=port)
