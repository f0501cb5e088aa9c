"""The packaged recipes, a few steps each, on tiny models."""

import json

import pytest
import torch
from transformers import pipeline

import askwell
from askwell.game.visual.training.lessons import Mention, Teacher
from askwell.models.checkpoint import Checkpoint
from tests.tiny_vision import noise_photo, tiny_image_text
from tests.tiny_visual import APPEARANCE_SIZE, save_visual, tiny_text_encoder

pytestmark = pytest.mark.usefixtures("right_reader")
NAMES = ["dog", "cat", "stapler"]


def write_lines(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The files that `game/vision` reads, with four photos."""
    root = tmp_path_factory.mktemp("data")
    images = [{"id": n, "file_name": f"{n}.png", "width": 64, "height": 48} for n in range(4)]
    boxes = [
        {"id": 10 * n + k, "image_id": n, "category_id": (n + k) % 3, "bbox": [15 * k, 9 * n, 12, 10 + k]}
        for n in range(4)
        for k in range(4)
    ]
    categories = [{"id": n, "name": name} for n, name in enumerate(NAMES)]
    for name in ("scenes/train.json.gz", "scenes/valid.json.gz", "referring/coco_objects.json.gz"):
        write_lines(root / name, [{"images": images, "annotations": boxes, "categories": categories}])
    (root / "referring/photos").mkdir()
    for n in range(4):
        noise_photo(n).save(root / f"referring/photos/{n}.png")
    texts = ["the red dog", "cat on the left", "blue one", "the mug by the dog"]
    described = [
        {
            "image_id": box["image_id"],
            "object_id": box["id"],
            "text": texts[n % 4],
            "split": "train" if n % 5 else "valid",
        }
        for n, box in enumerate(boxes)
    ]
    for name in ("expressions", "attributes"):
        write_lines(root / f"referring/{name}.jsonl.gz", described)
    write_lines(root / "referring/wording.txt.gz", texts)
    write_lines(
        root / "guesswhat/human_questions.txt", ["is it a dog?", "is it round?", "is it a tree?", "what is it?"]
    )
    qas = [{"question": "is it a dog?", "answer": "Yes"}, {"question": "is it red?", "answer": "N/A"}]
    write_lines(root / "guesswhat/human_dialogues.jsonl", [{"qas": qas}] * 10)
    return root


def moved(before, after, role):
    old, new = (Checkpoint.load(folder).models[role].state_dict() for folder in (before, after))
    return {
        name.split(".")[0]
        for name in old
        if old[name].shape != new[name].shape or not torch.equal(old[name], new[name])
    }


def test_each_stage_of_game_vision_trains_its_own_part(data, tmp_path, monkeypatch):
    monkeypatch.setattr("askwell.game.visual.training.lessons.COCO_CATEGORIES", {"dog": "animal", "cat": "animal"})
    encoder, image_text = tiny_text_encoder(tmp_path / "bert"), tiny_image_text(tmp_path / "siglip")
    parts = {
        "typical": "reader",
        "colours": "looks",
        "answers": "looks",
        "hints": None,
        "imitation": None,
        "reinforce": None,
    }
    changes = [f"paths.data={data}", f"paths.cache={tmp_path}", f"output={tmp_path / 'run'}", "stages.finder=null"]
    changes += [f"stages.{name}.{key}=2" for name in ("reading", *parts) for key in ("steps", "batch_size")]
    changes += [
        f"stages.{name}.{change}"
        for name in ("reading", "typical")
        for change in (f"text_encoder={json.dumps(encoder)}", "renamed=4")
    ]
    changes += [f"stages.colours.image_text_model={json.dumps(image_text)}"]
    changes += [f"stages.reading.config.changes={{hidden_size: 8, num_layers: 1, appearance_size: {APPEARANCE_SIZE}}}"]
    askwell.train("game/vision", changes)
    results = [tmp_path / "run/training" / name / "result" for name in ("reading", *parts)]
    for before, after, part in zip(results, results[1:], parts.values(), strict=False):
        assert moved(before, after, "oracle") == {part} - {None}
    assert "score" in moved(*results[-2:], "questioner")
    logged = json.loads((tmp_path / "run/training/reinforce/log.jsonl").read_text().splitlines()[0])
    assert {"reward/goal", "reward/progressive", "reward/informativeness"} <= logged.keys()
    assert logged["reward/informativeness"] > 0


def test_own_photos_adapts_the_player_and_teaches_it_the_labels(data, tmp_path):
    start, output = save_visual(tmp_path), tmp_path / "mine"
    changes = [f"paths.scenes={data}/scenes/train.json.gz", f"paths.photos={data}/referring/photos", f"init={start}"]
    changes += [f"output={output}", "mixed_precision=no", "stages.finder.steps=2", "stages.reinforce.steps=2"]
    askwell.train("game/own-photos", [*changes, "stages.reinforce.batch_size=2"])
    assert moved(start, output, "finder") and moved(start, output, "questioner") and not moved(start, output, "oracle")
    game = pipeline("guess-what", model=str(output), device="cpu")
    assert "stapler" in game.reader.finder.config.nouns
    assert game(noise_photo())["status"] == "asking"


def test_the_teacher_knows_wider_and_narrower_words():
    truths = Teacher([], seed=0).truths
    assert truths(Mention(name="animal"))["duck"] == (1, 1)
    assert truths(Mention(name="duck"))["bird"] == (1, 0)
    assert truths(Mention(name="duck")).get("goose", (0,))[0] == 0
