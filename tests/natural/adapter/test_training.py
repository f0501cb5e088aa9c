"""The stages, with an adapter on a tiny base."""

import gzip
import json
import math
from pathlib import Path

import pytest
import torch
from PIL import Image
from transformers import pipeline

import askwell
from askwell import InputError
from askwell.core.records import Scene
from askwell.core.writer import DialogueState
from askwell.data import load_photo
from askwell.data.questions import read_lone_questions
from askwell.models.checkpoint import Checkpoint
from askwell.natural.conversations import read_conversations
from askwell.natural.judge_ranker import text_judges
from askwell.natural.migration import KINDS, migrate_stage
from askwell.natural.training.ranking import ranking_loss
from askwell.natural.training.selection import fit_weights
from askwell.recipes import Recipe
from askwell.training.state import TrainingState
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import seeing
from tests.training.recipes import log_of, write_recipe

pytestmark = pytest.mark.slow

TASK = "visual-question-generation"
ASKED = {"dog": "Whose dog is this?", "cat": "Is the cat old?", "person": "Is the person new?"}


@pytest.fixture
def files(tmp_path):
    (tmp_path / "photos").mkdir()
    records = [{"sees": word, "questions": [text], "photo": f"{n}.png"} for n, (word, text) in enumerate(ASKED.items())]
    graded = [{"question": "What is it?", "grade": 0, "log_prob": -3}, {"question": ASKED["dog"], "grade": 1}]
    for name, lines in {"talk": records * 4, "graded": [{"sees": "dog", "graded": graded}]}.items():
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (tmp_path / "q.csv").write_text(
        "\n".join(["image_id,question", *(f"{n},{x}" for n, x in enumerate(ASKED.values()))])
    )
    (tmp_path / "vqa.csv").write_text("image_id,question\n50,What is it?\n51,Where is it?\n")
    for number in range(3):
        noise_photo(number).save(tmp_path / "photos" / f"{number}.png")
    return tmp_path


def train(folder, stages, name="run", **recipe):
    return askwell.train(write_recipe(folder, stages, output=str(folder / name), **recipe)), Checkpoint.load(
        folder / name
    )


def stage(files, kind, **changes):
    settings = {"conversations": [{"file": str(files / "talk.jsonl")}], "batch_size": 6, "log_every": 10}
    return {"kind": kind, **settings, "optimizer": {"learning_rate": 0.02}} | changes


def test_every_stage_from_nothing_to_a_checkpoint_that_asks_about_what_it_is_told(files, vlm):
    home, graded = Path(vlm).parent, [{"file": str(files / "graded.jsonl")}]
    judge = {"changes": {"encoder": str(home / "encoder"), "hidden_size": 16, "reads_prompt": True}}
    held_out = {"valid_conversations": [{"file": str(files / "talk.jsonl")}]}
    adapter = {"changes": {"base_model": str(home / "base"), "rank": 8, "max_question_length": 6}}
    descriptive = [{"questions": str(files / "vqa.csv")}]
    stages = {
        "likelihood": stage(files, "likelihood", config=adapter, steps=80, **held_out),
        "fit": stage(files, "judge", config=judge, misfits=2, steps=60, **held_out),
        "static": stage(files, "static_discriminator", config=judge, descriptive=descriptive, steps=30),
        "selection": {
            "kind": "selection",
            "selection": {"least": {}, "depth": 1, "width": 1, "good_score": 0},
            "calibration": graded,
        },
    }
    summaries, checkpoint = train(files, stages)
    assert summaries["fit"]["validation"]["auc/look_alike"] > 0.9 and summaries["selection"]["midpoint"] > 0
    assert not list((files / "run").glob("tokenizer*"))
    ask, box = pipeline(TASK, model=str(files / "run"), device="cpu"), {"xmin": 0, "ymin": 0, "xmax": 9, "ymax": 9}
    for word in ASKED:
        assert word in ask({"width": 9, "height": 9, "objects": [{"label": word, "box": box}]})[0]["question"]
    natural = checkpoint.models["static_discriminator"].judge([ASKED["dog"], "What is it?"], [seeing("dog")] * 2)
    assert natural[0] > 0.5 > natural[1]


