"""The answer probe: what it learns, and how its picks and its opinion enter a conversation."""

import json
from itertools import compress
from types import SimpleNamespace

import pytest
import torch
from transformers import pipeline

import askwell
from askwell import InputError
from askwell.core.records import Scene
from askwell.core.writer import DialogueState, Exchange, Proposal
from askwell.models.checkpoint import Checkpoint
from askwell.natural.interfaces import Pick
from askwell.natural.judge_ranker import JudgeSelection, Merit
from askwell.natural.listening import probe_training
from askwell.natural.listening.conversation import Conversation
from askwell.natural.listening.picked import read_repertoire
from askwell.natural.listening.reader import LearnedReader
from askwell.natural.listening.repertoire import Repertoire
from askwell.natural.listening.training import ToldJudgeStage
from askwell.natural.listening.wordings import english_wordings
from askwell.natural.loading import ranker_of
from tests.natural.listening.conversing import TASK, InOrder, ListWriter, after, questions
from tests.natural.listening.test_conversations import KindReader
from tests.tiny_checkpoints import SCENE
from tests.tiny_vlm import save_vlm, seeing, tiny_probe
from tests.training.recipes import write_recipe

ALL = ("adult", "gentle", "wistful")


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    """Whatever it hears, it prefers its questions in their reverse order, and is sure that a woman is meant."""
    folder = tmp_path_factory.mktemp("probed")
    checkpoint, probe = Checkpoint.load(save_vlm(folder)), tiny_probe()
    for head, bias in {probe.picks: [0, 1, 2, 3, 4], probe.who: [0, 0, 9], probe.sorrow: [0, 30]}.items():
        head.load_state_dict({"weight": torch.zeros_like(head.weight), "bias": torch.tensor(bias)})
    checkpoint.add("answer_probe", probe)
    checkpoint.save(folder / "probed")
    return str(folder / "probed")


@pytest.mark.parametrize(
    ("turn", "sections", "picked"),
    [
        (("Who?", "my aunt"), ALL, ["What next?", "What is she like?", "What do you miss about her?", "What helped?"]),
        (("Who?", "my aunt"), ("gentle", "wistful"), ["What do you miss about her?", "What helped?"]),
        (("Who?", "Sam"), ALL, ["What next?", "What helped?"]),
        (("Ah. What next?", "Sam"), ALL, ["What helped?"]),
        (("What do you miss about Jo?", "her laugh"), ("gentle", "wistful"), ["What helped?"]),
    ],
)
def test_picks_are_new_and_guess_no_gender(probed, turn, sections, picked):
    state = DialogueState(Scene(1, 1), (Exchange(*turn),))
    assert [each.question for each in Repertoire(Checkpoint.load(probed)).picks(state, sections)] == picked


@pytest.fixture
def ask(probed, monkeypatch):
    loaded = pipeline(TASK, model=probed, device="cpu", num_questions=9)
    loaded.asker.ranker, loaded.asker.reader = InOrder(0.9), KindReader()
    monkeypatch.setattr(loaded.asker.own_writer, "propose", lambda states, _: [[Proposal("Whose?")]] * len(states))
    return loaded


def test_picks_compete_only_with_its_own_writer_after_an_answer_and_without_a_topic(ask):
    assert questions(after(ask, "a dog")) == ["Whose?", "What next?", "What helped?"]
    assert questions(after(ask, "a dog", audience="child")) == ["Whose?", "What else can you see?"]
    assert questions(after(ask, "a dog", about="the mug")) == questions(ask(SCENE)) == ["Whose?"]
    ask.asker.writer = ListWriter()
    assert "What next?" not in questions(after(ask, "a dog"))


def test_nobody_is_missed_before_a_death_is_told(ask):
    ask.asker.checks = SimpleNamespace(may_ask=lambda texts, *_: [True] * len(texts), is_told=lambda *_: False)
    assert "What do you miss about her?" not in questions(after(ask, "my aunt"))
    assert "What do you miss about her?" not in questions(after(ask, "sad", "my aunt"))
    assert "What do you miss about her?" in questions(after(ask, "death", "my aunt"))


@pytest.mark.parametrize(("sorrow", "told", "is_missed"), [(0.9, False, True), (0.1, True, True), (0.1, False, False)])
def test_after_a_faint_doubt_nobody_is_spoken_of_as_gone(probed, monkeypatch, sorrow, told, is_missed):
    monkeypatch.setattr(Repertoire, "sorrow", lambda *_: sorrow)
    picks = Repertoire(Checkpoint.load(probed)).safe_picks(
        DialogueState(Scene(1, 1), (Exchange("", "my aunt"),)), told, False
    )
    assert [x.question for x in picks] == ["What do you miss about her?"] * is_missed + ["What helped?"]


