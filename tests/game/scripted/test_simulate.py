import json
import random
from collections import Counter

import numpy as np
import pytest

from askwell.core.errors import InputError
from askwell.core.records import Box, Game, Scene, SceneObject, Turn
from askwell.data.games import read_games
from askwell.game.english.reading import Reader
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.scripted.layout import Layout, Layouts
from askwell.game.scripted.planning_asker import Options, PlanningAsker, entropy
from askwell.game.scripted.settings import SimulatorSettings
from askwell.game.scripted.simulate import Simulator, simulate_to_file
from askwell.game.targets import choose_targets, read_targets, write_targets

CATEGORIES = {"bolt": "fastener", "nut": "fastener", "spanner": "tool"}
ANSWERER = ScriptedAnswerer(CATEGORIES)


def scene_of(*objects):
    items = (SceneObject(label, Box(x - 4, y - 4, 8, 8), str(id_)) for id_, (label, x, y) in enumerate(objects, 1))
    return Scene(100, 100, tuple(items), "1")


BENCH = scene_of(("bolt", 10, 20), ("bolt", 20, 80), ("nut", 80, 25), ("spanner", 90, 75))


def games_on(scene, count, **settings):
    return list(Simulator(CATEGORIES, SimulatorSettings(**settings)).games(scene, count))


def answers_with_truth(games):
    return [
        (answer, ANSWERER.answer_all(game.scene, question)[game.target])
        for game in games
        for question, answer in game.turns
    ]


@pytest.fixture
def coco(tmp_path):
    """Three images with three objects each, and one with a single object."""
    boxes = [(image, kind) for image in (1, 2, 3) for kind in (1, 2, 3)] + [(4, 1)]
    document = {
        "images": [{"id": id_, "width": 100, "height": 100, "file_name": f"{id_}.jpg"} for id_ in (1, 2, 3, 4)],
        "categories": [{"id": id_, "name": name} for id_, name in enumerate(CATEGORIES, 1)],
        "annotations": [
            {"id": 10 * image + kind, "image_id": image, "category_id": kind, "bbox": [25 * kind, 10, 10, 10]}
            for image, kind in boxes
        ],
    }
    path = tmp_path / "scenes.json"
    path.write_text(json.dumps(document))
    return path


def test_information_gain_matches_arithmetic():
    yes = np.array([[0.9, 0.1], [0.9, 0.9]])
    gains = Options(Layout(BENCH), ["splits", "tells nothing"], yes, entropy(yes)).gains(np.array([0.5, 0.5]))
    assert gains == pytest.approx([1 - 0.468996, 0], abs=1e-6)  # H(0.1) is 0.468996 bits.


def test_the_greedy_planner_halves_four_objects_twice():
    games = games_on(BENCH, 4, asker="planning", temperature=0)
    assert sorted(game.target for game in games) == [0, 1, 2, 3]
    assert [(game.status, len(game.turns)) for game in games] == [("success", 2)] * 4


def test_the_planner_updates_its_belief_by_bayes_rule():
    settings = SimulatorSettings("planning", temperature=0, answer_noise=0.2)
    planner = PlanningAsker(Reader(CATEGORIES), CATEGORIES, settings, Layouts(), random.Random(0))
    assert planner.ask([BENCH], [[]]) == ["is it a bolt?"]
    assert planner.believe([BENCH], [[Turn("is it a bolt?", "yes")]])[0] == pytest.approx([0.4, 0.4, 0.1, 0.1])


def test_with_jitter_the_planner_avoids_a_boundary_that_objects_sit_on():
    scene = scene_of(("bolt", 49.9, 10), ("bolt", 50.1, 90))
    first_questions = [
        games_on(scene, 1, asker="planning", temperature=0, jitter=jitter)[0].turns[0].question for jitter in (0, 0.01)
    ]
    assert first_questions == ["is it on the left?", "is it in the top half?"]


def test_an_exploring_planner_never_repeats_and_is_answered_truthfully():
    games = games_on(BENCH, 100, asker="planning", exploration=0.5, confidence=1)
    assert all(len({question for question, _ in game.turns}) == 8 for game in games)
    assert all(given == true for given, true in answers_with_truth(games))
    assert any("fifth" in question for game in games for question, _ in game.turns)


def test_answer_noise_flips_its_share():
    pairs = answers_with_truth(games_on(BENCH, 250, asker="planning", answer_noise=0.2, confidence=1))
    assert np.mean([given != true for given, true in pairs]) == pytest.approx(0.2, abs=0.03)


