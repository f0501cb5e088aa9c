"""`ChatModel` against a server that fails in every way, and the reading of its replies."""

import base64
import io
import json
import traceback

import pytest
from PIL import Image
from pydantic import BaseModel

from askwell import ChatError, ChatModel, InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.vision.marks import with_numbered_boxes
from askwell.writers.chat.options import find_writer
from askwell.writers.chat.prompting import ask, jpeg_base64, read_json, user_message
from tests.chat_server import HANG, chat_server, completion

KEY = "sk-very-secret-0123"
HELLO = [user_message("hello")]


class Count(BaseModel):
    dogs: int


def count(chat):
    return ask(chat, HELLO[0], lambda text: read_json(text, Count).dogs, Count.model_json_schema())


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


def test_a_request_holds_the_model_the_key_and_the_options(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
    with chat_server("hi") as (url, requests):
        assert ChatModel("tiny", f"{url}?version=2", temperature=0.5)(HELLO) == "hi"
    sent = {"model": "tiny", "messages": HELLO, "max_tokens": 256, "temperature": 0.5}
    assert requests == [sent | {"key": f"Bearer {KEY}", "path": "/v1/chat/completions?version=2"}]


@pytest.mark.parametrize("url", [None, "127.0.0.1:8000", "file:///etc"])
def test_no_server_is_assumed(url):
    with pytest.raises(InputError, match="give its server as base_url"):
        ChatModel("tiny", url)


@pytest.mark.parametrize(
    "first",
    [
        (429, {"error": "slow down"}),
        (503, {"error": "loading"}),
        HANG,
        completion('{"do', "length"),
        "I'm sorry, I can't help with that.",
        '{"dogs": "some"}',
        "",
    ],
)
def test_a_failure_that_may_pass_is_tried_again(first):
    with chat_server(first, '{"dogs": 2}') as (url, requests):
        assert count(ChatModel("tiny", url, timeout=2)) == 2
    assert len(requests) == 2


@pytest.mark.parametrize(
    ("reply", "cause", "tries"),
    [
        ((429, {"error": f"slow down, {KEY}"}), "HTTP 429.*slow down", 2),
        ((503, b"<h1>Busy</h1>"), "HTTP 503.*Busy", 2),
        ((401, {"error": f"Incorrect key: {KEY}"}), r"HTTP 401.*Incorrect key: \*\*\*", 1),
        ((200, b"<html>Log in</html>"), "no chat completion.*Log in", 1),
        ((200, b"{"), "response is malformed", 1),
        ((200, {"choices": []}), "no chat completion", 1),
        ((200, {"choices": [{"message": None}]}), "no chat completion", 1),
        (completion(None, refusal="Not this photo."), "refused: Not this photo", 1),
        (completion("", "content_filter"), "refused: content filter", 1),
        (completion('{"do', "length"), "cut off at 8,192 tokens", 3),
        ("<think>Let me see", "cut off while it was reasoning", 1),
        (f"Your key is {KEY}", "malformed or a refusal.*Your key is", 2),
    ],
)
def test_a_lasting_failure_names_the_server_and_the_cause_but_no_key(reply, cause, tries):
    with chat_server(reply) as (url, requests), pytest.raises(ChatError, match=f"^tiny at {url}: .*{cause}") as caught:
        count(ChatModel("tiny", url, api_key=KEY, max_retries=1))
    assert len(requests) == tries and caught.value.__context__ is None
    assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "text",
    [
        "".join(f'"question{number}": {{"desc": "What is the horse doing?"}},\n' for number in range(8)),
        f"The key is {KEY}. " + "It is about the person on the left. It is about the horse on the right. " * 6,
        json.dumps([{"question": "The horse is a ", "yes": dict.fromkeys(range(8), n / 4)} for n in range(3)]),
        '{"dogs": 0.' + "0" * 250,
        "{" + "\n \t" * 80,
    ],
)
def test_a_reply_that_loops_gets_no_more_tokens(text):
    with chat_server(completion(text, "length")) as (url, requests), pytest.raises(ChatError, match="repeats") as error:
        count(ChatModel("tiny", url, api_key=KEY))
    assert [each["max_tokens"] for each in requests] == [256] and KEY not in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        None,
        json.dumps([{"turn": turn, "yes": 0.0, "no": 1.0, "description": None, "fit": None} for turn in range(9)]),
        json.dumps({"question": "Is it on the left?", "yes": dict.fromkeys(range(50), 0.05)}, indent=8),
        json.dumps([{"question": f"Who is guest {n}?", "english": f"Who is guest {n}?"} for n in range(12)]),
        "<think>" + "".join(f"Box {number} is not on the left. " for number in range(30)),
    ],
)
def test_a_long_regular_reply_is_not_taken_for_a_loop(text):
    with chat_server(completion(text, "length"), '{"dogs": 2}') as (url, _):
        assert count(ChatModel("tiny", url)) == 2


