import json

import pytest
import torch
from transformers import AutoModel, pipeline

from askwell import GuessWhatPipeline, InputError
from askwell.core.records import ANSWERS
from askwell.data.scene_dicts import scene_from_dict
from askwell.game.recurrent.games import play
from askwell.vision import Detector
from tests.tiny import tiny_checkpoint
from tests.tiny_checkpoints import SCENE, save_game, save_natural, thing
from tests.tiny_vision import noise_photo, tiny_detector

HISTORY = [{"question": "is it a dog?", "answer": "yes"}, {"question": "is it on the left?", "answer": "no"}]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_game(tmp_path_factory.mktemp("game"))


@pytest.fixture(scope="module")
def game(folder):
    return pipeline("guess-what", model=folder, device="cpu")


def test_a_game_starts_even_and_returns_its_scene(game):
    move = game(SCENE)
    assert move["question"].endswith("?")
    assert move["belief"] == pytest.approx([1 / 3] * 3)
    assert json.loads(json.dumps(move))["scene"] == SCENE


@pytest.mark.parametrize("num_candidates", [0, 8])
def test_turn_by_turn_it_plays_the_game_that_self_play_plays(game, num_candidates):
    processor, history = game.processor, []
    strategy = game.player.recurrent.strategy(num_candidates=num_candidates)
    whole = play(game.player.recurrent, processor.encode_scenes([scene_from_dict(SCENE)]), torch.tensor([2]), strategy)
    while question := (move := game(SCENE, history=history, num_candidates=num_candidates))["question"]:
        history.append({"question": question, "answer": game.answer(SCENE, question, target=2)})
    asked = whole.asked[0]
    assert [turn["question"] for turn in history] == processor.decode_questions(whole.questions[0, asked])
    assert [turn["answer"] for turn in history] == [ANSWERS[answer] for answer in whole.answers[0, asked]]
    assert move["belief"] == pytest.approx(whole.beliefs[0, -1].tolist(), abs=1e-5)
    assert move["guess"] == whole.guesses[0]


def test_a_batch_gives_what_each_game_gives_alone(game):
    crowd = SCENE | {"objects": [thing("cat", 20 * n) for n in range(6)]}
    games = [{"scene": SCENE, "history": HISTORY}, {"scene": crowd}, SCENE, {"scene": crowd, "history": HISTORY[:1]}]
    for together, alone in zip(game(games, batch_size=3), map(game, games), strict=True):
        assert together == alone | {key: pytest.approx(alone[key], abs=1e-5) for key in ("belief", "missing")}
    assert game([]) == []
    assert len(list(game(each for each in games))) == 4


def test_the_caller_can_override_when_the_checkpoint_stops(game, folder):
    assert game(SCENE, history=HISTORY)["question"]
    assert game(SCENE, history=HISTORY + HISTORY[:1])["question"] is None
    assert game(SCENE, history=HISTORY + HISTORY[:1], max_questions=4)["question"]
    assert game(SCENE, history=HISTORY, confidence=0.33)["question"] is None
    assert pipeline("guess-what", model=folder, max_questions=2)(SCENE, history=HISTORY)["question"] is None


def test_one_object_is_guessed_at_once(game):
    move = game(SCENE | {"objects": [thing("dog", 0)]})
    assert (move["question"], move["belief"], move["guess"]) == (None, [1.0], 0)


def test_a_photo_without_objects_is_refused_plainly(folder):
    with pytest.raises(InputError, match="No object was found"):
        pipeline("guess-what", model=folder, detection_threshold=1)(noise_photo())


def test_a_returned_scene_needs_no_vision_model_again(tmp_path):
    game = pipeline("guess-what", model=save_game(tmp_path, views=["objects", "backbone"]))
    first = game(noise_photo(), history=HISTORY)
    game.reader.detector = game.reader.backbone = None
    assert len(first["belief"]) > 1
    assert game(json.loads(json.dumps(first["scene"])), history=HISTORY) == first


