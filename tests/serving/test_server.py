"""The real server on loopback, with tiny models."""

import json
import re
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from askwell import InputError
from askwell.cli.serve import serve
from tests.manual import DOCS
from tests.tiny_checkpoints import SCENE, thing

HISTORY = [{"question": "is it a dog?", "answer": "yes"}]


class Held:
    """A pipeline that waits to be let go."""

    task_name = "guess-what"

    def __init__(self):
        self.go, self.calls = Event(), []

    def __call__(self, inputs):
        self.calls.append(inputs)
        self.go.wait(120)
        return 1 / inputs


def wait_for(client, pending):
    for _ in range(6000):
        if client.get("/health").json()["pending"] == pending:
            return
        time.sleep(0.01)
    pytest.fail(f"never had {pending} requests")


def begin(client, length, body=b""):
    """A connection on which a request has been sent as far as `body`."""
    connection = socket.create_connection(("127.0.0.1", client.base_url.port), timeout=120)
    connection.sendall(f"POST /game HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n".encode() + body)
    return connection


def test_sixteen_clients_each_get_the_pipelines_own_result(client, pipelines, encoded):
    requests = []
    for number in range(8):
        scene = SCENE | {"objects": [*SCENE["objects"], thing("cat", 50 * number)]}
        requests += [("ask", scene, {"num_questions": 1 + number % 3}), ("game", scene, {"history": HISTORY})]
        requests += [("ask", [encoded, scene], {}), ("game", [{"scene": {"image": encoded}}, scene], {})]
    expected = [pipelines[route](inputs, **parameters) for route, inputs, parameters in requests]
    with ThreadPoolExecutor(16) as clients:
        sent = [clients.submit(client.post, r, json={"inputs": i, "parameters": p}) for r, i, p in requests]
    assert [reply.result().json() for reply in sent] == expected


def test_a_photo_may_come_as_its_bytes_or_a_data_uri_and_its_scene_comes_back(client, pipelines, photo, encoded):
    for kind in ("image/jpeg", "application/octet-stream"):
        reply = client.post("/ask?num_questions=2", content=photo, headers={"Content-Type": kind})
        assert reply.json() == pipelines["ask"](photo, num_questions=2)
    move = client.post("/game", json={"inputs": f"data:image/jpeg;base64,{encoded}"}).json()
    assert move == pipelines["game"](photo)
    body = json.dumps({"inputs": move["scene"], "parameters": {"history": HISTORY}}).encode("utf-8-sig")
    assert client.post("/game", content=body).json() == pipelines["game"](move["scene"], history=HISTORY)