@pytest.mark.parametrize(("may_be_loss", "sections"), [(False, ("gentle", "fond")), (True, ("gentle",))])
def test_a_fond_question_waits_until_a_loss_is_unlikely(probed, monkeypatch, may_be_loss, sections):
    monkeypatch.setattr(Repertoire, "sorrow", lambda *_: 0.1)
    monkeypatch.setattr(Repertoire, "picks", lambda self, state, wanted: wanted)
    state = DialogueState(Scene(1, 1), (Exchange("", "my aunt"),))
    assert Repertoire(Checkpoint.load(probed)).safe_picks(state, False, may_be_loss) == sections


@pytest.mark.parametrize(("answer", "pronoun"), [("my aunt died", "her"), ("my aunt died, he said", "them")])
def test_a_fairly_sure_probe_is_enough_for_an_answer_that_speaks_of_one_gender(probed, answer, pronoun):
    checkpoint = Checkpoint.load(probed)
    checkpoint.models["answer_probe"].who.bias.data = torch.tensor([0.0, 0.0, 1.0])
    assert Repertoire(checkpoint).pronoun(DialogueState(Scene(1, 1), (Exchange("", answer),))) == pronoun


@pytest.mark.parametrize("answer", ["her daddy, he was killed", "She had a twin brother, who died"])
def test_the_dead_are_not_given_the_gender_of_someone_else_in_the_answer(probed, answer):
    assert Repertoire(Checkpoint.load(probed)).pronoun(DialogueState(Scene(1, 1), (Exchange("", answer),))) == "them"


def test_an_unclear_answer_gets_only_gentle_picks(ask):
    assert questions(after(ask, "unclear")) == ["What helped?"]
    assert questions(after(ask, "unclear", audience="child")) == english_wordings()["unclear"].child_questions


@pytest.mark.parametrize(("answer", "pronoun"), [("my aunt died", "her"), ("Sam died", "them"), ("he died", "them")])
def test_the_dead_are_him_or_her_only_if_the_answer_says_so(probed, answer, pronoun):
    assert Repertoire(Checkpoint.load(probed)).pronoun(DialogueState(Scene(1, 1), (Exchange("", answer),))) == pronoun


def test_a_wording_counts_as_asked_with_any_pronoun():
    wordings = english_wordings()["death"]
    first = wordings.questions_for(DialogueState(Scene(1, 1)), pronoun="her")[0]
    left = wordings.questions_for(DialogueState(Scene(1, 1), (Exchange(first, "..."),)))
    assert "about her," in first and left == wordings.questions[1:]


def test_the_second_opinion_is_asked_only_about_the_latest_answers_that_it_can_read_whole(probed):
    classifiers, asked = Checkpoint.load(probed).models, []
    turns = [Exchange("Who?", "dog " * 101), Exchange("", "cat"), *(Exchange("Who?", str(n)) for n in range(12))]
    readings = LearnedReader(classifiers, lambda turn: asked.append(turn) or 1.0).read(turns)
    assert [turn.answer for turn in asked] == [turn.answer for turn in turns[1:10]] and asked[0].question
    assert [each.may_be_loss for each in readings] == [False] + [True] * 9 + [False] * 4


def test_each_kind_of_candidate_has_its_own_merit():
    selection = JudgeSelection(opening=Merit(fluency=1), picked=Merit(fluency=2))
    first, later = seeing("dog"), seeing("dog", history=(Exchange("Whose?", "mine"),))
    assert selection.merit_of(Proposal("Is it?", -1), first) is selection.opening
    assert selection.merit_of(Pick("Is it?", -1), later) is selection.picked
    assert (
        selection.merit_of(Proposal("Is it?", -1), later) is selection.merit_of(Proposal("Is it?"), first) is selection
    )


def train(folder, init, picks="pet"):
    lines = [
        {"question": "Whose?", "text": text, "group": str(number)} | labels
        for number in range(20)
        for text, labels in {
            "the dog is new": {"picks": [picks], "label": "ordinary", "who": "nobody"},
            "he is old": {"picks": ["miss"], "label": "death", "who": "he"},
            "it": {},
        }.items()
    ]
    (folder / "picks.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (folder / "own.yaml").write_text(
        "adult: {pet: 'What is it called?'}\ngentle: {miss: 'What do you miss about him?'}"
    )
    files = {"repertoire": str(folder / "own.yaml"), "train": [str(folder / "picks.jsonl")]}
    stages = {"probe": {"kind": "answer_probe", "cache": str(folder / "cache"), "held_out": 0.3} | files}
    askwell.train(write_recipe(folder, stages, output=str(folder / "run"), init=init))
    return folder / "run"


