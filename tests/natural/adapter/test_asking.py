"""The choice among candidates, and the pipeline and commands around it."""

import json
import math

import pytest
import torch
from transformers import pipeline
from typer.testing import CliRunner

from askwell import InputError
from askwell.cli import command
from askwell.core.writer import Exchange, Proposal
from askwell.models.checkpoint import Checkpoint
from askwell.natural.loading import ranker_of
from tests.tiny_checkpoints import SCENE, save_natural
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import seeing

TASK = "visual-question-generation"
HISTORY = [{"question": "Whose dog is this?", "answer": "it is\nnew"}]


@pytest.fixture(scope="module")
def ask(vlm):
    return pipeline(TASK, model=vlm, device="cpu")


def chosen(vlm, candidates, state=None, **settings):
    """Each candidate is a question, its log-probability, and the judges' verdicts, which are 1 by default."""
    checkpoint, verdicts = Checkpoint.load(vlm), {text: given for text, _, given in candidates}
    checkpoint.models["questioner"].config.selection = {"sameness": 0.9999} | settings
    ranker = ranker_of(checkpoint)
    for role, judge in ranker.judges.items():
        judge.judge = lambda texts, _, role=role: torch.tensor([verdicts[text].get(role, 1.0) for text in texts])
    return ranker.rank(state or seeing("dog"), [Proposal(text, log_prob) for text, log_prob, _ in candidates], 5)


def test_a_writer_without_probabilities_keeps_its_order_unless_the_judges_clearly_disagree(vlm):
    candidates = [("Is it old?", 0, {"fit_judge": 0.8}), ("Is it new?", 0, {}), ("Whose dog is this?", 0, {})]
    settings = {"fluency": 0.4, "judges": {"fit_judge": 1}, "usual_log_prob": -7}
    assert [text for text, _ in chosen(vlm, candidates, **settings)] == [text for text, *_ in candidates]
    candidates[0][2]["fit_judge"] = 0.1
    assert chosen(vlm, candidates, **settings)[-1].question == "Is it old?"


def test_the_score_is_the_weighted_product_and_a_veto_is_final(vlm):
    candidates = [
        ("Is it old?", -1, {"fit_judge": 0.25, "screen": 1}),
        ("Whose dog is this?", -2, {"fit_judge": 0.9, "screen": 0.6}),
        ("Is it new?", 0, {"fit_judge": 1, "screen": 0.4}),
    ]
    settings = {"fluency": 0.5, "judges": {"fit_judge": 2}, "least": {"screen": 0.5}}
    found, merits = chosen(vlm, candidates, **settings), [0.81 / math.e, 0.0625 / math.e**0.5]
    assert [text for text, _ in found] == ["Whose dog is this?", "Is it old?"]
    assert [score for _, score in found] == pytest.approx(merits)
    calibrated = chosen(vlm, candidates, **settings, midpoint=merits[1])
    assert [score for _, score in calibrated] == pytest.approx([merits[0] / sum(merits), 0.5])


@pytest.mark.parametrize(("log_prob", "kept"), [(-1, 1), (0, 3)])
def test_a_low_score_drops_only_a_candidate_with_a_log_probability(vlm, log_prob, kept):
    verdicts = {"Is it old?": 1, "Whose dog is this?": 0.5, "Where?": 0.1}
    candidates = [(text, log_prob, {"fit_judge": verdict}) for text, verdict in verdicts.items()]
    assert len(chosen(vlm, candidates, falling=0.8)) == kept


def test_nothing_repeats_a_better_question_or_an_earlier_one(vlm):
    texts = ["Is it soft?", "Is it fluffy?", "Whose dog is this?", "Where?"]  # It reads two as "Is it <unk>?"
    candidates = [(text, -place, {}) for place, text in enumerate(texts, 1)]
    state = seeing("dog", history=(Exchange("Where?", "Here."),))
    assert [text for text, _ in chosen(vlm, candidates, state)] == ["Is it soft?", "Whose dog is this?"]