@pytest.mark.parametrize("can_pack", [True, False])
def test_a_judge_on_the_base_learns_what_only_the_pixels_tell(files, seeing_vlm, monkeypatch, can_pack):
    if not can_pack:
        monkeypatch.setattr("askwell.models.pretrained.natural.language_model._PACKABLE", ())
    photos, lines = [Image.new("RGB", (32, 32), colour) for colour in ("red", "blue")], []
    for number, photo in enumerate(photos):
        photo.putpixel((0, 0), (255, 255, 255))
        photo.save(files / f"{number}.png")
        graded = [{"question": text, "grade": int(row == number)} for row, text in enumerate(["Is it old?", "Whose?"])]
        lines.append(json.dumps({"sees": "it", "photo": f"{number}.png", "graded": graded}))
    (files / "seen.jsonl").write_text("\n".join(lines))
    judge = {"changes": {"encoder": str(Path(seeing_vlm).parent / "encoder"), "base_layers": 1, "dropout": 0}}
    sources = [{"file": str(files / "seen.jsonl"), "photos": str(files)}]
    stages = {"fit": stage(files, "judge", config=judge, conversations=sources, steps=150)}
    _, checkpoint = train(files, stages, init=seeing_vlm)
    states = [seeing("it", message=checkpoint.models["questioner"].message(photo)) for photo in photos]
    verdicts = text_judges(checkpoint)["fit_judge"].judge(["Is it old?"] * 2 + ["Whose?"] * 2, states * 2)
    assert (verdicts > 0.5).tolist() == [True, False, False, True]


def test_ranking_lowers_a_favourite_mistake_that_likelihood_alone_leaves_on_top(files, vlm):
    habit, better = "Whose dog is this?", "Is the dog old?"
    graded = [{"question": habit, "grade": 0}, {"question": better, "grade": 0.5}]
    (files / "habit.jsonl").write_text(json.dumps({"sees": "dog", "graded": graded}))
    sources = [{"file": str(files / "habit.jsonl")}]
    train(files, {"habit": stage(files, "likelihood", steps=40)}, "taught", init=vlm)
    for weight, grade in [(0, 0), (2, 0.5)]:
        ranking = stage(files, "ranking", conversations=sources, valid_conversations=sources, weight=weight, steps=20)
        summaries, _ = train(files, {"ranking": ranking}, f"ranked-{weight}", init=str(files / "taught"))
        assert summaries["ranking"]["validation"]["grade"] == grade


def test_a_question_is_learned_with_plain_spaces(tmp_path):
    (path := tmp_path / "talk.jsonl").write_text(json.dumps({"sees": "dog", "questions": [" Whose\u00a0dog?\n"]}))
    assert read_conversations(path)[0].questions == ["Whose dog?"]


def test_ranking_needs_grades(files, vlm):
    with pytest.raises(InputError, match="no graded candidate"):
        train(files, {"ranking": stage(files, "ranking", steps=1)}, init=vlm)


def test_the_ranking_loss_weighs_pairs_by_their_gap_and_has_none_among_equals():
    log_probs = torch.tensor([-1.0, -3.0, -1.0])
    expected = (1 * math.log1p(math.exp(-1)) + 0.5 * math.log(2) + 0.5 * math.log1p(math.exp(-1))) / 2
    assert ranking_loss(log_probs, torch.tensor([1, 0, 0.5]), 0.5).item() == pytest.approx(expected)
    assert ranking_loss(log_probs, torch.ones(3), 0.5).item() == 0


def test_calibration_finds_the_weights_behind_the_grades_and_no_negative_one():
    features = torch.randn(500, 3, generator=torch.Generator().manual_seed(0))
    weights, bias = fit_weights(features, (features @ torch.tensor([1.0, 0.5, 0.0]) - 1).sigmoid())
    assert [*weights, bias] == pytest.approx([1, 0.5, 0, -1], abs=0.05)
    assert fit_weights(features, (-features[:, 0]).sigmoid())[0][0] == pytest.approx(0, abs=0.01)


def says_mug(rollout):
    return rollout.at_last_token([float("mug" in text) for [text] in rollout.texts])


