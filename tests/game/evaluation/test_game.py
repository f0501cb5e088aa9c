import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from PIL import Image
from typer.testing import CliRunner

from askwell.cli import command
from askwell.core.errors import InputError
from askwell.core.records import ANSWERS, Box, Game, Scene, SceneObject, Turn
from askwell.data.games import write_games
from askwell.game.evaluation import cases as game_cases
from askwell.game.evaluation import recorded
from askwell.game.evaluation.cases import CaseSettings, load_cases
from askwell.game.evaluation.recorded import evaluate_guesser, evaluate_oracle, evaluate_questioner, recorded_games
from askwell.game.evaluation.transcripts import read_transcripts
from askwell.game.evaluation.whole_games import PlaySettings, evaluate_game
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.targets import write_targets
from askwell.metrics.results import read_result
from askwell.vision.detections import DetectionCache
from askwell.vision.features import FeatureCache
from tests.tiny import QUESTIONS, coco_of, random_scenes, tiny_checkpoint, tiny_processor

SCENES = random_scenes(20)
RECORDED = [
    Game(scene, 1, tuple(Turn(QUESTIONS[turn], ANSWERS[(number + turn) % 2]) for turn in range(1 + number % 3)), status)
    for number, (scene, status) in enumerate(zip(SCENES, ["success"] * 15 + ["failure"] * 5, strict=True))
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluation")
    (folder / "scenes.json").write_text(json.dumps(coco_of(SCENES)))
    write_games(RECORDED, folder / "games.jsonl")
    tiny_checkpoint().save(folder / "model")
    return folder


@pytest.fixture(scope="module")
def cases(files):
    return load_cases(CaseSettings(files / "scenes.json"))


def inputs_of(checkpoint, scene, turns):
    questions, answers = checkpoint.processor.encode_dialogues([turns])
    return questions, answers, vars(checkpoint.processor.encode_scenes([scene]))


def run(*arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_random_targets_differ_within_a_scene_and_follow_the_seed(files):
    first, same, other = (
        [case.game_id for case in load_cases(CaseSettings(files / "scenes.json", games_per_scene=2, seed=seed)).cases]
        for seed in (0, 0, 1)
    )
    assert first == same != other
    assert len(set(first)) == 40


def test_stored_and_recorded_targets_are_played_as_given(files, tmp_path):
    write_targets([("3", "301"), ("5", "500")], tmp_path / "targets.json")
    stored = load_cases(CaseSettings(files / "scenes.json", targets=tmp_path / "targets.json")).cases
    assert [(case.scene.image_id, case.target) for case in stored] == [("3", 1), ("5", 0)]
    failed = load_cases(CaseSettings(games=files / "games.jsonl", status=("failure",), limit=2)).cases
    assert [(case.scene.image_id, case.target) for case in failed] == [("16", 1), ("17", 1)]


@pytest.mark.parametrize("seeing", [False, True])
def test_transcripts_agree_with_the_models_asked_one_game_at_a_time(cases, seeing):
    checkpoint = tiny_checkpoint(seeing, processor=tiny_processor(["dog?", "left?"]), max_question_length=3)
    settings = PlaySettings("oracle", decoder=None if seeing else "sampling")
    for game in evaluate_game(checkpoint, cases, settings).transcripts:
        questions, answers, scene = inputs_of(checkpoint, game.scene, game.turns)
        every = checkpoint.models["oracle"](questions, **scene).logits[0].argmax(-1)
        assert every[:, game.target].tolist() == answers[0].tolist()
        assert game.informative == tuple(len(set(row)) > 1 for row in every.tolist())
        beliefs = checkpoint.models["guesser"](questions, answers, **scene).beliefs[0]
        torch.testing.assert_close(torch.tensor(game.beliefs), beliefs)


def test_the_scripted_answerer_answers_about_each_games_own_target(cases):
    checkpoint = tiny_checkpoint(processor=tiny_processor(["dog?", "cat?", "left?"]), max_question_length=2)
    games = evaluate_game(checkpoint, cases, PlaySettings("scripted", decoder="sampling")).transcripts
    answerer = ScriptedAnswerer()
    pairs = [(said, answerer.answer_all(g.scene, question)[g.target]) for g in games for question, said in g.turns]
    assert set(pairs) == {("yes", "yes"), ("no", "no")}


def test_sampling_follows_the_seed_and_leaves_the_callers_generator_alone(cases):
    checkpoint = tiny_checkpoint()
    state = torch.get_rng_state()
    first, same, other = (
        evaluate_game(checkpoint, cases, PlaySettings("oracle", decoder="sampling", seed=seed)).transcripts
        for seed in (0, 0, 1)
    )
    assert first == same != other
    assert torch.equal(state, torch.get_rng_state())


def test_the_scripted_planner_wins_every_small_game_and_learns_nothing_from_coin_flips(cases):
    assert evaluate_game(None, cases).metrics["success"] == 1
    games = evaluate_game(None, cases, PlaySettings(error_rate=0.5)).transcripts
    assert all(game.beliefs[-1] == pytest.approx(game.beliefs[0]) for game in games)


# The photo of image 1 was squashed from 400 x 200 to 100 x 100. Its car covers under 1% of it.
ANNOTATED = (
    SceneObject("dog", Box(0, 0, 80, 80), "1"),
    SceneObject("cat", Box(200, 100, 80, 80), "2"),
    SceneObject("car", Box(380, 0, 20, 20), "3"),
)
DETECTED = (
    SceneObject("cat", Box(50, 50, 20, 16), "0", score=0.9),  # IoU 0.4
    SceneObject("dog", Box(0, 0, 20, 24), "1", score=0.8),  # IoU 0.6
    SceneObject("cat", Box(50, 50, 20, 40), "2", score=0.4),  # IoU 1
)


@pytest.fixture
def pixels(tmp_path):
    dog = [(replace(ANNOTATED[0], id=id_),) for id_ in "45"]
    scenes = [Scene(400, 200, objects, str(id_)) for id_, objects in enumerate([ANNOTATED, *dog], 1)]
    (tmp_path / "scenes.json").write_text(json.dumps(coco_of(scenes)))
    found = {"1": Scene(100, 100, DETECTED, "1"), "2": Scene(100, 100, (), "2")}
    DetectionCache({"threshold": 0.3}, found, dict.fromkeys(found, "")).save(tmp_path / "detected.json")
    return CaseSettings(tmp_path / "scenes.json", games_per_scene=3, detections=tmp_path / "detected.json")


@pytest.mark.parametrize(("threshold", "cat"), [(None, ()), (0.3, (2,))])
def test_a_detection_counts_as_a_large_target_from_half_overlap(pixels, threshold, cat):
    cases = load_cases(replace(pixels, threshold=threshold)).cases
    assert {case.game_id: case.correct for case in cases} == {"1-1": (1,), "1-2": cat, "2-4": ()}


def test_missed_targets_and_empty_photos_are_lost_games(pixels):
    cases = load_cases(pixels)
    assert evaluate_game(None, cases).metrics["success"] == 1 / 3
    evaluation = evaluate_game(tiny_checkpoint(seeing=True), cases)
    assert [game.guess is None for game in evaluation.transcripts] == [False, False, True]
    assert (evaluation.protocol["objects"], evaluation.protocol["answerer"]) == ("detected", "scripted")
    with pytest.raises(InputError, match="only the scripted answerer"):
        evaluate_game(tiny_checkpoint(), cases, PlaySettings("oracle"))


def test_photos_are_detected_once_each(pixels, tmp_path, monkeypatch):
    sizes = []

    class Detector:
        def __init__(self, **description):
            self.description = description

        def __call__(self, photo):
            sizes.append(photo.size)
            return Scene(*photo.size, DETECTED)

    monkeypatch.setattr(game_cases, "Detector", Detector)
    Image.new("RGB", (100, 100)).save(tmp_path / "000000000001.jpg")
    cases = load_cases(replace(pixels, detections=None, photos=tmp_path)).cases
    assert {case.game_id: case.correct for case in cases} == {"1-1": (1,), "1-2": (2,)}
    assert sizes == [(100, 100)]


def test_the_backbone_view_plays_the_scenes_that_have_its_features(files, cases, tmp_path):
    checkpoint = tiny_checkpoint(processor=tiny_processor(backbone={"id": "a"}), views=["backbone"], feature_size=3)

    def with_features(backbone):
        features = {"2": np.array([1, 2, 4], np.float32), "9": np.array([3, 0, 1], np.float32)}
        FeatureCache({"id": backbone}, features).save(tmp_path / "features.safetensors")
        return load_cases(CaseSettings(files / "scenes.json", features=tmp_path / "features.safetensors"))

    assert [game.scene.image_id for game in evaluate_game(checkpoint, with_features("a")).transcripts] == ["2", "9"]
    with pytest.raises(InputError, match="features of a, not b"):
        evaluate_game(checkpoint, with_features("b"))
    with pytest.raises(InputError, match="askwell features"):
        evaluate_game(checkpoint, cases)


def test_oracle_and_guesser_match_a_plain_loop(monkeypatch):
    monkeypatch.setattr(recorded, "BATCH_SIZE", 8)
    checkpoint, right, won = tiny_checkpoint(), [], []
    for game in RECORDED:
        questions, answers, scene = inputs_of(checkpoint, game.scene, game.turns)
        right += (checkpoint.models["oracle"](questions, **scene).logits[0, :, 1].argmax(-1) == answers[0]).tolist()
        won.append(int(checkpoint.models["guesser"](questions, answers, **scene).logits.argmax()) == 1)
    oracle, guesser = evaluate_oracle(checkpoint, RECORDED), evaluate_guesser(checkpoint, RECORDED)
    assert (oracle["questions"], oracle["accuracy"]) == (39, np.mean(right))
    assert guesser["success"] == np.mean(won)
    assert guesser["chance"] == pytest.approx(np.mean([1 / len(scene.objects) for scene in SCENES]))


@pytest.mark.parametrize("seeing", [False, True])
def test_a_questioner_that_knows_nothing_is_as_perplexed_as_it_has_words(seeing):
    checkpoint = tiny_checkpoint(seeing)
    for parameter in checkpoint.models["questioner"].parameters():
        torch.nn.init.zeros_(parameter)
    metrics = evaluate_questioner(checkpoint, RECORDED[:2])
    assert metrics["tokens"] == (5 + 1) + (5 + 6 + 1)
    assert metrics["perplexity"] == pytest.approx(len(checkpoint.processor.words))


def test_a_file_without_usable_games_says_what_was_wanted(files):
    with pytest.raises(InputError, match="the status incomplete"):
        next(recorded_games(files / "games.jsonl", ("incomplete",)))


def test_the_command_prints_what_it_writes(files, tmp_path):
    output, transcripts = tmp_path / "result.json", tmp_path / "games.jsonl"
    common = ["evaluate", "game", "--model", files / "model", "--scenes", files / "scenes.json", "--decoder", "beam"]
    printed = json.loads(run(*common, "--json", "--output", output, "--transcripts", transcripts))
    result = read_result(output, "game")
    assert printed == result["metrics"] | {"protocol": result["protocol"]}
    assert (printed["games"], printed["scripted"]["games"], printed["protocol"]["decoder"]) == (20, 20, "beam")
    assert printed["success"] == np.mean([game.success for game in read_transcripts(transcripts)])
    assert f"{printed['success']:.1%}  (95%:" in run(*common)


@pytest.mark.parametrize("role", ["oracle", "guesser", "questioner"])
def test_one_model_is_tested_on_successful_games_unless_told_otherwise(files, role):
    common = ["evaluate", role, "--model", files / "model", "--games", files / "games.jsonl", "--json"]
    counts = [json.loads(run(*common, *more))["games"] for more in ([], ["--status", "all"], ["--limit", 2])]
    assert counts == [15, 20, 2]


def test_simulated_games_leave_out_the_targets_that_are_then_played(files, tmp_path):
    held, games, scenes = tmp_path / "held.json", tmp_path / "games.jsonl", files / "scenes.json"
    run("hold-out", scenes, "--output", held, "--count", 6)
    assert json.loads(run("simulate", scenes, "--output", games, "--held-out", held, "--json"))["games"] == 80
    new = {case.scene.objects[case.target].id for case in load_cases(CaseSettings(scenes, targets=held)).cases}
    old = {case.scene.objects[case.target].id for case in load_cases(CaseSettings(games=games)).cases}
    assert len(new) == 6
    assert not new & old
