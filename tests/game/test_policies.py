"""One stage trains every kind of Questioner, and a pipeline plays whatever it saves."""

import json
from pathlib import Path

import pytest
from transformers import pipeline

import askwell
from askwell.cli.benchmark import benchmark
from askwell.core.records import Scene
from askwell.core.writer import Proposal
from askwell.game.dialogue import Referee
from askwell.game.migration import migrate_stage
from askwell.metrics.results import read_result
from askwell.models.checkpoint import Checkpoint
from askwell.writers.proposals import GameProposal
from tests.game import outsiders
from tests.game.test_protocols import OURS, pairs  # noqa: F401
from tests.game.visual.conftest import right_reader  # noqa: F401
from tests.released.program import run
from tests.tiny import random_scenes, tiny_checkpoint
from tests.tiny_checkpoints import SCENE
from tests.tiny_vision import noise_photo
from tests.tiny_visual import save_visual
from tests.tiny_vlm import tiny_language_model
from tests.training.recipes import log_of, weights_in, write_recipe

pytestmark = pytest.mark.slow

PLAY = {"kind": "self_play", "train": "pairs.json", "steps": 2, "batch_size": 3, "log_every": 1, "max_questions": 2}
PLAY |= {"rewards": {"goal": {}, "progressive": {}, "informativeness": {}}}
ROLES = {"answerer": f"{OURS}:LabelAnswerer", "guesser": f"{OURS}:LabelGuesser"}


def train(init, **stages):
    if init == "start":
        tiny_checkpoint(seeing=True).save("start")
    askwell.train(write_recipe(Path(), stages, init=init))


def write_photos():
    Path("photos").mkdir()
    for number in range(1, 5):
        noise_photo(number, (200, 100)).save(f"photos/{number}.jpg")


def test_a_stock_language_model_learns_by_self_play_and_plays_in_the_pipeline():
    learning = {"steps": 20, "batch_size": 4, "games_per_scene": 8, "max_questions": 1, "baseline": "leave_one_out"}
    learning |= {"kl_weight": 0.001, "optimizer": {"learning_rate": 0.02}, "rewards": {"goal": {}}}
    train("start", play=PLAY | ROLES | learning | {"policy": f"{OURS}:language_model"})
    log = log_of(Path("run"), "play")
    assert log[0]["success"] < 0.9 < log[-1]["success"] and log[-1]["reward/kl"] < 0
    move = pipeline("guess-what", model="run", num_candidates=0)(SCENE)
    assert {"dog", "cat"} & set(move["question"].split()) and move["status"] == "asking"


def test_only_the_adapter_of_a_peft_model_learns():
    train("start", play=PLAY | ROLES | {"policy": f"{OURS}:adapted_language_model"})
    before, after = outsiders.language_model()[0].state_dict(), Checkpoint.load("run").models["policy"].language_model
    weights = {name.replace(".base_layer", ""): weight for name, weight in after.state_dict().items()}
    assert all(weights[name].equal(weight) for name, weight in before.items())
    assert any(weight.any() for name, weight in weights.items() if "lora_B" in name)


@pytest.mark.parametrize("policy", [None, f"{OURS}:language_model"])
def test_imitation_makes_the_planners_questions_likelier(policy):
    stage = {key: value for key, value in PLAY.items() if key != "rewards"} | {"kind": "imitation", "steps": 8}
    train("start", learn=stage | {"policy": policy, "optimizer": {"learning_rate": 0.02}})
    losses = [line["loss"] for line in log_of(Path("run"), "learn")]
    assert losses[-1] < 0.9 * losses[0]


def test_a_vision_language_model_imitates_then_plays_from_pixels_alone_and_in_the_benchmark():
    write_photos()
    policy = {"changes": {"base_model": tiny_language_model(Path("base"), "images"), "max_question_length": 5}}
    games = {"policy": policy, "photos": "photos", "answerer": "free_text", "optimizer": {"learning_rate": 0.02}}
    learn = {key: value for key, value in PLAY.items() if key != "rewards"} | {"kind": "imitation", "steps": 8}
    train("start", learn=learn | games, play=PLAY | games | {"games_per_scene": 2, "baseline": "leave_one_out"})
    losses = [line["loss"] for line in log_of(Path("run"), "learn")]
    assert losses[-1] < 0.9 * losses[0] and log_of(Path("run"), "play")[-1]["gradient/questioner"] > 0

    model = Checkpoint.load("run").models["policy"]
    assert model.decode(model.encode(["Is it the dog?", ""])) == ["Is it the dog?", ""]
    states = [askwell.DialogueState(Scene(1, 1, image=noise_photo(seed))) for seed in (1, 2)]
    first, second = model.token_losses([[(prompt, "Is it the dog?")] for prompt in model.prompts(states)])
    assert not first.allclose(second)
    with pytest.raises(askwell.InputError, match="needs its `image`"):
        pipeline("guess-what", model="run")(SCENE)
    benchmark(scenes=Path("pairs.json"), photos=Path("photos"), model=["run"], games=3)
    assert 0 <= read_result("benchmark.json")["metrics"]["run"]["questions"] <= 5


