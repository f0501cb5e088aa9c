"""The container's command as a process of its own, under caps on memory and time, gets valid and invalid bodies."""

import base64
import io
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from PIL import Image

from askwell.pipelines.options import GameOptions, QuestionOptions
from tests.tiny_checkpoints import SCENE, thing
from tests.tiny_vision import tiny_owl

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="caps a process with prlimit")]
MEMORY_CAP, CPU_SECONDS_CAP, REPLY_SECONDS_CAP = 2**30, 120, 60
"""The memory is on top of what the server holds when it is ready. The CPU time is for all requests together."""
OPTIONS = {"/game": list(GameOptions.__annotations__), "/ask": list(QuestionOptions.__annotations__)}


def photo_file(mode, size, kind):
    Image.new(mode, size).save(file := io.BytesIO(), kind)
    return file.getvalue()


PHOTOS = [photo_file(*form) for form in [("RGB", (64, 48), "JPEG"), ("P", (1, 1), "PNG"), ("LA", (900, 2), "PNG")]]
PHOTOS += [photo_file("I;16", (9, 30), "TIFF"), photo_file("P", (8, 8), "GIF")]


@st.composite
def damaged(draw, files):
    content = draw(files)
    at = draw(st.integers(0, min(len(content), 200)))
    return content[:at] + draw(st.binary(max_size=4)) + content[at + draw(st.sampled_from([0, 1, 4, 10**6])) :]


files = st.sampled_from(PHOTOS) | damaged(st.sampled_from(PHOTOS))
words = st.sampled_from(["yes", "no", "dog", "the left one", "is it a dog?", "dog,cat", "child", "open"]) | st.text()
numbers = st.integers(0, 6) | st.integers() | st.floats() | st.sampled_from([10**400, 1e-320, 0.5])
scalars = st.none() | st.booleans() | numbers | words | st.text(min_size=1, max_size=2).map(lambda text: text * 2000)
keys = st.sampled_from(["scene", "image", "bytes", "path", "box", "names", "label", "role", "features"]) | st.text()
junk = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=3), max_leaves=6
)
photos = files.map(lambda content: base64.b64encode(content).decode())
objects = st.builds(thing, st.sampled_from(["dog", "person"]) | words, st.integers(0, 500))
scenes = st.lists(objects, min_size=1, max_size=5).map(lambda found: SCENE | {"objects": found})
histories = st.lists(st.fixed_dictionaries({"question": words, "answer": words}), max_size=3)
inputs = scenes | photos | st.builds(lambda scene, photo: scene | {"image": photo}, scenes, photos)
USUAL = {"history": histories, "labels": st.lists(words, min_size=1, max_size=3), "confidence": st.floats(0, 1)}


@st.composite
def spoiled(draw, value):
    """`value` with junk in place of one part, or under one more key."""
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 4)) == 4:
        return draw(junk)
    key = draw(st.sampled_from([*value, None] if isinstance(value, dict) else range(len(value))))
    changed = value.copy()
    changed[draw(keys) if key is None else key] = draw(junk if key is None else spoiled(value[key]))
    return changed


@st.composite
def requests(draw):
    """A route and the arguments of `httpx.post`, in any of the three forms."""
    route = draw(st.sampled_from(list(OPTIONS)))
    names = draw(st.lists(st.sampled_from(OPTIONS[route]), max_size=2))
    parameters = {
        name: draw(USUAL.get(name, st.integers(1, 5) if re.match("num|max", name) else words)) for name in names
    }
    body = {"inputs": draw(inputs | st.lists(inputs, max_size=3)), "parameters": parameters}
    form = draw(st.sampled_from(["json", "spoiled", "spoiled", "damaged", "bytes", "multipart"]))
    if form in ("bytes", "multipart"):
        fields = {
            name: json.dumps(draw(st.just(value) | spoiled(value))).strip('"') for name, value in parameters.items()
        }
        if form == "multipart":
            return route, {"files": [("file", file) for file in draw(st.lists(files, max_size=2))], "data": fields}
        short = {name: text[:2000] for name, text in fields.items()}
        return route, {"content": draw(files), "params": short, "headers": {"Content-Type": "image/png"}}
    content = json.dumps(draw(spoiled(body)) if form == "spoiled" else body).encode()
    return route, {"content": draw(damaged(st.just(content))) if form == "damaged" else content}


