"""Neither the server nor the handler opens a path or a URL that a client names."""

import io
import runpy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from PIL import Image

from askwell import InputError
from askwell.hub.publish import _staged
from askwell.serving import EndpointHandler
from tests.tiny_checkpoints import SCENE

PLACES = {
    "inputs": lambda name: name,
    "list": lambda name: [SCENE, name],
    "image": lambda name: SCENE | {"image": name},
    "path": lambda name: {"path": name, "bytes": None},
    "path of an image": lambda name: [{"image": {"path": name}}],
    "path of a path": lambda name: {"path": {"path": name}},
    "scene": lambda name: {"scene": name},
    "image of a scene": lambda name: [{"scene": {"image": name}, "history": []}],
}
SETTINGS = ["writer", "base_url", "detector", "model", "companions", "cache_dir", "token", "batch_size", "num_workers"]


@pytest.fixture(scope="module")
def mock(photo):
    """A server of the photo on loopback, which notes each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(photo)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}/photo.jpg", []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def handler(folders):
    return EndpointHandler(folders["game"])


@pytest.mark.parametrize("place", PLACES)
def test_a_name_that_the_pipeline_would_open_is_refused(client, handler, mock, photo, place, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = [str(tmp_path / "photo.jpg"), "AAAA" * 16]  # The second is base64 too.
    for name in files:
        Path(name).write_bytes(photo)
    bodies = [{"inputs": PLACES[place](name)} for name in (*files, mock.url)]
    assert all(handler.pipeline(body["inputs"]) for body in bodies)
    assert mock.requests.pop() == "/photo.jpg"

    replies = [client.post("/game", json=body) for body in bodies]
    assert all(reply.status_code == 400 and "opens no path or URL" in reply.text for reply in replies)
    assert {client.post("/ask", json=body).status_code for body in bodies} == {400}
    for body in bodies:
        with pytest.raises(InputError, match="opens no path or URL"):
            handler(body)
    assert not mock.requests

    for name in files:
        Path(name).unlink()
    assert [client.post("/game", json=body).text for body in bodies] == [reply.text for reply in replies]


@pytest.mark.parametrize("name", SETTINGS)
def test_no_parameter_chooses_a_model_or_how_the_server_works(client, handler, folders, photo, name):
    detector = str(Path(folders["game"]).with_name("detector"))
    body = {"inputs": SCENE, "parameters": {name: detector}}
    misplaced = {name: detector, "options": {name: detector}}
    for route in ("/ask", "/game"):
        as_bytes = client.post(route, params={name: detector}, content=photo, headers={"Content-Type": "image/jpeg"})
        as_form = client.post(route, files={"file": photo}, data={name: detector})
        beside = [client.post(route, json={"inputs": SCENE, key: value}) for key, value in misplaced.items()]
        for reply in (client.post(route, json=body), as_bytes, as_form, *beside):
            assert reply.status_code == 400 and f"has no key '{name}'" in reply.json()["error"]
    with pytest.raises(InputError, match=f"has no key '{name}'"):
        handler(body)


@pytest.mark.parametrize("route", ["game", "ask"])
def test_the_handler_that_is_published_replies_as_the_pipeline_does(folders, pipelines, photo, encoded, route):
    with _staged(folders[route]) as folder:
        handler = runpy.run_path(str(folder / "handler.py"))["EndpointHandler"](str(folder))
    for inputs in (encoded, Image.open(io.BytesIO(photo))):
        assert handler({"inputs": inputs}) == pipelines[route](photo)