@pytest.mark.parametrize(
    ("kind", "photos", "message"), [("images", None, "give photos"), ("llama", "photos", "no vision")]
)
def test_a_seeing_policy_needs_photos_and_a_base_that_sees(kind, photos, message):
    write_photos()
    policy = {"changes": {"base_model": tiny_language_model(Path("base"), kind)}}
    with pytest.raises(askwell.InputError, match=message):
        train("start", play=PLAY | {"policy": policy, "photos": photos})


@pytest.mark.parametrize("model", ["recurrent", "vision"])
def test_one_recipe_trains_either_questioner_and_plugged_in_players_see_the_photo(model, right_reader):  # noqa: F811
    write_photos()
    init = save_visual(Path()) if model == "vision" else "start"
    options = {"photos": "photos", "answerer": f"{OURS}:LookingAnswerer", "games_per_scene": 2, "kl_weight": 0.1}
    train(init, play=PLAY | options | {"baseline": "leave_one_out"})
    before, after = weights_in(Path(init)), weights_in(Path("run"))
    assert {name.partition(":")[0] for name in before if not before[name].equal(after[name])} == {"model.safetensors"}
    assert outsiders.SEEN and set(outsiders.SEEN) == {(200, 100)}


def test_evaluation_shows_the_photo_to_a_plugged_in_player():
    write_photos()
    options = f"--photos photos --threshold 0 --answerer {OURS}:LookingAnswerer --asker {OURS}:DogAsker --json"
    figures = json.loads(run(f"evaluate game --model {save_visual(Path())} --scenes pairs.json {options}"))
    assert figures["games"] == 4 and set(outsiders.SEEN) == {(200, 100)}


def test_an_answerers_sentences_are_read_as_a_persons_are():
    scene = random_scenes(1, most=2)[0]
    assert Referee(outsiders.WordyAnswerer(), [scene], [1]).reply([0], ["is it red?"]) == [("no", ["yes", "no"])]


class TwoQuestions:
    """Only its own probabilities tell that the second question is the better."""

    def propose(self, states, count):
        for state in states:
            state.memory["turns"] = state.memory.get("turns", 0) + 1
        return [[GameProposal("is it real?", yes=(1, 1, 1)), GameProposal("is it mine?", -5, yes=(0, 0, 1))]] * len(
            states
        )


@pytest.mark.parametrize("model", ["recurrent", "vision"])
def test_a_writers_own_probabilities_choose_the_question_and_come_back_in_the_scene(model):
    tiny_checkpoint().save("start")
    game = pipeline("guess-what", model=save_visual(Path()) if model == "vision" else "start", writer=TwoQuestions())
    first = game(SCENE)
    assert first["question"] == "is it mine?"
    second = game(
        json.loads(json.dumps(first["scene"])), history=[{"question": "is it mine?", "answer": "Yes, it is."}]
    )
    assert second["belief"] == pytest.approx([0.03 / 1.03, 0.03 / 1.03, 0.97 / 1.03], abs=1e-3)
    assert first["scene"]["memory"]["turns"] == 1 and "memory" not in SCENE


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ([], "one list of proposals"),
        ([["a?"]], "Proposal"),
        ([[Proposal("a?"), GameProposal("b?", yes=(1,))]], "3 prob"),
    ],
)
def test_what_a_writer_gets_wrong_is_named(written, message, monkeypatch):
    tiny_checkpoint().save("start")
    monkeypatch.setattr(TwoQuestions, "propose", lambda *_: written)
    with pytest.raises(askwell.InputError, match=message):
        pipeline("guess-what", model="start", writer=TwoQuestions())(SCENE)


def test_a_stored_stage_gets_its_new_kind_and_keeps_what_its_recipe_set():
    stored = {"kind": "visual_self_play", "error_rate": 0.1, "most_scenes": 20_000, "rewards": {"goal": {}}}
    assert migrate_stage(stored) == {"kind": "self_play", "error_rate": 0.1, "rewards": {"goal": {}}}
    assert migrate_stage(same := {"kind": "self_play", "error_rate": 0.03}) == same