@pytest.fixture(scope="module")
def client(folders, tmp_path_factory):
    """It listens on loopback, whatever the container does, and must end on SIGTERM."""
    import resource

    dockerfile = (Path(__file__).parents[2] / "Dockerfile").read_text(encoding="utf-8")
    command = json.loads(re.search("^ENTRYPOINT (.*)", dockerfile, re.MULTILINE)[1])
    command += ["--host", "127.0.0.1", "--port", "0", "--queue-size", "4"]
    command += ["--game-model", folders["game"], "--natural-model", folders["ask"]]
    command += ["--detector", tiny_owl(tmp_path_factory.mktemp("owl"))["id"]]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    with subprocess.Popen(
        [sys.executable, "-m", *command], stdout=subprocess.PIPE, text=True, env=environment
    ) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            held = 1024 * int(re.search(r"VmData:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
            resource.prlimit(server.pid, resource.RLIMIT_DATA, (held + MEMORY_CAP,) * 2)
            resource.prlimit(server.pid, resource.RLIMIT_CPU, (CPU_SECONDS_CAP,) * 2)
            with httpx.Client(base_url=url, trust_env=False, timeout=REPLY_SECONDS_CAP) as client:
                yield client
            server.terminate()
            assert server.wait(REPLY_SECONDS_CAP) == -signal.SIGTERM
        finally:
            server.kill()


def check(reply):
    """The status of a reply that is strict JSON, and that is a result, a short refusal or a full queue."""
    assert reply.status_code in (200, 400, 413, 503), reply.text
    content = json.loads(reply.text, parse_constant=pytest.fail)
    assert reply.status_code == 200 or 0 < len(content["error"]) < 2000
    assert reply.status_code != 503 or "queue of 4 is full" in content["error"]
    return reply.status_code


def test_no_body_gets_a_5xx(client):
    statuses = []

    @settings(
        max_examples=300,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(requests())
    def send(request):
        statuses.append(check(client.post(request[0], **request[1])))

    send()
    assert min(statuses.count(200), statuses.count(400)) > 50


def test_the_largest_bodies_fit_the_caps_when_they_come_at_once(client):
    size, scene = 2**25 - 1000, json.dumps(SCENE).encode()
    huge = base64.b64encode(photo_file("P", (8900, 8900), "PNG")).decode()
    bodies = [
        b'{"inputs": %b, "parameters": {"labels": [%b1]}}' % (scene, b"1," * (size // 2)),
        b'{"inputs": [%b{}]}' % (b"{}," * (size // 3)),
        b'{"inputs": %b, "parameters": {"labels": "%b"}}' % (scene, b"ab;" * (size // 3)),
        b'{"inputs": %b, "parameters": {"hint": "%b"}}' % (scene, b"ab " * (size // 3)),
        b'{"inputs": "%b"}' % (b"ab " * (size // 3)),
        json.dumps({"inputs": SCENE | {"objects": [{"names": dict.fromkeys(range(700), "")}] * 400}}).encode(),
        json.dumps({"inputs": {"image": huge, "objects": SCENE["objects"]}}).encode(),
    ]
    with ThreadPoolExecutor(4) as clients:
        statuses = list(clients.map(lambda body: check(client.post("/game", content=body)), bodies))
    assert statuses == [400] * 6 + [200]
    with ThreadPoolExecutor(12) as clients:
        statuses = set(clients.map(lambda _: check(client.post("/game", json={"inputs": [SCENE] * 16})), range(12)))
    assert statuses == {200, 503}
