import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import yaml
from transformers import SiglipConfig, SiglipModel, pipeline

from askwell.core.errors import InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.predictions import read_predictions
from askwell.models.checkpoint import Checkpoint
from askwell.natural.examples import Example
from askwell.natural.generation import generate_questions
from askwell.natural.judges import auc
from askwell.natural.training.data import Augmentation, QuestionData
from askwell.natural.training.reinforce import Alternation
from askwell.recipes import train
from askwell.training.run import Run
from askwell.vision.features import FeatureCache
from tests.tiny import random_scenes, tiny_processor
from tests.tiny_checkpoints import save_natural
from tests.tiny_vision import noise_photo
from tests.training.natural_recipes import (
    DESCRIPTIVE,
    NATURAL,
    SMALL,
    natural_stages,
    with_vocabulary,
    write_source,
    write_table,
)
from tests.training.recipes import log_of, write_recipe

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
RECIPES = ROOT / "training" / "natural"
SCENES = random_scenes(200, fewest=1, most=1)


def quickly(steps, rate=0.02):
    loop = {"steps": steps, "batch_size": 32, "log_every": steps, "validate_every": steps, "save_every": steps}
    return loop | {"validation_size": 80, "optimizer": {"learning_rate": rate}}


def share_of(pattern, folder):
    questions = generate_questions(Checkpoint.load(folder), SCENES, "sampling")
    return np.mean([bool(re.match(pattern, question)) for question in questions])


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """A generator that asks natural and descriptive questions equally often, and a D2."""
    folder = tmp_path_factory.mktemp("toy")
    stages = natural_stages(folder)
    stages["likelihood"] |= quickly(80) | {"train": stages["static"]["train"] + stages["static"]["descriptive"]}
    stages["static"] |= quickly(30)
    reinforce = stages.pop("adversarial") | quickly(25) | {"valid": [], "rollouts": 0, "likelihood_weight": 0}
    summaries = train(write_recipe(folder, with_vocabulary(folder, stages)))
    assert 0.35 < share_of("why|whose", folder / "run") < 0.65
    return folder / "run", reinforce, summaries


def reinforced(toy, folder, **changes):
    start, stage, _ = toy
    return train(write_recipe(folder, {"reinforce": stage | changes}, init=str(start)))["reinforce"]


@pytest.mark.parametrize(
    "changes",
    [
        {"rewards": {"static_discriminator": {}}},
        {"rewards": {"static_discriminator": {}}, "rollouts": 2},
        {"rewards": {"dynamic_discriminator": {}}, "turns": {"warmup": 20, "generator": 4}, "steps": 45},
        {"rewards": {"bleu": {}}, "curriculum": {"tokens": 2, "every": 3}},
        {"rewards": {"cider": {}}},
    ],
    ids=["d2", "d2 with rollouts", "d1", "mixer", "cider"],
)
def test_a_reward_moves_the_generator_toward_natural_questions(toy, tmp_path, changes):
    reinforced(toy, tmp_path, **changes)

    assert share_of("why|whose", tmp_path / "run") > 0.8


def test_the_manuals_third_attribute_moves_the_generator_toward_it(toy, tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "reproducing-natural-questions.md").read_text(encoding="utf-8")
    rewards = yaml.safe_load(re.search(r"^ *(\w+: \{labelled: .*)$", manual, re.MULTILINE)[1])
    texts = [text.format(label) for text in (*NATURAL, *DESCRIPTIVE) for label in ("dog", "cat", "car", "person")] * 2
    monkeypatch.chdir(tmp_path)
    write_table(Path("curious.csv"), ("question", "label"), [(text, int(text.startswith("Why"))) for text in texts])

    summary = reinforced(toy, tmp_path, rewards=rewards, attributes={"steps": 20, "batch_size": 16})

    assert summary["curious_discriminator"]["validation"]["auc"] == 1
    assert share_of("why", toy[0]) < 0.35 < 0.8 < share_of("why", tmp_path / "run")
    assert "curious_discriminator" in Checkpoint.load(tmp_path / "run").models