def test_the_stage_learns_all_three_heads_and_reads_an_example_once(probed, tmp_path, monkeypatch):
    repertoire = Repertoire(Checkpoint.load(train(tmp_path, probed)))
    dog, man = (DialogueState(Scene(1, 1), (Exchange("Whose?", x),)) for x in ("the dog is new", "he is old"))
    assert [repertoire.picks(x, ALL)[0].question for x in (dog, man)] == [
        "What is it called?",
        "What do you miss about him?",
    ]
    assert repertoire.sorrow(dog.history[0]) < 0.1 < 0.9 < repertoire.sorrow(man.history[0])
    assert (repertoire.pronoun(dog), repertoire.pronoun(man)) == ("them", "him")

    (tmp_path / "run").rename(tmp_path / "first")
    monkeypatch.delattr(probe_training, "turn_states")
    assert Repertoire(Checkpoint.load(train(tmp_path, probed))).picks(dog, ALL) == repertoire.picks(dog, ALL)


def test_a_new_section_for_children_changes_nothing_for_adults(probed, tmp_path):
    picks = {"the dog is new": "pet", "he is old": "why", "it": "next"}
    lines = [{"text": text, "picks": [name], "group": str(n)} for n in range(20) for text, name in picks.items()]
    (tmp_path / "picks.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (tmp_path / "own.yaml").write_text("adult: {next: 'And then?'}\nchild: {pet: 'Which pet?', why: 'Why?'}")
    files = {"repertoire": str(tmp_path / "own.yaml"), "train": [str(tmp_path / "picks.jsonl")]}
    stages = {"probe": {"kind": "answer_probe", "only_children": True} | files}
    askwell.train(write_recipe(tmp_path, stages, output=str(tmp_path / "run"), init=probed))

    old, new = (Repertoire(Checkpoint.load(x)) for x in (probed, tmp_path / "run"))
    dog, man = (DialogueState(Scene(1, 1), (Exchange("", x),)) for x in ("the dog is new", "he is old"))
    assert [[x.question for x in new.picks(state, ["child"])] for state in (dog, man)] == [
        ["Which pet?", "Why?"],
        ["Why?", "Which pet?"],
    ]
    assert new.picks(man, ALL) == old.picks(man, ALL) and new.sorrow(man.history[0]) == old.sorrow(man.history[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind: {a: 'Why?'}", "not 'kind'"),
        ("adult: {a: 'Why?'}\nchild: {a: 'How?'}", "name 'a'"),
        ("- Why?", "own.yaml"),
    ],
)
def test_a_faulty_repertoire_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_repertoire(tmp_path / "own.yaml")


def test_a_repertoire_loses_its_no_break_spaces(tmp_path):
    (tmp_path / "own.yaml").write_text("adult: {next: 'What\u00a0next?'}", encoding="utf-8")
    assert read_repertoire(tmp_path / "own.yaml") == {"adult": {"next": "What next?"}}


def test_a_pick_that_is_not_in_the_repertoire_is_named(probed, tmp_path):
    with pytest.raises(InputError, match="'pat' is not a name"):
        train(tmp_path, probed, picks="pat")


def test_the_told_judge_learns_that_an_answer_leaves_its_picks_open(tmp_path):
    lines = [
        {"question": "Who is that?", "text": "That is my aunt Jo", "who": "she", "picks": ["like"], "group": "jo"},
        {"question": "What is she like?", "text": "Funny", "picks": ["next"], "group": "jo"},
    ]
    (picked := tmp_path / "picks.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (own := tmp_path / "own.yaml").write_text("adult: {like: 'What is he like?', next: 'What next?'}")
    stage = ToldJudgeStage(kind="told_judge", steps=1, picked=[picked], repertoire=own)
    assert {(x.text, x.question): x.label for x in stage.examples() if x.group == "jo"} == {
        ("That is my aunt Jo", "Who is that?"): "told",
        ("That is my aunt Jo", "What is she like?"): "open",
        ("That is my aunt Jo", "What next?"): "open",
        ("Funny", "What next?"): "open",
    }


@pytest.mark.parametrize(("answer", "allowed"), [("a dog", ["What next?", "What helped?"]), ("bare_no", [])])
def test_the_tact_judge_has_a_say_on_picks_only_if_there_may_be_a_loss(ask, monkeypatch, answer, allowed):
    monkeypatch.setattr(ask.asker.checks, "are_tactful", lambda texts, _: [False] * len(texts))
    state = DialogueState(Scene(1, 1), (Exchange("Who?", answer),))
    texts = ["Whose?", "What next?", "What helped?"]
    verdicts = ask.asker.checks.may_ask(texts, Conversation.read(state, KindReader()), texts[1:])
    assert list(compress(texts, verdicts)) == allowed


@pytest.mark.parametrize(
    ("picked", "ranked"), [(None, ["Whose?"]), (Merit(fluency=0, judges={}), ["What next?", "Whose?"])]
)
def test_picks_compete_only_if_they_have_a_merit(probed, picked, ranked):
    ranker = ranker_of(Checkpoint.load(probed))
    ranker.selection = ranker.selection.model_copy(update={"picked": picked})
    state = seeing("dog", history=(Exchange("Is it old?", "it is new"),))
    assert [x.question for x in ranker.rank(state, [Proposal("Whose?", -1), Pick("What next?", -1)], 2)] == ranked
