"""The stages, on tiny bases."""

import json
from pathlib import Path

import pytest
import torch
import yaml
from transformers import pipeline

import askwell
from askwell import InputError
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.training.state import TrainingState
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import tiny_language_model

TASK = "visual-question-generation"
ASKED = {"dog": "Whose dog is this?", "cat": "Is the cat old?", "mug": "Is the mug new?"}


@pytest.fixture
def files(tmp_path):
    (tmp_path / "photos").mkdir()
    rows = [f"{number},{text}---{text[:-1]} too?" for number, text in enumerate([*ASKED.values()] * 8)]
    (tmp_path / "q.csv").write_text("\n".join(["image_id,questions", *rows]))
    (tmp_path / "vqa.csv").write_text("image_id,question\n50,What is it?\n51,Where is it?\n")
    (tmp_path / "words.yaml").write_text("pets: {wider: animal, words: 'dog, cat'}\nthings: {words: mug}")
    for number in range(3):
        noise_photo(number).save(tmp_path / "photos" / f"{number}.png")
    return tmp_path


def train(folder, stages, name="run", **recipe):
    (path := folder / f"{name}.yaml").write_text(
        yaml.safe_dump({"output": str(folder / name), "stages": stages, **recipe}, sort_keys=False)
    )
    return askwell.train(path), Checkpoint.load(folder / name)


def test_the_fit_judge_reads_under_autocast(vlm):
    judge = Checkpoint.load(vlm).models["fit_judge"]
    with torch.autocast("cpu", torch.bfloat16):
        lower = judge.judge(["Is the dog old?"], [Prompt(("dog",))])
    torch.testing.assert_close(lower, judge.judge(["Is the dog old?"], [Prompt(("dog",))]), atol=0.02, rtol=0)


def test_every_stage_from_nothing_to_a_checkpoint_that_asks_about_what_it_is_told(files, vlm):
    home, teaching = Path(vlm).parent, {"teaching": {"words": str(files / "words.yaml")}}
    source = {"questions": str(files / "q.csv")}
    common = teaching | {"train": [source | {"false_words": 0, "steered": 0}], "batch_size": 8}
    judge = common | {"config": {"changes": {"encoder": str(home / "encoder"), "hidden_size": 16}}, "steps": 60}
    judge |= {"optimizer": {"learning_rate": 0.01}}
    adapter = {"config": {"changes": {"base_model": str(home / "base"), "rank": 8}}, "steps": 150}
    summaries, checkpoint = train(
        files,
        {
            "likelihood": {"kind": "vlm_likelihood", **common, **adapter, "optimizer": {"learning_rate": 0.01}},
            "namer": teaching
            | {
                "kind": "vlm_namer",
                "config": {"changes": {"image_text_model": str(home / "siglip")}},
                "calibration": source | {"photos": str(files / "photos")},
            },
            "fit": {"kind": "vlm_fit_judge", **judge},
            "static": {"kind": "vlm_static_discriminator", **judge, "descriptive": [str(files / "vqa.csv")]},
            "dynamic": {"kind": "vlm_dynamic_discriminator", **judge, "steps": 2},
            "screen": {"kind": "vlm_screen", **judge, "steps": 2},
            "selection": {"kind": "vlm_selection", "selection": {"least": {}, "judges": {}, "depth": 1, "width": 1}},
        },
    )
    assert summaries["namer"] == {"words": 3, "looks": 3} and checkpoint.models["namer"].looks.bias.any()
    ask = pipeline(TASK, model=str(files / "run"), device="cpu")
    for word in ASKED:
        box = {"xmin": 0, "ymin": 0, "xmax": 9, "ymax": 9}
        assert word in ask({"width": 9, "height": 9, "objects": [{"label": word, "box": box}]})[0]["question"]
    fit = checkpoint.models["fit_judge"].judge([ASKED["dog"]] * 2, [Prompt(("dog",)), Prompt(("cat",))])
    natural = checkpoint.models["static_discriminator"].judge([ASKED["dog"], "What is it?"])
    assert fit[0] > 0.5 > fit[1] and natural[0] > 0.5 > natural[1]


def says_mug(rollout):
    return rollout.at_last_token([float("mug" in text) for [text] in rollout.texts])


def reinforce(files, **changes):
    lessons = [{"questions": str(files / "q.csv")}]
    stage = {"kind": "vlm_reinforce", "train": lessons, "batch_size": 4, "log_every": 10, "keep": "last"}
    return {"reinforce": stage | {"optimizer": {"learning_rate": 0.02}} | changes}