@pytest.mark.parametrize(
    "route, inputs, parameters",
    [
        ("game", SCENE | {"objects": []}, {}),
        ("game", [SCENE, SCENE | {"width": -1}], {}),
        ("game", SCENE, {"max_questions": 0}),
        ("game", SCENE, {"history": [{"answer": "yes"}]}),
        ("ask", SCENE, {"num_questions": 99}),
        ("ask", SCENE | {"features": [10**400]}, {}),
        *(("ask", junk, {}) for junk in (None, 7, {}, [[SCENE]], {"bytes": 5}, SCENE | {"features": {"a": 1}})),
    ],
)
def test_bad_input_gets_a_400_with_the_librarys_message(client, pipelines, route, inputs, parameters):
    with pytest.raises(InputError) as refusal:
        pipelines[route](inputs, **parameters)
    reply = client.post(route, json={"inputs": inputs, "parameters": parameters})
    assert (reply.status_code, reply.json()) == (400, {"error": str(refusal.value)})


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "not JSON"),
        (b"\xff\xd8\xff", "Content-Type"),
        (b"[" * 5000, "not JSON"),
        (b'{"inputs": "\\ud800"}', "not JSON"),
        (b"[]", "should be"),
        (b'{"parameters": {}}', "inputs is missing"),
        (b'{"inputs": {"width": NaN, "height": 1, "objects": []}}', "width"),
        (b'{"inputs": [], "parameters": {"confidence": "high"}}', "confidence"),
        (json.dumps({"inputs": [SCENE] * 65}).encode(), "limit of 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_body_gets_a_400_that_names_the_cause(client, content, cause):
    reply = client.post("/game", content=content)
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_features_that_the_model_never_reads_may_differ_in_width(client):
    first, second = client.post("/game", json={"inputs": [SCENE | {"features": [1] * n} for n in (1, 2)]}).json()
    assert first["belief"] == second["belief"]


def test_a_body_past_the_limit_is_refused_before_it_is_sent(client):
    with begin(client, 2**20 + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    reply = client.post("/game", content=(b" " * 2**16 for _ in range(17)))  # In chunks, its length isn't stated.
    assert reply.status_code == 413 and "1,048,576 bytes" in reply.json()["error"]


def test_a_full_queue_gets_a_503_while_health_answers_and_then_all_goes_on(start):
    with start({"game": (held := Held())}, queue_size=3) as client, ThreadPoolExecutor(2) as clients:
        try:
            sent = [clients.submit(client.post, "/game", json={"inputs": number}) for number in (2, 4)]
            wait_for(client, pending=2)
            with begin(client, 13, b'{"inputs": 8}'):  # This client gives up.
                wait_for(client, pending=3)
                refused = client.post("/game", json={"inputs": 1})
            wait_for(client, pending=3)
        finally:
            held.go.set()
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert [reply.result().json() for reply in sent] == [0.5, 0.25]
        wait_for(client, pending=0)
        assert sorted(held.calls) == [2, 4]
        assert client.post("/game", json={"inputs": 0}, headers={"Connection": "close"}).status_code == 500
        assert client.get("/health").json() == {"status": "ok", "pending": 0, "queue_size": 3}


def test_a_body_that_never_ends_gives_up_its_place(client, monkeypatch):
    monkeypatch.setattr("askwell.serving.server.UPLOAD_SECONDS", 0.05)
    with begin(client, 100, b"{") as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
    wait_for(client, pending=0)


def test_the_openapi_page_needs_only_this_server_and_its_examples_work(client):
    links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", client.get("/docs").text)
    assert len(links) >= 3 and all(re.match(r"/\w", link) and client.get(link).is_success for link in links)
    description = client.get("/openapi.json")
    assert set(re.findall(r'"\$ref":"#/components/schemas/(\w+)', description.text)) == set(
        description.json()["components"]["schemas"]
    )
    for route in ("/ask", "/game"):
        body = description.json()["paths"][route]["post"]["requestBody"]["content"]["application/json"]
        assert client.post(route, json=body["example"]).is_success


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_manuals_curl_calls_run(client, pipelines, photo, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(photo)
    blocks = re.findall(r"^```sh\n([^`]*curl [^`]*)^```", (DOCS / "deployment.md").read_text("utf-8"), re.MULTILINE)
    script = "export no_proxy=127.0.0.1\n" + "".join(blocks).replace(":8000", f":{client.base_url.port}")
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    questions, first, second = map(json.loads, done.stdout.splitlines())
    assert questions == pipelines["ask"](photo, num_questions=3) and first == pipelines["game"](photo)
    assert len(second["belief"]) == 2


def test_the_command_listens_on_loopback_and_can_load_the_vision_models_first(start, folders, monkeypatch, capsys):
    seen, loaded = [], []
    monkeypatch.setattr("uvicorn.Server.run", lambda _, sockets: seen.append(sockets[0].getsockname()))
    monkeypatch.setattr("askwell.serving.server.build_app", lambda pipelines, *_: loaded.extend(pipelines.values()))
    serve(port=0, game_model=folders["game"], natural_model=folders["ask"], preload=True)
    assert seen[0][0] == "127.0.0.1" and f"http://127.0.0.1:{seen[0][1]}/docs" in capsys.readouterr().out
    assert ["detector" in vars(pipeline.reader) for pipeline in loaded] == [True, True]


def test_a_port_in_use_is_named(client):
    with pytest.raises(InputError, match=f"port {client.base_url.port}"):
        serve(port=client.base_url.port)