def test_own_boxes_win_over_the_detector(game):
    assert game(SCENE | {"image": noise_photo(size=(640, 480))})["scene"] == SCENE


def test_another_detectors_unknown_label_is_reported_once(folder, tmp_path):
    detector = tiny_detector(tmp_path, labels=["yeti"])
    for chosen in (detector["id"], Detector(**detector)):
        game = pipeline("guess-what", model=folder, detector=chosen, detection_threshold=0)
        with pytest.warns(UserWarning, match="yeti") as caught:
            moves = game([noise_photo(0), noise_photo(1)])
        assert len(caught) == 1
        assert {item["label"] for item in moves[0]["scene"]["objects"]} == {"yeti"}


def test_dtype_reaches_the_companions_and_the_detector(folder, game):
    half = pipeline("guess-what", model=folder, dtype=torch.bfloat16)
    assert (
        half.player.recurrent.guesser.dtype
        == half.player.recurrent.oracle.dtype
        == half.reader.detector.dtype
        == torch.bfloat16
    )
    assert half(SCENE, history=HISTORY)["belief"] == pytest.approx(game(SCENE, history=HISTORY)["belief"], abs=0.05)
    assert sum(half(noise_photo(), num_candidates=4)["belief"]) == pytest.approx(1)


def test_a_saved_pipeline_is_a_whole_checkpoint_without_source_code(game, tmp_path):
    game.save_pretrained(tmp_path)
    assert pipeline("guess-what", model=str(tmp_path))(SCENE, history=HISTORY) == game(SCENE, history=HISTORY)
    assert {path.name for path in tmp_path.rglob("*.py")} == {"askwell_shim.py"}


def test_weights_stored_in_half_precision_run_in_single(tmp_path):
    tiny_checkpoint().save(tmp_path, half=True)
    assert pipeline("guess-what", model=str(tmp_path)).dtype == torch.float32


def test_models_in_memory_make_a_pipeline():
    tiny = tiny_checkpoint()
    questioner = tiny.models.pop("questioner")
    game = pipeline("guess-what", model=questioner, processor=tiny.processor, companions=tiny.models)
    assert game.player.recurrent.oracle is tiny.models["oracle"]


def test_a_checkpoint_for_another_job_is_refused(folder, tmp_path):
    with pytest.raises(InputError, match="has no oracle"):
        GuessWhatPipeline.load(save_natural(tmp_path))
    with pytest.raises(InputError, match="not a OracleModel"):
        GuessWhatPipeline(AutoModel.from_pretrained(folder, subfolder="oracle"), tiny_checkpoint().processor)


@pytest.mark.parametrize(
    ("inputs", "options", "cause"),
    [
        (SCENE | {"objects": []}, {}, "no objects"),
        ({"width": 1, "height": 1}, {}, "needs `objects` or an `image`"),
        (SCENE | {"features": "abc"}, {}, "features should be"),
        (SCENE | {"history": HISTORY}, {}, "a scene has no history"),
        ({"scene": SCENE, "history": []}, {"history": HISTORY}, "given twice"),
        (SCENE, {"history": [{"question": "is it?", "answer": 1}]}, "answer"),
        (SCENE, {"confidence": 90}, "confidence"),
        (SCENE, {"max_question": 3}, "no option 'max_question'"),
        ([SCENE], {"batch_size": 0}, "batch_size"),
        ("missing.jpg", {}, "missing.jpg: no such file"),
        (7, {}, "a photo should be"),
    ],
)
def test_bad_input_is_named(game, inputs, options, cause):
    with pytest.raises(InputError, match=cause):
        game(inputs, **options)


@pytest.mark.parametrize(("question", "target"), [("is it?", 3), ("is it?", -1), ("is it?", "0"), (" ", 0), (None, 0)])
def test_the_oracle_refuses_a_bad_question_or_target(game, question, target):
    with pytest.raises(InputError):
        game.answer(SCENE, question, target)
