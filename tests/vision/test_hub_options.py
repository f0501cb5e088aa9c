"""`token`, `cache_dir` and `local_files_only` reach every frozen model. Tiny ones in folders stand in for the Hub's."""

import shutil
from pathlib import Path

import pytest
import transformers.utils.hub
from transformers import pipeline

from askwell import FinderModel, InputError, checkpoint
from askwell.game import load_player
from askwell.models.frozen import hub_model
from askwell.models.frozen.access import using_hub_options
from askwell.models.pretrained.text_classifier import frozen_bert
from askwell.vision import Finder, PromptedDetector, TextEmbedder
from askwell.vision.regions import RegionModel
from tests.tiny_vision import noise_photo, tiny_detector, tiny_image_text, tiny_owl

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "released/stored/pretrained"
OPTIONS = {"token": "not-a-token", "cache_dir": "elsewhere", "local_files_only": True}
FROZEN = {"base", "bert", "detector", "detr", "encoder", "owl", "siglip"}


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """The frozen models whose files were looked up. A look-up without the options fails the test."""
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))
    monkeypatch.setattr(hub_model, "_LOADED", {})
    hub_model._shared.cache_clear()
    frozen_bert.cache_clear()
    names, fetch = set(), transformers.utils.hub.cached_files

    def checked(path_or_repo_id, filenames, **options):
        if str(path_or_repo_id) in FROZEN:
            names.add(str(path_or_repo_id))
            if {name: options.get(name) for name in OPTIONS} != OPTIONS:
                pytest.fail(f"{path_or_repo_id}/{filenames[0]} was looked up with {options}")
        return fetch(path_or_repo_id, filenames, **options)

    monkeypatch.setattr(transformers.utils.hub, "cached_files", checked)
    return names


def test_the_game_pipeline(fetched):
    game = pipeline("guess-what", model="game-vision-copy", **OPTIONS)
    move = game(noise_photo(), labels=["dog", "stapler"], hint="the red one")
    game.answer(move["scene"], "is it shiny?", 0)
    assert fetched >= {"detr", "owl", "siglip", "bert"}


@pytest.mark.parametrize("detector", ["detector", "owl"])
def test_a_chosen_detector(fetched, detector):
    pipeline("guess-what", model=checkpoint("game"), detector=detector, detection_threshold=0, **OPTIONS)(noise_photo())
    assert fetched == {detector}


def test_the_question_pipeline(fetched):
    pipeline("visual-question-generation", model="natural-vlm-copy", **OPTIONS)(noise_photo())
    assert fetched >= {"base", "siglip"}


def test_the_loaders(fetched):
    scene = Finder(FinderModel.from_pretrained("game-vision-copy", subfolder="finder", **OPTIONS))(noise_photo())
    load_player("game-vision-copy", **OPTIONS).answer([scene], ["is it shiny?"], [0])
    assert fetched >= {"detr", "owl", "siglip", "bert"}


def test_the_default_detector_is_pinned_and_its_absence_names_the_option(tmp_path):
    game = pipeline("guess-what", model=checkpoint("game"), cache_dir=tmp_path, local_files_only=True)
    with pytest.raises(InputError, match=r"facebook/detr-resnet-50: .* and local_files_only is set"):
        game(noise_photo())
    finder = FinderModel.from_pretrained(checkpoint("game-vision"), subfolder="finder")
    snapshot = tmp_path / "models--facebook--detr-resnet-50/snapshots" / finder.config.detector["revision"]
    tiny_detector(snapshot, game.processor.categories)
    with game.hub_access():
        assert game.reader.detector.revision == snapshot.name


@pytest.mark.parametrize(
    ("kind", "make"), [(TextEmbedder, tiny_image_text), (RegionModel, tiny_owl), (PromptedDetector, tiny_owl)]
)
def test_missing_tokenizer_files_are_an_error(tmp_path, kind, make):
    model = make(tmp_path)
    for file in tmp_path.glob("tokenizer*"):
        file.unlink()
    with using_hub_options({"local_files_only": True}), pytest.raises(InputError, match=tmp_path.name):
        kind(**model)