def test_reinforce_raises_a_reward(files, vlm):
    rewards = {"mug": {"use": "tests.natural.adapter.test_training:says_mug"}}
    settings = {"rewards": rewards, "samples": 4, "baseline": "leave_one_out", "steps": 30}
    train(files, {"reinforce": stage(files, "reinforce", **settings)}, init=vlm)
    first, *_, last = (line["reward/mug"] for line in log_of(files / "run", "reinforce"))
    assert last > max(first + 0.2, 0.7)


def test_against_the_judges_only_the_adapter_and_d1_learn_and_resuming_is_exact(files, vlm, monkeypatch):
    rewards = {name: {} for name in ("dynamic_discriminator", "static_discriminator", "fit_judge", "cider", "kl")}
    settings = {"steps": 4, "save_every": 2, "likelihood_weight": 1, "turns": {"warmup": 1}}
    stages = {"reinforce": stage(files, "reinforce", rewards=rewards, **settings)}
    _, whole = train(files, stages, init=vlm)
    start = Checkpoint.load(vlm).models
    moved = {x for x in start if not all(map(torch.equal, start[x].parameters(), whole.models[x].parameters()))}
    assert moved == {"questioner", "dynamic_discriminator"}

    def save_and_stop(state, path, save=TrainingState.save):
        save(state, path)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(TrainingState, "save", save_and_stop)
        train(files, stages, "again", init=vlm)
    assert train(files, stages, "again", init=vlm)[1].digest() == whole.digest()


@pytest.mark.parametrize(("recipe", "file"), [("photos", "q.csv"), ("photos", "talk.jsonl"), ("questions", "q.txt")])
def test_a_users_style_becomes_likelier(files, seeing_vlm, recipe, file):
    (files / "q.txt").write_text("\n".join(ASKED.values()))
    changes = [f"init={seeing_vlm}", f"output={files / 'run'}", f"paths.questions={files / file}"]
    changes += ["stages.likelihood.steps=8", "stages.likelihood.conversations=[]", f"paths.photos={files / 'photos'}"]
    askwell.train(f"natural-vlm/own-{recipe}", [*changes, "stages.likelihood.optimizer.learning_rate=0.05"])
    photo = DialogueState(Scene(1, 1, image=load_photo(min((files / "photos").iterdir()))))

    def loss_of(source):
        model = Checkpoint.load(source).models["questioner"]
        [prompt] = model.prompts([photo if recipe == "photos" else seeing("dog")])
        return torch.cat(model.token_losses([[(prompt, question) for question in ASKED.values()]])).sum()

    assert loss_of(files / "run") < loss_of(seeing_vlm)


@pytest.mark.parametrize("name", ["q.txt", "q.txt.gz", "q.json"])
def test_own_questions_lose_the_marks_of_a_list(tmp_path, name):
    lines = ["1. Who came?", "- Was it fun?", "12) Where?", "1990 or 1991?", "3.5 miles?"]
    content = (json.dumps(lines) if name == "q.json" else "\n".join(lines)).encode()
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    assert read_lone_questions(tmp_path / name) == ["Who came?", "Was it fun?", "Where?", *lines[3:]]


def test_an_unknown_reward_or_base_is_refused_before_anything_runs(files, vlm):
    with pytest.raises(InputError, match="can't find 'fit'"):
        train(files, {"reinforce": stage(files, "reinforce", rewards={"fit": {}}, steps=1)}, init=vlm)
    config = {"changes": {"base_model": str(files / "photos")}}
    with pytest.raises(InputError, match="can't load this language model"):
        train(files, {"likelihood": stage(files, "likelihood", config=config, steps=1)})
    assert not (files / "run").exists()


@pytest.mark.parametrize("kind", KINDS)
def test_every_stored_kind_becomes_a_valid_stage(kind):
    old = {"kind": kind, "teaching": {"words": None}}
    if kind != "vlm_selection":
        old |= {"steps": 1, "written": {"first": 3}, "train": [{"questions": "q.csv", "false_words": 0.1}]}
    old |= {"rewards": {"kl": {}}} if kind == "vlm_reinforce" else {}
    old |= {"descriptive": ["vqa.json"], "count": 5} if kind == "vlm_static_discriminator" else {}
    assert Recipe(output="run", stages={"stage": migrate_stage(old)}).stages["stage"].kind == KINDS[kind]