def test_d2_tells_natural_from_descriptive_with_and_without_the_image(toy):
    figures = toy[2]["static"]["validation"]

    assert min(figures["auc"], figures["auc_without_image"]) > 0.95


def test_d2_cannot_win_by_the_images_or_the_punctuation(tmp_path):
    stages = natural_stages(tmp_path)
    dogs, cars = (random_scenes(60, fewest=1, most=1, categories={label: "thing"}) for label in ("dog", "car"))
    natural = write_source(tmp_path, "natural", ["Well, what is that?"], dogs)
    descriptive = write_source(tmp_path, "descriptive", ["well what is that"], cars)
    static = stages["static"] | quickly(20) | {"train": [natural], "valid": [natural], "descriptive": [descriptive]}

    summaries = train(write_recipe(tmp_path, with_vocabulary(tmp_path, {"static": static})))

    assert summaries["static"]["validation"]["auc"] == pytest.approx(0.5, abs=0.05)


def test_d1_and_the_generator_take_turns(toy, tmp_path):
    turns = Alternation(warmup=2, generator=2, discriminator=1)

    reinforced(toy, tmp_path, turns=turns.model_dump(), steps=8, log_every=1)

    lines = log_of(tmp_path / "run", "reinforce")
    assert "".join(
        "G" * ("gradient/questioner" in x) + "D" * ("gradient/dynamic_discriminator" in x) for x in lines
    ) == ("DDGGDGGD")


def test_auc_counts_the_pairs_won_and_half_of_the_ties():
    assert auc([3, 1], [0, 1, 2]) == (3 + 1.5) / 6


def test_an_attribute_with_too_few_examples_of_a_label_is_refused(toy, tmp_path):
    (tmp_path / "few.csv").write_text("question,label\n" + "Why?,1\n" * 20)

    with pytest.raises(InputError, match="at least 5 questions with each"):
        reinforced(toy, tmp_path, rewards={"curious": {"labelled": str(tmp_path / "few.csv")}})


def test_the_knn_recipe_writes_predictions_and_a_source_leaves_images_out(tmp_path):
    source = write_source(tmp_path, "natural", NATURAL[:1], SCENES[:30])
    first = write_source(tmp_path, "first", NATURAL, SCENES[:10])["questions"]
    paths = {"train": source["questions"], "annotations": source["annotations"]}
    overrides = [f"output={tmp_path / 'run'}", *(f"paths.{name}={path}" for name, path in paths.items())]
    queries = f"stages.retrieval.queries={[source | {'leave_out': [first]}]}"

    train(RECIPES / "knn.yaml", [*overrides, queries])

    assert read_predictions(tmp_path / "run" / "predictions.jsonl") == {
        scene.image_id: f"Whose {scene.objects[0].label} is that?" for scene in SCENES[10:30]
    }


