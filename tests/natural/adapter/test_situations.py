"""The situation model: what it learns, when its questions compete, and its check of a description."""

import json
import math
from types import SimpleNamespace

import pytest
import torch
from PIL import Image
from transformers import pipeline

import askwell
from askwell import InputError
from askwell.core.writer import Proposal
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.situations import SituationModel
from askwell.natural.judge_ranker import JudgeSelection
from askwell.natural.situations import Situations
from askwell.natural.training.situations import read_situated_photos, read_situations
from askwell.vision.image_text import ObjectEmbedder
from tests.natural.listening.conversing import TASK, ListWriter, questions
from tests.natural.listening.test_conversations import KindReader
from tests.tiny_vision import FEATURE_SIZE
from tests.tiny_vlm import save_seeing_vlm, seeing
from tests.training.recipes import write_recipe

SITUATIONS = """
pet: {looks: [dog, cat], questions: ['Whose dog?', 'Is it old?']}
drink: {looks: [mug], questions: ['Where is the mug?']}
"""
FLUENT = {"fluency": 1, "judges": {}}


def photo(colour, stripe=8):
    image = Image.new("RGB", (32, 32), colour)
    image.paste("white", (0, 0, 32, stripe))
    return image


def train(folder, init, names=("pet", "drink"), stages=(), **settings):
    """Red photos show the first of the `names`, and blue ones the second."""
    lines = []
    for stripe in range(1, 11):
        for colour, name in zip(("red", "blue"), names, strict=True):
            photo(colour, stripe).save(folder / f"{colour}{stripe}.png")
            lines.append(json.dumps({"photo": f"{colour}{stripe}.png", "situations": [name]}))
    (folder / "photos.jsonl").write_text("\n".join(lines))
    (folder / "own.yaml").write_text(SITUATIONS)
    model = {"image_text_model": str(init.parent / "siglip"), "feature_size": FEATURE_SIZE}
    model |= {"encoder": str(init.parent / "encoder"), "meaning_size": 16}
    stage = {"kind": "situations", "config": {"changes": model}, "situations": str(folder / "own.yaml")}
    stage |= {"train": [str(folder / "photos.jsonl")], "photos": str(folder), "shrinkage": 1e-4} | settings
    selection = {"situated": FLUENT, "opening": FLUENT, "sameness": 1}
    stages = {"look": stage, "choose": {"kind": "selection", "selection": selection} | dict(stages)}
    askwell.train(write_recipe(folder, stages, output=str(folder / "run"), init=str(init)))
    return folder / "run"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    save_seeing_vlm(folder := tmp_path_factory.mktemp("seeing"))
    return folder / "seeing"


@pytest.fixture(scope="module")
def situated(plain, tmp_path_factory):
    return str(train(tmp_path_factory.mktemp("situated"), plain))


@pytest.fixture
def ask(situated, monkeypatch):
    loaded = pipeline(TASK, model=situated, device="cpu", num_questions=9)
    loaded.asker.reader = KindReader()
    loaded.asker.checks = SimpleNamespace(may_ask=lambda texts, *_: [True] * len(texts), is_told=lambda *_: False)
    monkeypatch.setattr(SituationModel, "read", lambda *_: torch.zeros(3))
    written = [Proposal("What is this?", -9)]
    monkeypatch.setattr(loaded.asker.own_writer, "propose", lambda states, _: [written] * len(states))
    return loaded


def test_a_photo_gets_the_questions_of_the_situation_that_it_learned_best_first(ask):
    assert questions(ask(photo("red", 12))) == ["Whose dog?", "Is it old?", "What is this?"]
    assert questions(ask(photo("blue", 12))) == ["Where is the mug?", "What is this?"]


def test_after_a_skipped_question_the_next_is_another(ask):
    assert questions(ask(photo("red"), history=[{"question": "Whose dog?", "answer": ""}]))[0] == "Is it old?"


