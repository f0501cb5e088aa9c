import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from askwell.game.replies import REPLY_ROLE, Reading, ReplyReader
from askwell.game.replies.reader import tagged_text
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.reply_reader import Prediction, ReplyReaderConfig
from askwell.models.processor import AskwellProcessor
from tests.tiny_text import tiny_reply_reader
from tests.tiny_vlm import tiny_encoder

COLOURS = ["the red one", "the yellow one", "the dark red one"]


class Fixed:
    """Stands in for the model, with one prediction for every reply."""

    def __init__(self, tags=(), **probabilities):
        self.prediction = Prediction(dict.fromkeys(ReplyReaderConfig().labels, 0.0) | probabilities, dict(tags))

    def predict(self, question, text):
        return self.prediction


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    model = tiny_reply_reader(tiny_encoder(tmp_path_factory.mktemp("encoder")))
    return ReplyReader.of(Checkpoint(AskwellProcessor.build([], {}), {REPLY_ROLE: model}))


def test_a_hedged_answer_counts_for_three_quarters():
    reading = ReplyReader(Fixed(yes=0.1, probably_yes=0.8, no=0.1)).read("is it red?", "I think so")
    assert reading.chances == pytest.approx((0.7, 0.1, 0.2)) and reading.answer == "yes"
    assert reading.heard["probabilities"] == pytest.approx({"yes": 0.7, "no": 0.1, "n/a": 0.2})


def test_an_unreadable_reply_is_flagged_and_says_nothing():
    reading = ReplyReader(Fixed({(0, 3): 0.9}, unreadable=0.6, no=0.4)).read("is it red?", "tak")
    assert reading == Reading(understood=False) and reading.heard["answer"] == "n/a"


def test_an_exact_spelling_is_certain_whatever_the_model_says():
    assert ReplyReader(Fixed(no=1.0)).read("is it red?", "Yes.").chances == (1, 0, 0)


def test_runs_of_tagged_words_make_the_description():
    text = "the no Red cup thanks left"
    tags = {(0, 3): 0.9, (4, 6): 0.1, (7, 10): 0.9, (11, 14): 0.6, (15, 21): 0.4, (22, 26): 0.8}
    assert tagged_text(text, tags, 0.5) == "Red cup, left"


@pytest.mark.parametrize(
    "reply, choice, description",
    [
        ("the first", 0, "the red one"),
        ("The second one, please", 1, "the yellow one"),
        ("the last one", 2, "the dark red one"),
        ("2", 1, "the yellow one"),
        ("the fourth", None, "the fourth"),
        ("the yellow one, thanks", 1, "the yellow one"),
        ("red", 0, "red"),
        ("the dark one", 2, "the dark one"),
        ("yellow, on the left", 1, "yellow, on the left"),
        ("not the yellow one", None, "not the yellow one"),
        ("the one next to the yellow one", None, "the one next to the yellow one"),
        ("the second from the left", None, "the second from the left"),
        ("yes", None, ""),
    ],
)
def test_a_choice_is_named_by_its_place_or_its_words(reply, choice, description):
    reading = ReplyReader().read("the red one, the yellow one, or the dark red one?", reply, "choice", COLOURS)
    assert reading == Reading(description=description, choice=choice)


@pytest.mark.parametrize("reply", ["neither", "none of those", "no", "Neither of them, sorry"])
def test_a_no_rejects_all_choices(reply):
    assert ReplyReader().read("the red one, or the yellow one?", reply, "choice", COLOURS[:2]) == Reading(no=1)


@pytest.mark.parametrize("reply, description", [("spatula", "spatula"), ("no, the mug", "the mug"), ("no idea", "")])
def test_an_open_question_gets_only_a_description(reply, description):
    assert ReplyReader().read("which one do you mean?", reply, "open") == Reading(description=description)


def test_a_checkpoint_without_the_model_reads_by_rules():
    reader = ReplyReader.of(Checkpoint(AskwellProcessor.build([], {})))
    assert reader.read("this one?", "that's it", "point") == Reading(yes=1)


@settings(max_examples=25, deadline=None)
@given(st.text(), st.sampled_from(["yes_no", "choice", "open", "point"]))
def test_any_text_gets_probabilities(learned, text, kind):
    chances = learned.read("is it red?", text, kind, COLOURS).chances
    assert min(chances) >= 0 and sum(chances) == pytest.approx(1, abs=1e-6)


def test_padding_changes_nothing_and_the_question_does(learned):
    def logits(questions, replies):
        return learned.model(**learned.model.inputs(questions, replies)).logits[0]

    alone = logits(["dog?"], ["a dog"])
    torch.testing.assert_close(logits(["dog?", "is it a big red dog?"], ["a dog", "no, the one on the left"]), alone)
    assert not torch.allclose(logits(["left?"], ["a dog"]), alone)


def test_case_accents_and_held_keys_make_no_difference(learned):
    first, second = (learned.model.predict("dog?", reply).probabilities for reply in ("NOOOO SÉ", "noo se"))
    assert first == second
