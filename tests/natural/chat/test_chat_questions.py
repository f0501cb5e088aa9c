"""A chat model as the writer of natural questions, in English and in another language."""

import json
import re

import pytest
from PIL import Image
from typer.testing import CliRunner

from askwell import ChatError, DialogueState, InputError, VisualQuestionGenerationPipeline
from askwell.cli import command
from askwell.core.records import Box, Scene
from askwell.natural.chat.examples import write_example
from askwell.natural.chat.writer import ChatWriter
from askwell.natural.listening.reader import Reading
from askwell.natural.listening.wordings import english_wordings
from tests.chat_server import chat_server
from tests.tiny_vlm import save_vlm

PHOTO = Image.new("RGB", (64, 48), "teal")
TWO = ["Who baked the cake?", "Where was the party?"]
ENGLISH = {"¿Quién es él?": "Who is he?", "Mi hermano. Se ahogó.": "My brother. He drowned.", "¿Cómo?": "Pardon?"}
KINDS = {"My brother. He drowned.": "death", "Pardon?": "not_heard"}


def text_of(messages):
    content = messages[0]["content"]
    return content if isinstance(content, str) else content[-1]["text"]


class Spaniard:
    """It marks what it translates, and remembers its prompts."""

    def __init__(self):
        self.prompts, self.translations = [], []

    def __call__(self, messages):
        if (prompt := text_of(messages)).startswith("Translate"):
            self.translations.append(prompt)
            text = json.loads(prompt.splitlines()[1])
            return json.dumps(
                {"translation": ENGLISH.get(text, f"{'en' if 'into English' in prompt else 'es'}:{text}")}
            )
        self.prompts.append(prompt)
        return json.dumps({"questions": [{"question": "¿Quién hizo la tarta?", "english": TWO[0]}]})


@pytest.fixture(scope="module")
def vlm(tmp_path_factory):
    return save_vlm(tmp_path_factory.mktemp("vlm"))


@pytest.fixture
def spanish(vlm, monkeypatch):
    readings = lambda _, turns: [Reading(KINDS.get(text, "ordinary")) for _, text in turns]  # noqa: E731
    monkeypatch.setattr("askwell.natural.listening.reader.LearnedReader.read", readings)
    return VisualQuestionGenerationPipeline.load(vlm, writer=(model := Spaniard()), language="Spanish"), model


@pytest.mark.parametrize(
    "reply",
    [
        json.dumps({"questions": TWO}),
        f"What would a friend ask? Let me think.\n```json\n{json.dumps(TWO)}\n```",
        json.dumps({"questions": [{"question": each} for each in TWO]}),
        f"What would a friend ask?\n1. {TWO[0]}\n2) **{TWO[1]}**\nShall I write more?",
        "\n\n".join(TWO),
    ],
)
def test_questions_are_read_from_json_or_a_plain_list(reply):
    [found] = ChatWriter(lambda _: reply).propose([DialogueState(Scene(64, 48, image=PHOTO))], 2)
    assert [each.question for each in found] == TWO


@pytest.mark.parametrize(
    "reply",
    [
        "I can't discuss this photo.\nIs there anything else I can help with?",
        "I can't discuss this photo. Is there anything else I can help with?",
        '{"questions": ["Who baked the cake?", "Where w',
        '{"questions": ["...", "..."]}',
        '{"questions": []}',
    ],
)
def test_a_refusal_or_a_broken_reply_is_no_question(reply):
    with pytest.raises(ChatError, match="malformed or a refusal"):
        ChatWriter(lambda _: reply).propose([DialogueState(Scene(64, 48, image=PHOTO))], 2)


def test_a_box_is_marked_on_the_photo_that_is_sent():
    sent = []
    writer, scene = ChatWriter(lambda messages: sent.append(messages) or TWO[0]), Scene(64, 48, image=PHOTO)
    writer.propose([DialogueState(scene), DialogueState(scene, about_box=Box(5, 5, 20, 20))], 1)
    assert sent[0][0]["content"][0] != sent[1][0]["content"][0]
    assert ["box marked 1" in text_of(each) for each in sent] == [False, True]


def test_the_command_sends_the_photo_and_removes_repeats(vlm, tmp_path):
    PHOTO.save(tmp_path / "a.png")
    with chat_server(json.dumps([TWO[0], TWO[0].lower()])) as (url, requests):
        arguments = ["ask", f"{tmp_path}/a.png", "--model", str(vlm), "--json", "--context", "Anna's party"]
        result = CliRunner().invoke(
            command, [*arguments, "--writer", "tiny", "--base-url", url], catch_exceptions=False
        )
    [question] = json.loads(result.stdout)["questions"]
    assert question["question"].lower() == TWO[0].lower() and set(question) == {"question", "score", "lead_in", "heard"}
    [[photo, prompt]] = [request["messages"][0]["content"] for request in requests]
    assert photo["image_url"]["url"].startswith("data:image/jpeg;base64,") and "Anna's party" in prompt["text"]


