"""How requests share the server: the queue, turns, clients that leave, and stopping."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from askwell.models.frozen.in_step import PHOTOS_AT_ONCE, batched
from tests.serving.stand_ins import Held


def wait_for(client, pending):
    for _ in range(6000):
        if client.get("/health").json()["pending"] == pending:
            return
        time.sleep(0.01)
    pytest.fail(f"never had {pending} requests")


def begin(client, body, length=None):
    """A connection on which a request has been sent as far as `body`."""
    connection = socket.create_connection(("127.0.0.1", client.base_url.port), timeout=120)
    head = f"POST /game HTTP/1.1\r\nHost: test\r\nContent-Length: {length or len(body)}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


def test_a_full_queue_gets_a_503_while_health_answers_and_then_all_goes_on(start):
    with start({"game": (held := Held())}, queue_size=3) as client, ThreadPoolExecutor(2) as clients:
        sent = [clients.submit(client.post, "/game", json={"inputs": number}) for number in (2, 4)]
        wait_for(client, pending=2)
        with begin(client, b'{"inputs": 8}'):  # This client gives up, and its place with it.
            wait_for(client, pending=3)
            refused = client.post("/game", json={"inputs": 1})
        wait_for(client, pending=2)
        held.go.release(3)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert [reply.result().json() for reply in sent] == [0.5, 0.25]
        assert sorted(held.started.queue) == [2, 4]
        assert client.post("/game", json={"inputs": 0}, headers={"Connection": "close"}).status_code == 500
        assert client.get("/health").json() == {"status": "ok", "pending": 0, "queue_size": 3}


def test_a_short_request_gets_in_between_the_inputs_of_a_list_and_a_refusal_waits_for_none(start):
    with start({"game": (held := Held())}) as client, ThreadPoolExecutor(2) as clients:
        long = clients.submit(client.post, "/game", json={"inputs": [1, 2, 4]})
        assert held.started.get(timeout=60) == 1
        with begin(client, b'{"inputs": 8}') as short:
            wait_for(client, pending=2)
            assert client.post("/game", json={"inputs": [1] * 65}).status_code == 400  # The short one is queued by now.
            held.go.release(4)
            assert (long.result().json(), short.recv(12)) == ([1, 0.5, 0.25], b"HTTP/1.1 200")
        assert list(held.started.queue) == [8, 2, 4]


def test_work_stops_within_an_input_when_its_client_leaves(start):
    with start({"game": (held := Held())}) as client:
        with begin(client, json.dumps({"inputs": [1, 2, 4]}).encode()):
            assert held.started.get(timeout=60) == 1
        assert held.interrupted.wait(30)
        held.go.release()
        assert client.post("/game", json={"inputs": 8}).json() == 0.125
        assert list(held.started.queue) == [8]


def test_work_stops_with_the_server_and_its_client_is_told(start, monkeypatch):
    monkeypatch.setattr("askwell.serving.http.GRACE_SECONDS", 0.05)
    with start({"game": (held := Held())}) as client, ThreadPoolExecutor(1) as clients:
        sent = clients.submit(client.post, "/game", json={"inputs": [1, 2, 4]})
        assert held.started.get(timeout=60) == 1
        client.server.should_exit = True
        assert sent.result().status_code == 503 and "stopping" in sent.result().json()["error"]
        assert held.interrupted.wait(30) and held.started.empty()


def test_a_body_past_the_limit_is_refused_before_it_is_sent(client):
    with begin(client, b"", 2**22 + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    part = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    for kind in ("application/json", "multipart/form-data; boundary=x"):  # In chunks, the length isn't stated.
        reply = client.post("/game", content=iter([part, *[b" " * 2**20] * 4]), headers={"Content-Type": kind})
        assert reply.status_code == 413 and "4,194,304 bytes" in reply.json()["error"]


def test_a_body_that_never_ends_gives_up_its_place(client, monkeypatch):
    monkeypatch.setattr("askwell.serving.http.UPLOAD_SECONDS", 0.05)
    with begin(client, b"{", 100) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
    wait_for(client, pending=0)


def test_on_an_accelerator_waiting_clients_share_a_batch_and_keep_their_own_errors(start, monkeypatch):
    class Batching(Held):
        def reply(self, given, options):
            if given == 1:
                return super().reply(given, options)
            return (
                batched("count", lambda x: {"size": torch.full_like(x, len(x))}, {"x": torch.ones(1)})["size"].item()
                / given
            )

    monkeypatch.setitem(PHOTOS_AT_ONCE, "cpu", 8)
    with start({"game": (held := Batching())}) as client, ThreadPoolExecutor(4) as clients:
        sent = [clients.submit(client.post, "/game", json={"inputs": 1})]
        assert held.started.get(timeout=60) == 1
        close = {"Connection": "close"}
        sent += [clients.submit(client.post, "/game", json={"inputs": number}, headers=close) for number in (2, 0, 6)]
        wait_for(client, pending=4)
        assert client.post("/game", json={"inputs": [1] * 65}).status_code == 400  # The others are queued by now.
        held.go.release()
        replies = [reply.result() for reply in sent]
    assert [reply.json() if reply.is_success else reply.status_code for reply in replies] == [1, 1.5, 500, 0.5]
