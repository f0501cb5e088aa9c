"""What users stored with commit 4de148c opens whole: copies of `game-vision` and `natural-vlm`, runs and studies."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import yaml
from safetensors.torch import load_file
from transformers import pipeline

import askwell
from askwell.app.studies.responses import Responses
from askwell.app.studies.study import Study
from tests.released import program_pretrained as program
from tests.released.test_promises import assert_keeps
from tests.training.recipes import log_of

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "stored/pretrained"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
# Corrected: the Oracle said no to "is it a cat?" about the boxes that its own move labelled as cats.
EXPECTED["saved_game_vision"]["stored scene"]["answers"][2] = ["yes", "no", "yes", "yes"]
TASKS = {"game-vision-copy": "guess-what", "natural-vlm-copy": "visual-question-generation"}
RENAMED_KINDS = {
    "visual_imitation": "imitation",
    "visual_self_play": "self_play",
    "vlm_likelihood": "likelihood",
    "vlm_reinforce": "reinforce",
    "vlm_selection": "selection",
}
"""The changelog's upgrade step, which a user applies to their own recipe file. A run's records get no such help."""


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def models_of(copy):
    return pipeline(TASKS[copy], model=copy, device="cpu").checkpoint.models


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_the_program_gets_the_same_results(part):
    assert_keeps(part(), EXPECTED[part.__name__])


@pytest.mark.parametrize("copy", TASKS)
def test_every_stored_weight_is_loaded_under_whatever_name(copy):
    loaded = [weight for model in models_of(copy).values() for weight in model.state_dict().values()]
    for path in Path(copy).rglob("model.safetensors"):
        for name, stored in load_file(path).items():
            assert any(torch.equal(stored, weight) for weight in loaded), f"{path}: {name}"


@torch.no_grad()
def test_the_adapter_and_the_discriminators_give_the_same_outputs():
    models, texts = models_of("natural-vlm-copy"), ["Whose dog is this?", "Is the cat old?", "Is the mug new?"]
    found = {role: models[role].judge(texts).tolist() for role in ("dynamic_discriminator", "static_discriminator")}
    found["logits"] = models["questioner"](torch.tensor([[2, 3, 18, 5, 3]])).logits[0, -1].tolist()
    assert_keeps(found, EXPECTED["models"])


@pytest.mark.parametrize("target", range(4))
def test_the_copy_of_game_vision_still_finds_the_object(target):
    game, history = pipeline("guess-what", model="game-vision-copy", device="cpu"), []
    while question := (move := game(program.ROW, history=history))["question"]:
        history.append({"question": question, "answer": game.answer(program.ROW, question, target=target)})
    assert move["guess"] == target and move["belief"][target] > 0.8


@pytest.mark.parametrize("copy, part", list(zip(TASKS, program.PARTS[:2], strict=True)))
def test_a_copy_is_the_same_after_it_is_saved_again_and_gets_a_card(copy, part):
    pipeline(TASKS[copy], model=copy, device="cpu").save_pretrained("again")
    assert_keeps(part("again"), EXPECTED[part.__name__])
    program.run(f"card {copy}")
    assert TASKS[copy] in Path(copy, "README.md").read_text()


def test_the_shims_load_every_model_without_importing_askwell_first(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_MODULES_CACHE", str(tmp_path / "modules"))
    folders = [str(shim.parent) for copy in TASKS for shim in Path(copy).rglob("askwell_shim.py")]
    code = """if True:
        import runpy, sys, transformers
        for folder in sys.argv[1:]:
            transformers.AutoModel.from_pretrained(folder, trust_remote_code=True)
            runpy.run_path(folder + "/askwell_shim.py")  # Once askwell is imported, transformers may skip a shim.
    """
    assert len(folders) == 10
    subprocess.run([sys.executable, "-c", code, *folders], check=True)


def test_the_appearance_cache_is_read_and_not_made_again():
    shutil.rmtree("siglip")
    assert_keeps(program.appearance_cache(), EXPECTED["appearance_cache"])


def values_in(path):
    """All of a file's weights, sorted, so that their names and order may change."""
    return torch.cat([weight.flatten() for weight in load_file(path).values()]).sort().values


@pytest.mark.parametrize("name", ["imitation", "self-play", "likelihood", "reinforce"])
def test_a_run_stopped_at_step_6_of_8_goes_on_from_there(name):
    """Its last two steps may draw other samples than they did, so it needs only to end near the unbroken run."""
    path, output = Path(f"halfway-{name}.yaml"), Path(f"halfway-{name}")
    recipe, before = yaml.safe_load(path.read_bytes()), log_of(output, "learn")
    for stage in recipe["stages"].values():
        stage["kind"] = RENAMED_KINDS.get(stage["kind"], stage["kind"])
        if stage.pop("teaching", None):
            stage["train"] = [{"questions": source["questions"]} for source in stage["train"]]
            stage |= {"samples": 4, "turns": {"warmup": 0}} if stage["kind"] == "reinforce" else {}
    path.write_text(yaml.safe_dump(recipe, sort_keys=False))
    askwell.train(path)
    log = log_of(output, "learn")
    assert log[:6] == before and [line["step"] for line in log[6:]] == [7, 8]
    start, end = (values_in(Path(folder, "model.safetensors")) for folder in (recipe["init"], output))
    whole = values_in(f"whole/{name}.safetensors")
    assert (end - whole).norm() < 0.5 * (start - whole).norm()


@pytest.mark.parametrize("folder", ["guessing", "rating"])
def test_a_participant_of_a_version_2_study_resumes_at_their_open_item(folder):
    with Responses(Study.load(folder)).participant("007") as person:
        assert {"answered": person.answered(), "next": person.show_next()} == EXPECTED["waiting"][folder]