@pytest.mark.parametrize(("answer", "kept"), [("Mine.", 0), ("My aunt's.", 0), ("He is six.", 1), ("My dad.", 1)])
def test_it_says_he_only_after_the_user_has(vlm, answer, kept):
    state = seeing("dog", history=(Exchange("Where?", answer),))
    assert len(chosen(vlm, [("Is he old?", 0, {})], state)) == kept


def test_about_and_history_reach_the_prompt_and_change_the_result(ask):
    def prompt(**options):
        state = ask.preprocess(SCENE, **ask._sanitize_parameters(**options)[0])
        return ask.asker.own_writer.described([state])[0].prompt(1).text

    expected = "Photo: mug, dog\nQ: Whose dog is this?\nA: it is new\nAsk about: the mug\nQ:"
    assert prompt(about=" the\nmug ", history=HISTORY) == expected
    person = SCENE["objects"][1]
    assert prompt(about=person["box"]) == prompt(about=person) == prompt(about="the person")
    plain = ask(SCENE)
    assert plain and ask(SCENE, about="the mug") != plain != ask(SCENE, history=HISTORY)
    assert ask(SCENE, about="", history=[]) == plain


def test_a_scene_with_nothing_in_it_gets_no_question(ask):
    assert ask(SCENE | {"objects": []}, num_questions=3) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"about": 3}, "about: should be words"),
        ({"about": "x" * 1001}, "about: .*at most 1000"),
        ({"about": {"xmin": 1}}, "about: ymin is missing"),
        ({"about": {"xmin": 9, "ymin": 0, "xmax": 2, "ymax": 5}}, "no area"),
        ({"about": {"xmin": 0.1, "ymin": 0.1, "xmax": 0.5, "ymax": 0.5}}, "in pixels"),
        ({"history": [{"question": "Who?"}]}, r"history: \[0\].answer is missing"),
        ({"history": HISTORY * 101}, "history: .*at most 100"),
    ],
)
def test_bad_steering_is_refused_by_name(ask, options, message):
    with pytest.raises(InputError, match=message):
        ask(SCENE, **options)


def test_a_recurrent_checkpoint_says_that_it_cannot_be_steered(tmp_path):
    small = pipeline(TASK, model=save_natural(tmp_path, views=["tags"]), device="cpu")
    for options in ({"about": "the dog"}, {"history": HISTORY}):
        with pytest.raises(InputError, match="such as natural-vlm"):
            small(SCENE, **options)
    assert small(SCENE, history=[]) == small(SCENE)


def test_the_commands_give_what_the_pipeline_gives(ask, vlm, tmp_path):
    noise_photo().save(photo := tmp_path / "1.png")
    box = {"xmin": 2, "ymin": 3, "xmax": 40, "ymax": 30}
    for typed, about in (("the mug, please", "the mug, please"), ("2,3,40,30", box)):
        result = CliRunner().invoke(command, ["ask", str(photo), "--model", vlm, "--about", typed, "--json"])
        assert json.loads(result.stdout)["questions"] == ask(str(photo), about=about, num_questions=3)
    (data := tmp_path / "questions.csv").write_text("image_id,question\n1,Is it old?\n2,Whose is it?\n")
    files = ["--data", data, "--photos", tmp_path, "--save-predictions", tmp_path / "ours.jsonl", "--metric", "bleu"]
    result = CliRunner().invoke(command, ["evaluate", "natural", "--model", vlm, *map(str, files)])
    assert result.exit_code == 0, result.output
    assert json.loads((tmp_path / "ours.jsonl").read_text())["question"] == ask(str(photo))[0]["question"]


def test_ask_says_when_it_has_no_question(vlm, tmp_path, monkeypatch):
    monkeypatch.setattr("askwell.natural.asker.Asker.ask", lambda *_: [[]])
    noise_photo().save(photo := tmp_path / "1.png")
    assert CliRunner().invoke(command, ["ask", str(photo), "--model", vlm]).stdout == "(no good question)\n"