def test_a_silent_or_stopped_server_is_named_without_the_secrets_in_its_url():
    with chat_server(HANG) as (url, _):
        model = ChatModel("tiny", url.replace("//", "//me:hunter22@") + "?key=abcdef", timeout=0.05, max_retries=0)
        with pytest.raises(ChatError, match=f"^tiny at {url}: timed out after 0.05 s"):
            model(HELLO)
    with pytest.raises(ChatError, match=f"^tiny at {url}: no connection"):
        model(HELLO)


def test_it_remembers_what_a_server_wants():
    no_limit = (400, {"error": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."})
    no_schema = (422, {"detail": "Unexpected keys in the request: {'response_format'}"})
    with chat_server(no_limit, no_schema, completion("", "length"), '{"dogs": 1}') as (url, requests):
        model = ChatModel("tiny", url)
        assert count(model) == count(model) == 1
    assert len(requests) == 5 and requests[0]["response_format"]["json_schema"]["schema"]["required"] == ["dogs"]
    assert requests[-1]["max_completion_tokens"] == 1024 and not {"max_tokens", "response_format"} & set(requests[-1])


@pytest.mark.parametrize(
    "text",
    [
        '<think>Perhaps {"dogs": 5}?</think>{"dogs": 2}',
        'Hm, {"dogs": 5}</think>\n```json\n{"dogs": 2}\n```',
        'A first try is {"dogs": 5}, but [on looking again] it is: {"dogs": 2}. I {hope} that helps!',
        '{"dogs": 2} {"note": "none"}',
    ],
)
def test_reasoning_before_the_answer_is_passed_over(text):
    assert count(lambda messages: text) == 2


def test_a_writer_is_found_by_its_module_or_on_a_server():
    assert find_writer("base64:b64encode") is base64.b64encode
    assert repr(find_writer("qwen:latest", "http://127.0.0.1:1/v1")) == "qwen:latest at http://127.0.0.1:1/v1"
    with pytest.raises(InputError, match="--base-url"):
        find_writer("qwen3-vl:8b")


def test_a_photo_is_sent_small_and_without_its_metadata():
    exif = Image.Exif()
    exif[0x010E] = "our house"
    Image.new("RGB", (1792, 100)).save(file := io.BytesIO(), "JPEG", exif=exif, comment="our street")
    sent = base64.b64decode(jpeg_base64(Image.open(file)))
    assert Image.open(io.BytesIO(sent)).size == (896, 50) and b"our " not in sent


def test_the_numbers_of_boxes_in_one_place_hide_neither_each_other_nor_the_object():
    objects = (SceneObject("cup", Box(40, 40, 20, 20)),) * 2
    image = with_numbered_boxes(Scene(100, 100, objects, image=Image.new("RGB", (50, 50), "yellow")), 400)
    assert [image.getpixel(at) for at in [(161, 149), (239, 149), (200, 200)]] == [
        (0xD7, 0x19, 0x1C),
        (0x00, 0x50, 0xD0),
        (255, 255, 0),
    ]