@pytest.mark.parametrize(
    "known",
    [{"about": "this"}, {"audience": "child"}, {"history": [{"question": "Who?", "answer": "my aunt"}]}],
    ids=lambda known: next(iter(known)),
)
def test_they_are_not_for_a_topic_a_child_or_a_follow_up(ask, known):
    assert questions(ask(photo("red"), **known)) == ["What is this?"]


def test_they_are_not_for_a_blank_picture_or_another_writer(ask, monkeypatch):
    monkeypatch.delattr(ObjectEmbedder, "whole")
    assert questions(ask(photo("red", 0), context="my aunt")) == ["What is this?"]
    ask.asker.writer = ListWriter()
    assert "Whose dog?" not in questions(ask(photo("red")))


def test_a_description_supports_the_situation_that_it_names(situated, monkeypatch):
    checkpoint, whole, looks = Checkpoint.load(situated), ObjectEmbedder.whole, []
    monkeypatch.setattr(ObjectEmbedder, "whole", lambda *given: looks.append(1) or whole(*given))
    situations, message = Situations(checkpoint), checkpoint.models["questioner"].message(photo("red"))
    dog, mug = (seeing(word, message=message) for word in ("dog", "mug"))
    assert situations.agreement(dog) > situations.agreement(mug) + 0.3
    assert situations.picks(dog)[0].log_prob > situations.picks(mug)[0].log_prob + 0.5
    assert situations.agreement(seeing("mug", message=message, about="this")) == 1
    assert len(looks) == 1


def test_disagreement_lowers_what_the_adapter_writes(ask, monkeypatch):
    ranker = ask.asker.ranker
    ranker.selection = JudgeSelection(**ranker.selection.model_dump() | {"opening": FLUENT | {"agreement": 2}})
    monkeypatch.setattr(Situations, "agreement", lambda *_: 0.5)
    assert ask(photo("red"))[-1]["score"] == pytest.approx(0.25 * math.exp(-9))


@pytest.mark.parametrize(("least", "first"), [(math.exp(-9.1), "What is this?"), (math.exp(-8.9), "Whose dog?")])
def test_the_adapter_leads_if_it_is_good_enough_and_scores_still_fall(ask, least, first):
    ask.asker.ranker.selection = ask.asker.ranker.selection.model_copy(update={"good_score": least})
    scores = [each["score"] for each in ask(photo("red"))]
    assert questions(ask(photo("red")))[0] == first
    assert len(scores) == 3 and scores == sorted(scores, reverse=True)


def test_calibration_fits_their_own_merit(plain, tmp_path):
    graded = [
        {"question": "Whose dog?", "log_prob": -0.2, "grade": 1, "picked": True},
        {"question": "Is it old?", "log_prob": -3, "grade": 0, "picked": True},
        {"question": "What is this?", "log_prob": -5, "grade": 0.5},
    ]
    (file := tmp_path / "graded.jsonl").write_text(json.dumps({"sees": "dog", "photo": "red1.png", "graded": graded}))
    calibration = {"calibration": [{"file": str(file), "photos": str(tmp_path)}]}
    selection = JudgeSelection.of(Checkpoint.load(train(tmp_path, plain, stages=calibration, train=[])))
    assert selection.situated.score(-3, {}) < 0.1 < 0.9 < selection.situated.score(-0.2, {})
    assert selection.picked is None


def test_an_empty_file_of_photos_is_refused(tmp_path):
    (tmp_path / "photos.jsonl").touch()
    with pytest.raises(InputError, match="holds no photo"):
        read_situated_photos(tmp_path / "photos.jsonl")


def test_a_situation_that_is_not_in_the_file_is_named(plain, tmp_path):
    with pytest.raises(InputError, match="no situation 'pat'"):
        train(tmp_path, plain, names=("pat", "drink"))


@pytest.mark.parametrize(
    ("text", "message"),
    [("pet: {looks: [dog]}", "questions"), ("pet: {looks: [], questions: ['Why?']}", "looks"), ("{}", "own.yaml")],
)
def test_a_faulty_file_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_situations(tmp_path / "own.yaml")