def test_the_person_is_told_the_truth_where_boxes_settle_it_and_noise_elsewhere():
    games = games_on(BENCH, 2000)
    assert all(given == true for given, true in answers_with_truth(games) if true != "n/a")
    for target in range(4):
        turns = [turn for game in games if game.target == target for turn in game.turns]
        colours = [answer == "yes" for question, answer in turns if ANSWERER.read(question).unsettled == "attribute"]
        assert np.mean(colours) == pytest.approx(0.4, abs=0.06)


def test_the_person_knows_only_which_categories_are_present():
    other = scene_of(("spanner", 5, 5), ("nut", 30, 60), ("nut", 50, 50), ("bolt", 70, 10))

    def refused(scene, seed):
        asker, history = Simulator(CATEGORIES, SimulatorSettings(seed=seed))._asker, []
        while question := asker.ask([scene], [history])[0]:
            history.append(Turn(question, "no"))
        return history

    for seed in range(20):
        assert refused(BENCH, seed) == refused(other, seed) != []


def test_human_questions_give_the_wording_and_the_mix(tmp_path):
    def share_of_shiny(count):
        path = tmp_path / "questions.txt"
        path.write_text("A bolt then?\n" * 50 + "left side?\n" * 20 + "the the the\n" + "Is it shiny\n" * count)
        asked = Counter(turn.question for game in games_on(BENCH, 300, human_questions=path) for turn in game.turns)
        assert asked["a bolt then?"] > asked["is it a bolt?"]
        assert asked["the the the?"] == 0
        return asked["is it shiny?"] / asked.total()

    assert share_of_shiny(100) > 3 * share_of_shiny(1)


def test_a_file_without_a_readable_question_is_refused(tmp_path):
    (tmp_path / "questions.txt").write_text("what is it?\n")
    with pytest.raises(InputError, match=r"questions\.txt: no line"):
        games_on(BENCH, 1, human_questions=tmp_path / "questions.txt")


def test_the_file_has_the_total_and_the_settings_and_follows_from_the_seed(coco, tmp_path):
    paths = [tmp_path / f"{name}.jsonl" for name in "abc"]
    summaries = [
        simulate_to_file(coco, path, SimulatorSettings(games=7, seed=seed))
        for path, seed in zip(paths, (1, 1, 2), strict=True)
    ]
    games, same, other = ([Game.from_row(row) for row in read_games(path)] for path in paths)
    assert games == same != other
    assert Counter(game.scene.image_id for game in games) == {"1": 2, "2": 2, "3": 3}
    assert summaries[0].mean_questions == sum(len(game.turns) for game in games) / 7
    assert json.loads(paths[0].read_text().splitlines()[0])["simulator"]["seed"] == 1


def test_held_out_targets_are_never_played(coco, tmp_path):
    write_targets([("1", "11"), ("2", "22")], tmp_path / "held.json")
    simulate_to_file(coco, tmp_path / "games.jsonl", SimulatorSettings(held_out=str(tmp_path / "held.json")))
    games = map(Game.from_row, read_games(tmp_path / "games.jsonl"))
    assert {game.scene.objects[game.target].id for game in games} == {"12", "13", "21", "23", "31", "32", "33"}


def test_targets_come_one_a_scene_and_never_from_a_single_object():
    targets = choose_targets([BENCH, scene_of(("nut", 5, 5))])
    assert len(targets) == 1
    assert len(choose_targets([BENCH] * 5, count=2)) == 2


def test_newer_targets_are_refused(tmp_path):
    (tmp_path / "held.json").write_text('{"format_version": 99, "targets": []}')
    with pytest.raises(InputError, match="format_version 99"):
        read_targets(tmp_path / "held.json")


@pytest.mark.parametrize("setting", [{"answer_noise": 0.7}, {"games": 0}, {"jitter": float("nan")}, {"asker": "robot"}])
def test_a_setting_out_of_range_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        SimulatorSettings(**setting)


def test_only_relative_questions_tell_two_neighbours_apart():
    scene = scene_of(("bolt", 10, 10), ("bolt", 20, 20))
    wins = [
        sum(game.status == "success" for game in games_on(scene, 10, asker="planning", exploration=0.2, relative=flag))
        for flag in (True, False)
    ]
    assert wins == [10, 5]
