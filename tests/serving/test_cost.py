"""A request is priced by its inputs, pixels, text and items together, before any work is done."""

import base64
import io
from functools import cache

import pytest
from PIL import Image

from askwell import InputError
from askwell.serving.cost import check_cost
from tests.tiny_checkpoints import SCENE, thing

CHINESE = {"question": "who?", "answer": "\u5bb6" * 4000}


@cache
def png_header(side):
    """A PNG that ends before its pixels, so it can be measured but never decoded."""
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()[:100]).decode()


def cost_of(given, **options):
    """The least limit for one input that lets this one pass."""
    for limit in range(10, 500):
        try:
            check_cost([given], options, 10 * limit)
        except InputError:
            continue
        return limit


def test_the_parts_of_a_cost_add_up():
    assert cost_of(png_header(3000)) == cost_of({"scene": {"image": {"bytes": png_header(3000)}}}) == 10 + 9
    assert cost_of(SCENE) == 10 + 3 + 1
    assert cost_of(SCENE, labels="dog, cat") == cost_of(SCENE, labels=["dog", "cat"]) == 14 + 2 * 2
    assert cost_of(SCENE, labels=["dog; cat"]) == 14 + 2 * 2
    assert cost_of(SCENE, history=[CHINESE]) == cost_of({"scene": SCENE, "history": [CHINESE]}) == 14 + 1 + 120
    assert cost_of(png_header(3000), labels=["x" * 100], hint="y" * 200) == 19 + 2 + 1 + 2


def test_a_returned_scene_costs_its_names_but_not_its_numbers():
    seen = thing("d", 10) | {"appearance": "A" * 1024, "names": {"n" * 199: 0.5}}
    assert cost_of({"objects": [seen], "features": [0.5] * 4096}) == 10 + 1 + 2


@pytest.mark.parametrize(
    "inputs, parameters, cause",
    [
        (SCENE, {"labels": [1] * 1_000_000}, "limit of 300,000 values"),
        (SCENE, {"labels": [1] * 200_000}, "limit of 500 for one input: 400,000 for labels"),
        (SCENE, {"labels": ",".join(f"tool {number}" for number in range(1000))}, "2,000 for labels"),
        (SCENE, {"history": [CHINESE] * 5}, "for text"),
        ([SCENE, SCENE | {"objects": [thing("dog", 10)] * 1000}], {}, "input 1 costs more than the limit of 500"),
        ([SCENE] * 64, {"history": [CHINESE]}, "limit of 5,000: 4,566 for text"),
        (SCENE | {"objects": [thing("dog", 10) | {"names": dict.fromkeys(map(str, range(2000)), 7)}]}, {}, "keys"),
        (SCENE, dict.fromkeys(map(str, range(100_000))), "has no key '0'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_costly_request_is_refused_with_its_limit(client, inputs, parameters, cause):
    reply = client.post("/game", json={"inputs": inputs, "parameters": parameters})
    assert reply.status_code == 400 and cause in reply.json()["error"] and len(reply.text) < 300


def test_photos_are_priced_by_their_headers(client):
    reply = client.post("/ask", json={"inputs": [png_header(8900)] * 64})
    assert "limit of 5,000: 4,515 for pixels, 570 for inputs in its first 57 inputs" in reply.json()["error"]


def test_the_limit_can_be_raised(start, pipelines):
    body = {"inputs": SCENE | {"objects": [thing("dog", 10)] * 500}}
    with start(pipelines, max_cost=6000) as client:
        assert len(client.post("/game", json=body).json()["belief"]) == 500
