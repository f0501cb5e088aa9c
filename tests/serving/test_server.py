"""The real server on loopback, with tiny models."""

import json
import re
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from typing_extensions import TypedDict

from askwell import ChatError, InputError
from askwell.cli.serve import serve
from askwell.vision.labels import parse_labels
from tests.manual import DOCS
from tests.serving.stand_ins import Echo
from tests.tiny_checkpoints import SCENE, thing

HISTORY = [{"question": "is it a dog?", "answer": "yes"}]


def test_sixteen_clients_each_get_the_pipelines_own_result(client, pipelines, encoded):
    requests = []
    for number in range(8):
        scene = SCENE | {"objects": [*SCENE["objects"], thing("cat", 50 * number)]}
        requests += [("ask", scene, {"num_questions": 1 + number % 3}), ("game", scene, {"history": HISTORY})]
        requests += [("ask", [encoded, scene], {}), ("game", [{"scene": {"image": encoded}}, scene], {})]
    expected = [pipelines[route](inputs, batch_size=1, **parameters) for route, inputs, parameters in requests]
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


@pytest.mark.parametrize("query", ["labels=dog,cat", "labels=dog&labels=cat", 'labels=["dog","cat"]&hint='])
def test_labels_in_a_url_are_a_list(start, photo, query):
    with start({"game": Echo()}) as client:
        reply = client.post(f"/game?{query}", content=photo, headers={"Content-Type": "image/jpeg"}).json()
    assert parse_labels(reply.pop("labels")) == ("dog", "cat") and reply == {}


def test_a_list_option_may_have_commas_and_a_text_may_have_brackets(start, photo):
    class Options(TypedDict, total=False):
        kinds: list[str] | None
        hint: str | None

    (echo := Echo()).call_options = Options
    with start({"game": echo}) as client:
        reply = client.post("/game?kinds=yes_no, open&kinds=point", files={"f": photo}, data={"hint": "[sic], a cup"})
    assert reply.json() == {"kinds": ["yes_no", "open", "point"], "hint": "[sic], a cup"}


def test_a_multipart_form_gets_the_reply_of_the_same_json(client, pipelines, photo):
    expected, parameters = pipelines["game"](photo, history=HISTORY), json.dumps({"history": HISTORY})
    for files, fields in [
        ({"file": ("desk.jpg", photo, "image/jpeg")}, {"history": json.dumps(HISTORY), "hint": ""}),
        ({"inputs": photo}, {"parameters": parameters}),
        ({"image": photo, "parameters": ("blob", parameters, "application/json")}, {}),
    ]:
        assert client.post("/game", files=files, data=fields).json() == expected
    scene = {"inputs": (None, json.dumps(SCENE)), "num_questions": (None, "2")}
    assert client.post("/ask", files=scene).json() == pipelines["ask"](SCENE, num_questions=2)
    assert client.post("/ask", files=[("file", photo)] * 2).json() == [pipelines["ask"](photo)] * 2


@pytest.mark.parametrize(
    "request_, cause",
    [
        ({"files": {"hint": (None, "a dog")}}, "holds no photo"),
        ({"files": {"file": b"x"}, "data": {"hint": ["a", "b"]}}, "'hint' is given 2 times"),
        ({"files": {"file": b"x"}, "data": {"history": "[{"}}, "history is not JSON"),
        ({"files": {"file": b"x"}, "data": {"hint": "a", "parameters": "{}"}}, "Put 'hint' in"),
        ({"files": [("file", b"x")] * 65}, "limit of 64"),
        ({"content": b"x", "headers": {"Content-Type": "multipart/form-data"}}, "form can't be read"),
    ],
)
def test_a_malformed_form_gets_a_400_that_names_the_cause(client, request_, cause):
    reply = client.post("/game", **request_)
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_the_options_of_hugging_faces_clients_change_nothing(client, pipelines):
    body = {"inputs": SCENE, "options": {"wait_for_model": True, "use_cache": False}}
    assert client.post("/game", json=body).json() == pipelines["game"](SCENE)
    assert "has no key 'hint'" in client.post("/game", json=body | {"options": {"hint": "a dog"}}).json()["error"]


def test_only_named_origins_may_read_replies_and_refusals(start, client):
    from askwell.serving.server import parse_origins

    def allowed(client, origin):
        asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        replies = [client.options("/game", headers={"Origin": origin} | asks)]
        replies += [client.post("/game", json=body, headers={"Origin": origin}) for body in ({"inputs": 1}, [])]
        return [reply.headers.get("Access-Control-Allow-Origin") for reply in replies]

    with start({"game": Echo()}, origins=parse_origins(["https://App.example:443/"])) as open_client:
        assert allowed(open_client, "https://app.example") == ["https://app.example"] * 3
        assert allowed(open_client, "https://other.example") == allowed(client, "https://app.example") == [None] * 3
    for origin in ("*", "app.example", "https://app.example/page"):
        with pytest.raises(InputError, match="is not an origin"):
            serve(port=0, allow_origin=[origin])


def test_a_writer_that_gives_no_reply_gets_a_502_with_its_cause(start):
    class Unanswered(Echo):
        def reply(self, *_):
            raise ChatError("the chat server refused the connection")

    with start({"game": Unanswered()}) as client:
        reply = client.post("/game", json={"inputs": SCENE})
    assert (reply.status_code, reply.json()) == (502, {"error": "the chat server refused the connection"})


def test_connections_send_small_packets_at_once():
    from askwell.serving.http import listen

    with listen("127.0.0.1", 0) as server, socket.create_connection(server.getsockname()), server.accept()[0] as taken:
        assert taken.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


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
    questions, form, first, second = map(json.loads, done.stdout.splitlines())
    assert questions == form == pipelines["ask"](photo, num_questions=3) and first == pipelines["game"](photo)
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
