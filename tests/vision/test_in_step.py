"""Photos share the vision models' batches on an accelerator. Here the CPU is made to batch as one would."""

from contextvars import ContextVar
from functools import partial

import pytest
import torch

from askwell import GuessWhatPipeline, InputError, VisualQuestionGenerationPipeline
from askwell.models.frozen import in_step as steps
from askwell.vision.detections import DetectionCache, cache_detections
from askwell.vision.detector import Detector
from tests.tiny_vision import noise_photo, tiny_detector
from tests.tiny_visual import save_visual
from tests.tiny_vlm import save_seeing_vlm

PHOTOS = [noise_photo(0), noise_photo(1), noise_photo(2, (48, 64)), noise_photo(3)]
WHO = ContextVar("who")


@pytest.fixture
def batches(monkeypatch):
    """The size of each batch that a vision model is given."""
    sizes, run = [], steps._outputs_of
    monkeypatch.setitem(steps.PHOTOS_AT_ONCE, "cpu", 4)
    monkeypatch.setattr(steps, "_outputs_of", lambda passes: sizes.append(len(passes)) or run(passes))
    return sizes


def doubled(number, times=1):
    value = torch.tensor([number])
    for _ in range(times):
        value = steps.batched("double", lambda x: {"y": 2 * x}, {"x": value})["y"]
    return WHO.get(), int(value)


def test_jobs_share_passes_keep_the_callers_context_and_each_get_their_own_rows(batches):
    WHO.set("caller")
    jobs = [partial(doubled, number, times) for number, times in [(1, 1), (2, 0), (3, 2), (4, 2), (5, 1)]]
    assert steps.in_step(jobs, "cpu") == [("caller", x) for x in (2, 2, 12, 16, 10)]
    assert batches == [3, 2, 1]


def test_the_error_of_a_job_or_of_a_model_reaches_the_caller(batches):
    WHO.set("caller")
    with pytest.raises(ZeroDivisionError):
        steps.in_step([partial(doubled, 1), lambda: 1 / 0], "cpu")
    with pytest.raises(KeyError):
        steps.in_step([partial(steps.batched, "bad", lambda x: {}["y"], {"x": torch.ones(1)})] * 2, "cpu")


def test_a_list_gets_the_moves_that_its_photos_get_alone(tmp_path, batches):
    game = GuessWhatPipeline.load(save_visual(tmp_path), device="cpu", detection_threshold=0)
    for together, alone in zip(game(PHOTOS), map(game, PHOTOS), strict=True):
        assert together["belief"] == pytest.approx(alone["belief"], abs=1e-3)
    assert sum(batches) == 3 * len(PHOTOS) and batches.count(4) >= 2
    with pytest.raises(InputError, match="input 1"):
        game([PHOTOS[0], "absent.jpg"])


def test_a_list_gets_the_questions_that_its_photos_get_alone(tmp_path, batches):
    folder = save_seeing_vlm(tmp_path)
    together, alone = (VisualQuestionGenerationPipeline.load(folder, device="cpu") for _ in range(2))
    scores = [[x["score"] for row in rows for x in row] for rows in (together(PHOTOS), map(alone, PHOTOS))]
    assert len(set(scores[0])) > 1 and scores[0] == pytest.approx(scores[1], abs=1e-5)
    assert batches == [4]


def test_a_cache_is_filled_in_batches(tmp_path, batches):
    detector, paths = Detector(**tiny_detector(tmp_path / "detr")), {str(n): tmp_path / f"{n}.png" for n in range(4)}
    for photo, path in zip(PHOTOS, paths.values(), strict=True):
        photo.save(path)
    cache_detections(paths, tmp_path / "found.json", detector)
    found = DetectionCache.load(tmp_path / "found.json")
    for name, photo in zip(paths, PHOTOS, strict=True):
        assert [x.score for x in found[name].objects] == pytest.approx(
            [x.score for x in detector(photo).objects], abs=1e-3
        )
    assert sum(batches) == 4 and max(batches) >= 3
