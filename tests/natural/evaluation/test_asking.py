import json

import pytest

from askwell import VisualQuestionGenerationPipeline
from askwell.cli.evaluate_natural import natural
from askwell.core.errors import InputError
from askwell.data.predictions import read_predictions
from askwell.data.scene_dicts import scene_to_dict
from askwell.metrics.results import read_result
from tests.tiny import coco_of, random_scenes
from tests.tiny_checkpoints import save_natural
from tests.tiny_vision import noise_photo


@pytest.fixture
def data(tmp_path):
    (tmp_path / "test.csv").write_text("image_id,questions\n1,What is that?\n2,Is it a dog?\n3,Where is the car?\n")
    return tmp_path / "test.csv"


def test_from_photos_it_scores_what_the_pipeline_asks(data, tmp_path, capsys):
    model, saved = save_natural(tmp_path), tmp_path / "saved.jsonl"
    (tmp_path / "photos").mkdir()
    for seed in (1, 3):
        noise_photo(seed).save(tmp_path / "photos" / f"{seed}.png")
    natural(data, model, photos=tmp_path / "photos", save_predictions=saved, output=tmp_path / "result.json")
    ask, result = VisualQuestionGenerationPipeline.load(model), read_result(tmp_path / "result.json", "natural")
    assert read_predictions(saved) == {str(seed): ask(noise_photo(seed))[0]["question"] for seed in (1, 3)}
    assert (result["protocol"]["objects"], result["protocol"]["decoder"]) == ("detected", "consensus")
    assert "tags, backbone view, detected objects" in capsys.readouterr().out

    natural(data, predictions=saved, as_json=True)
    assert json.loads(capsys.readouterr().out).items() >= result["metrics"].items()


def test_from_annotations_it_scores_what_the_pipeline_asks(data, tmp_path):
    model, scenes = save_natural(tmp_path, ["tags"]), random_scenes(3)
    (tmp_path / "objects.json").write_text(json.dumps(coco_of(scenes)))
    natural(data, model, annotations=tmp_path / "objects.json", save_predictions=tmp_path / "saved.jsonl")
    ask = VisualQuestionGenerationPipeline.load(model)
    assert read_predictions(tmp_path / "saved.jsonl") == {
        s.image_id: ask(scene_to_dict(s))[0]["question"] for s in scenes
    }


def test_a_view_that_gets_no_input_says_what_to_give(data, tmp_path):
    with pytest.raises(InputError, match="give it --features or --photos"):
        natural(data, save_natural(tmp_path, ["backbone"]), annotations=tmp_path / "objects.json")


def test_it_needs_one_system(data):
    with pytest.raises(InputError, match="either --model or --predictions"):
        natural(data)