@pytest.fixture
def unscreened(vlm, tmp_path):
    """An untrained screen would stop lessons at random."""
    checkpoint = Checkpoint.load(vlm)
    checkpoint.models["screen"].verdict[-1].bias.data.fill_(100)
    checkpoint.models["questioner"].config.max_question_length = 6
    checkpoint.save(tmp_path / "start")
    return str(tmp_path / "start")


def test_reinforce_raises_a_reward(files, unscreened):
    rewards = {"mug": {"use": "tests.natural.vlm.test_training:says_mug"}}
    train(files, reinforce(files, rewards=rewards, steps=30), init=unscreened)
    [log] = (files / "run" / "training" / "reinforce").glob("*.jsonl")
    first, *_, last = (json.loads(line)["reward/mug"] for line in log.read_text().splitlines())
    assert last > max(first + 0.2, 0.7)


def test_against_the_judges_only_the_adapter_and_d1_learn_and_resuming_is_exact(files, unscreened, monkeypatch):
    rewards = {name: {} for name in ("dynamic_discriminator", "static_discriminator", "fit_judge", "kl")}
    stages = reinforce(files, rewards=rewards, steps=4, save_every=2, likelihood_weight=1, kept={"follow_ups": 2})
    stages["reinforce"]["valid"] = stages["reinforce"]["train"]
    _, whole = train(files, stages, init=unscreened)
    moved = {
        role
        for role, model in Checkpoint.load(unscreened).models.items()
        if not all(map(torch.equal, model.parameters(), whole.models[role].parameters()))
    }
    assert moved == {"questioner", "dynamic_discriminator"}

    def save_and_stop(state, path, save=TrainingState.save):
        save(state, path)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(TrainingState, "save", save_and_stop)
        train(files, stages, "again", init=unscreened)
    assert train(files, stages, "again", init=unscreened)[1].digest() == whole.digest()


@pytest.mark.parametrize("recipe", ["own-photos", "own-questions"])
def test_a_users_style_becomes_likelier(files, unscreened, recipe):
    (files / "q.txt").write_text("\n".join(ASKED.values()))
    paths = {"own-photos": ["questions={}/q.csv", "photos={}/photos"], "own-questions": ["questions={}/q.txt"]}[recipe]
    changes = [f"init={unscreened}", f"output={files / 'run'}", *(f"paths.{path.format(files)}" for path in paths)]
    askwell.train(f"natural-vlm/{recipe}", [*changes, "stages.likelihood.written.follow_ups=0", "mixed_precision=no"])
    before, after = (
        Checkpoint.load(source).models["questioner"].token_losses([(Prompt(("dog",)), [ASKED["dog"]])]).mean()
        for source in (unscreened, files / "run")
    )
    assert after < before


def test_one_line_names_a_model_that_sees_images(files, unscreened):
    config = {"changes": {"base_model": tiny_language_model(files / "seeing", "images"), "max_question_length": 4}}
    photos = [{"questions": str(files / "q.csv"), "photos": str(files / "photos"), "verbatim": True}]
    stages = {"likelihood": {"kind": "vlm_likelihood", "config": config, "train": photos, "steps": 2, "batch_size": 2}}
    stages |= reinforce(files, train=photos, rewards={"fit_judge": {}, "kl": {}}, steps=1)
    _, checkpoint = train(files, stages, init=unscreened)
    questioner, lesson = checkpoint.models["questioner"], [ASKED["dog"]]
    first, second = (questioner.token_losses([(Prompt(("dog",), image=noise_photo(seed)), lesson)]) for seed in (0, 1))
    assert questioner.config.sees_images and not torch.allclose(first, second)
    assert pipeline(TASK, model=str(files / "run"), device="cpu").preprocess(noise_photo()).image is not None
    stages["likelihood"]["written"] = {"first": 1}
    with pytest.raises(InputError, match="every lesson needs `photos`"):
        train(files, stages, "mixed", init=unscreened)


def test_an_unknown_reward_or_base_is_refused_before_anything_runs(files, vlm):
    with pytest.raises(InputError, match="can't find 'fit'"):
        train(files, reinforce(files, rewards={"fit": {}}, steps=1), init=vlm)
    config = {"changes": {"base_model": str(files / "photos")}}
    with pytest.raises(InputError, match="can't load this language model"):
        train(files, {"likelihood": {"kind": "vlm_likelihood", "config": config, "steps": 1}})
    assert not (files / "run").exists()