def test_concepts_learned_without_photos_work_on_features(tmp_path):
    things = ["dog", "cat", "car", "person", "animal", "left", "going", "where"]
    words = tiny_processor().tokenizer
    sizes = {"hidden_size": 32, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    torch.manual_seed(0)
    text = sizes | {"vocab_size": len(words), "max_position_embeddings": 8, "bos_token_id": 2, "eos_token_id": 3}
    SiglipModel(SiglipConfig(text_config=text, vision_config=sizes)).save_pretrained(tmp_path / "siglip")
    words.save_pretrained(tmp_path / "siglip")
    FeatureCache({"id": str(tmp_path / "siglip")}, {"photo": np.ones(32)}).save(tmp_path / "features.safetensors")
    rows = [(f"{thing}{n}", f"whose {thing}?") for thing in [*things, *"abcdefgh"] for n in (1, 1)]
    blind = {"questions": write_table(tmp_path / "blind.csv", ("image_id", "question"), rows)}
    table = write_table(tmp_path / "seen.csv", ("image_id", "question"), [("photo", "whose?")])
    config = {"changes": SMALL | {"views": ["backbone"], "context_size": 16, "hidden_size": 16}}
    seen = {"questions": table, "features": str(tmp_path / "features.safetensors")}
    stages = {
        "vocabulary": {"kind": "vocabulary", "questions": [blind["questions"]], "min_count": 1},
        "concepts": {"kind": "concepts", "config": config, "train": [blind, seen]},
        "likelihood": quickly(130, 0.03) | {"kind": "likelihood", "train": [blind], "augment": {"imagined_noise": 0}},
    }

    train(write_recipe(tmp_path, stages))

    checkpoint = Checkpoint.load(tmp_path / "run")
    view = checkpoint.models["questioner"].concepts_view
    directions = dict(
        zip((checkpoint.processor.words[word] for word in view.words), view.directions.numpy(), strict=True)
    )
    photos = [Scene(1, 1, features=directions[thing]) for thing in things]
    assert generate_questions(checkpoint, photos, "greedy") == [f"whose {thing}?" for thing in things]


def test_the_own_photos_recipe_learns_the_users_words(tmp_path):
    start, photos = save_natural(tmp_path), tmp_path / "my photos"
    photos.mkdir()
    for number in range(4):
        noise_photo(number).save(photos / f"plant {number}.jpg")
    rows = [(f"plant {number}.jpg", "Is that orchid thirsty?") for number in range(5)]
    table = write_table(tmp_path / "questions.csv", ("photo", "question"), rows)
    paths = [f"init={start}", f"output={tmp_path / 'run'}", f"paths.photos={photos}", f"paths.questions={table}"]
    tiny = ["stages.likelihood.epochs=200", "stages.likelihood.optimizer.learning_rate=0.05"]

    summaries = train(RECIPES / "own-photos.yaml", paths + tiny)

    shutil.rmtree(tmp_path / "run" / "training")
    ask = pipeline("visual-question-generation", model=str(tmp_path / "run"))
    assert (summaries["new_words"], summaries["likelihood"]["images"]) == ({"new_words": 2}, 4)
    assert ask(str(photos / "plant 0.jpg"))[0]["question"] == "Is that orchid thirsty?"


def test_the_detector_stage_sets_the_size_that_the_pipeline_sees(tmp_path):
    recipe = write_recipe(tmp_path, {"detector": {"kind": "detector", "size": 60}}, init=save_natural(tmp_path))
    train(recipe)
    detector = pipeline("visual-question-generation", model=str(tmp_path / "run")).reader.detector
    assert detector.image_processor(noise_photo(size=(64, 48)))["pixel_values"][0].shape == (3, 60, 80)
    assert detector.threshold == 0


@pytest.mark.parametrize(
    ("setting", "labels", "features"),
    [
        ("missed_objects", [[], [], []], [1, 2, 3]),
        ("no_objects", [[], [], []], [1, 2, 3]),
        ("no_features", [[2], [3], []], [0, 0, 3]),
        ("false_objects", [[], [2], [3]], [1, 2, 3]),
    ],
)
def test_each_augmentation_changes_what_it_names(setting, labels, features):
    shown = [(SceneObject(label, Box(0, 0, 1, 1)),) for label in ("dog", "cat")] + [()]
    examples = [Example(Scene(1, 1, x, features=np.float32([n])), ["what?"], []) for n, x in enumerate(shown, 1)]
    run = Run(SimpleNamespace(device="cpu"), 0, "test", Path(), Checkpoint(tiny_processor()))

    scenes = Augmentation(unknown_rate=0, **{setting: 1}).scenes(QuestionData(examples, run), torch.arange(3), None)

    assert [row[mask].tolist() for row, mask in zip(scenes.categories, scenes.object_mask, strict=True)] == labels
    assert scenes.features[:, 0].tolist() == features


def test_features_are_never_imagined_from_the_question_that_is_to_be_learned():
    processor = tiny_processor()
    examples = [Example(Scene(1, 1), ["dog, cat?", "dog?"], ["car"]), Example(Scene(1, 1), ["person?"], [])]
    data = QuestionData(examples, Run(SimpleNamespace(device="cpu"), 0, "test", Path(), Checkpoint(processor)))

    counts = data.other_words(torch.arange(3))[
        :, [processor.word_ids[word] for word in ("dog", "cat", "car", "person")]
    ]

    assert counts.tolist() == [[1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0]]