def test_another_language_needs_a_chat_model(vlm):
    ask = VisualQuestionGenerationPipeline.load(vlm, language="en-GB")
    with pytest.raises(InputError, match="For Spanish, give a ChatModel"):
        ask(PHOTO, language="Spanish")
    with pytest.raises(InputError, match="For Spanish, give a ChatModel"):
        VisualQuestionGenerationPipeline.load(vlm, language="Spanish")


def test_the_model_sees_the_persons_own_words_and_asks_in_their_language(spanish):
    ask, model = spanish
    [found] = ask(PHOTO, history=[("¿Quién es él?", "Mi primo")], num_questions=3)
    assert (found["question"], found["heard"]) == ("¿Quién hizo la tarta?", "ordinary")
    assert '"Mi primo"' in model.prompts[0] and "in Spanish" in model.prompts[0]


def test_a_loss_in_another_language_gets_the_checked_wordings_in_turn(spanish):
    (ask, model), death = spanish, english_wordings()["death"]
    history = [("¿Quién es él?", "Mi hermano. Se ahogó.")]
    [first] = ask(PHOTO, history=history)
    assert first == {"question": f"es:{death.questions[0]}", "score": 1, "lead_in": "es:I'm so sorry.", "heard": "sad"}
    [second] = ask(PHOTO, history=[*history, (first["question"], "Mi hermano. Se ahogó.")])
    assert second["question"] == f"es:{death.questions[1]}" and not model.prompts


@pytest.mark.parametrize(("audience", "listener"), [(None, "to an adult, politely"), ("child", "to a child")])
def test_questions_and_checked_wordings_address_the_person_alike(spanish, audience, listener):
    ask, model = spanish
    for answer in ("Mi primo", "Mi hermano. Se ahogó."):
        ask(PHOTO, history=[("¿Quién es él?", answer)], **({"audience": audience} if audience else {}))
    wordings = [each for each in model.translations if "into English" not in each]
    assert model.prompts and wordings and all(listener in each for each in [*model.prompts, *wordings])


def test_a_question_that_was_not_heard_is_repeated_word_for_word(spanish):
    assert [each["question"] for each in spanish[0](PHOTO, history=[("¿Quién es él?", "¿Cómo?")])] == ["¿Quién es él?"]


def test_writing_examples_resumes_and_never_mixes_settings(tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for name in "abc":
        PHOTO.save(folder / f"{name}.png")
    good, output = json.dumps({"sees": "A wall.", "questions": ["¿Dónde?"]}), tmp_path / "out.jsonl"

    def write(*replies, options=()):
        with chat_server(*replies) as (url, requests):
            arguments = ["write-questions", str(folder), "-o", str(output), "--writer", "tiny", "--base-url", url]
            return CliRunner().invoke(command, [*arguments, *options]), len(requests)

    result, calls = write(good, "No.", "No.", good)
    assert calls == 4 and "skipped b.png" in result.stderr and "2 of 3 photos" in result.stdout
    output.write_bytes(output.read_bytes()[:-20])
    assert write(good)[1] == 2 and write(good)[1] == 0
    lines = [json.loads(line) for line in output.read_bytes().splitlines()]
    assert [(line["photo"], line["questions"]) for line in lines] == [(f"{x}.png", ["¿Dónde?"]) for x in "abc"]

    before = output.read_bytes()
    assert re.search("line 1: a.png has changed", str(write(good, options=["--style", "rude"])[0].exception))
    PHOTO.rotate(90).save(folder / "b.png")
    assert re.search("line 2: b.png has changed", str(write(good)[0].exception)) and output.read_bytes() == before


def test_a_copied_form_is_no_example():
    with pytest.raises(ChatError, match="should hold words"):
        write_example(lambda _: json.dumps({"sees": "...", "questions": ["...", "..."]}), PHOTO)


def test_an_answer_in_place_of_the_translation_is_refused():
    reply = json.dumps({"questions": [{"question": "Is this a horse?", "english": "yes"}]})
    with pytest.raises(ChatError, match="same question in English"):
        ChatWriter(lambda _: reply).write(DialogueState(Scene(1, 1), language="Spanish"), 3)
