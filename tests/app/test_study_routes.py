"""What the server of a study gives out, and what it refuses."""

import shutil
from pathlib import Path

import pytest

from askwell.cli.app import app

TestClient = pytest.importorskip("starlette.testclient").TestClient
STORED = Path(__file__).parents[1] / "released" / "stored"


@pytest.fixture
def serve(monkeypatch, tmp_path, capsys):
    """Runs `askwell app --studies-only` on a copy of a stored study, and gives a client and the printed address."""
    sites = []
    monkeypatch.setattr("askwell.serving.http.run", lambda site, _: sites.append(site))

    def start(name):
        app(study=[shutil.copytree(STORED / name, tmp_path / "study")], studies_only=True)
        return TestClient(sites[0]), capsys.readouterr().out.split("/")[-1].strip()

    return start


@pytest.mark.parametrize("name", ["guessing", "rating", "pretrained/guessing", "pretrained/rating"])
def test_a_newcomer_can_finish_a_stored_study(serve, name):
    client, address = serve(name)
    assert [link["address"] for link in client.get("/studies").json()] == [address]
    screen = client.post(address, json={"do": "join", "code": "new"}).json()
    for _ in range(screen["total"]):
        assert screen["item"]["photo"] is None or client.get(screen["item"]["photo"]).content.startswith(b"\xff\xd8")
        screen = client.post(
            address, json={"do": "respond", "code": "new", "item": screen["item"]["token"], "value": 1}
        )
        screen = screen.json()
    assert screen["finished"] and not screen["notice"]


def test_only_the_page_and_the_studys_photos_are_served(serve):
    client, address = serve("rating")
    assert "default-src 'self'" in client.get(address).headers["Content-Security-Policy"]
    assert client.get(f"{address}/photos/0.jpg").is_success and client.get("/web/study.js").is_success
    others = ["study.json", "responses.sqlite", "photos/99.jpg", "photos/..%2Fstudy.json"]
    for path in [*(f"{address}/{name}" for name in others), "/web/..%2Ffiles.py", "/gradio_api/info", "/docs"]:
        assert client.get(path).status_code == 404, path


@pytest.mark.parametrize(
    "body, status, words",
    [
        (b"[", 400, "the body"),
        (b'{"do": "delete", "code": "p01"}', 400, "do: "),
        (b'{"do": "join", "code": "\\ud800"}', 400, "the body"),
        (b'{"do": "join", "code": "' + b"x" * 20_000 + b'"}', 413, "16,384 bytes"),
        (b'{"do": "respond", "code": "nobody", "value": 1}', 200, "doesn't know your code"),
        (b'{"do": "respond", "code": "p03", "item": "0", "value": 99999999999999999999}', 200, "nothing was saved"),
    ],
    ids=range(6),
)
def test_an_action_that_no_page_sends_is_refused(serve, body, status, words):
    client, address = serve("rating")
    reply = client.post(address, content=body)
    assert reply.status_code == status and words in reply.text
