"""Any player takes any role, in evaluation, simulation and training."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

import askwell
from askwell.core.tokens import QUESTION_MARK, STOP
from askwell.data import Box, InputError, Scene, SceneObject, read_games
from askwell.game import Answerer, Asker, Guesser, ScriptedAnswerer, load_player
from askwell.game.dialogue import Referee, converse
from askwell.game.loading import player_of
from askwell.game.recurrent.games import play
from askwell.game.state import Strategy
from askwell.models.checkpoint import Checkpoint
from tests.game import outsiders
from tests.released.program import run
from tests.tiny import CATEGORIES, random_scenes, tiny_checkpoint
from tests.training.recipes import LOOP, log_of, write_recipe, write_scenes

pytestmark = pytest.mark.slow

OURS = "tests.game.outsiders"
ALL_ROLES = "--asker {0}:DogAsker --answerer {0}:LabelAnswerer --guesser {0}:LabelGuesser"


@pytest.fixture(autouse=True)
def pairs(tmp_path, monkeypatch):
    """Scenes of one dog and one cat, so that "is it a dog?" wins every game."""
    monkeypatch.chdir(tmp_path)
    outsiders.SEEN.clear()

    def pair(number):
        kinds = enumerate(["dog", "cat"][:: number % 2 or -1])
        return tuple(
            SceneObject(label, Box(10 + 90 * n, 10, 50, 50), str(2 * number + n), "animal") for n, label in kinds
        )

    write_scenes(Path("pairs.json"), [Scene(200, 100, pair(number), str(number)) for number in range(1, 13)])


def self_play(rewards, seeing=False, **settings):
    tiny_checkpoint(seeing).save("start")
    stage = LOOP | {"kind": "self_play", "train": "pairs.json", "valid": "pairs.json", "rewards": rewards} | settings
    askwell.train(write_recipe(Path(), {"play": stage}, init="start"))
    return [line for line in log_of(Path("run"), "play") if "loss" in line]


@pytest.mark.parametrize("seeing", [False, True])
@pytest.mark.parametrize("scripted", [False, True])
@pytest.mark.parametrize("changes", [{}, {"decoder": "sampling", "num_candidates": 0, "confidence": 0.6}])
def test_the_token_path_gives_the_games_that_text_gives(seeing, scripted, changes):
    checkpoint, scenes, targets = tiny_checkpoint(seeing, coverage=True), random_scenes(30), [0, 1] * 15
    for model in checkpoint.models.values():
        model.double()
    checkpoint.models["questioner"].head.bias.data[[QUESTION_MARK, STOP]] = torch.tensor([0.6, -0.2]).double()
    player = player_of(checkpoint, **changes)
    referee = Referee(ScriptedAnswerer(CATEGORIES) if scripted else player, scenes, targets)
    torch.manual_seed(0)
    texts = converse(player, referee, player, scenes, player.strategy)
    torch.manual_seed(0)
    tokens = play(
        player.recurrent,
        checkpoint.processor.encode_scenes(scenes),
        torch.tensor(targets),
        player.strategy,
        referee if scripted else None,
    )

    assert [tuple(game.turns) for game in texts] == tokens.histories
    for game, scene, beliefs, informative in zip(texts, scenes, tokens.beliefs, tokens.informative, strict=True):
        torch.testing.assert_close(torch.tensor(game.beliefs), beliefs[: len(game.beliefs), : len(scene.objects)])
        assert [len(set(every)) > 1 for every in game.all_answers] == informative[: len(game.turns)].tolist()


def test_our_players_have_their_roles():
    assert all(isinstance(load_player("game"), role) for role in (Asker, Answerer, Guesser))
    assert isinstance(ScriptedAnswerer(), Answerer)


@pytest.mark.parametrize(
    "options",
    [
        ALL_ROLES,
        "--asker {0}:DogAsker",
        "--model game --asker {0}:DogAsker",
        "--model game-tags --asker {0}:DogAsker --guesser {0}:shipped --answerer {0}:shipped",
    ],
)
def test_outsiders_are_evaluated(options):
    figures = json.loads(run(f"evaluate game --scenes pairs.json --json {options.format(OURS)}"))
    assert (figures["success"], figures["mean_questions"], figures["informative"]) == (1, 1, 1)
    assert figures["protocol"]["model"] == figures["protocol"]["asker"] == f"{OURS}:DogAsker"


def test_a_costly_answerer_can_be_asked_about_the_target_alone(monkeypatch):
    monkeypatch.setattr(
        outsiders.FirstAnswerer, "answer", lambda *given: outsiders.SEEN.extend(given[3]) or ["no"] * len(given[3])
    )
    figures = json.loads(
        run(f"evaluate game --model game --scenes pairs.json --json --answerer {OURS}:FirstAnswerer --no-every-object")
    )
    assert len(outsiders.SEEN) == round(12 * figures["mean_questions"])
    assert figures["informative"] is None


def test_outsiders_are_simulated():
    run(f"simulate pairs.json -o games.jsonl {ALL_ROLES.format(OURS)}")
    games = read_games("games.jsonl").to_list()
    assert len(games) == 48
    for game in games:
        is_dog = game["objects"]["label"][game["target"]] == "dog"
        assert (game["questions"], game["answers"], game["status"]) == (
            ["Is it a dog?"],
            [["no", "yes"][is_dog]],
            "success",
        )


def test_an_outside_answerer_earns_the_informativeness_reward():
    for line in self_play({"informativeness": {}}, answerer=f"{OURS}:FirstAnswerer"):
        assert line["reward/informativeness"] == pytest.approx(0.1 * line["questions"], abs=1e-5)


def test_rewards_read_text_and_an_outside_guessers_beliefs():
    log = self_play({"spy": {"use": f"{OURS}:spy"}}, seeing=True, guesser=f"{OURS}:LabelGuesser", answerer="scripted")
    games = outsiders.SEEN[0]
    assert log[0]["reward/spy"] == sum(len(turn.question) for history in games.histories for turn in history) / 4
    weights = [
        outsiders.LabelGuesser().believe([scene], [history])[0]
        for history, scene in zip(games.histories, scenes_of(games), strict=True)
    ]
    torch.testing.assert_close(games.beliefs[:, -1], torch.nn.functional.normalize(torch.tensor(weights), p=1))
    assert not games.beliefs.allclose(games.own_beliefs)


def scenes_of(games):
    labels = [[list(CATEGORIES)[category - 1] for category in row] for row in games.scenes.categories.tolist()]
    return [SimpleNamespace(objects=[SimpleNamespace(label=label) for label in row]) for row in labels]


def test_a_users_policy_learns_to_ask_what_wins_and_is_saved():
    rewards = {"goal": {}, "progressive": {}, "informativeness": {}, "kl": {"weight": 0.01}}
    roles = {"policy": f"{OURS}:menu", "answerer": f"{OURS}:LabelAnswerer", "guesser": f"{OURS}:LabelGuesser"}
    loop = {"steps": 40, "batch_size": 12, "save_every": 40, "keep": "last", "optimizer": {"learning_rate": 0.1}}
    self_play(rewards, max_questions=1, **roles, **loop)
    assert Checkpoint.load("run").models["policy"].logits.weight.softmax(-1)[0, 1] > 0.9


@pytest.mark.parametrize(
    "role, result, message",
    [
        ("ask", ["a?"], "a list of 2"),
        ("ask", [1, 2], "text or None"),
        ("answer", [True] * 2, "an answer should be text"),
        ("answer", None, "a list of 2"),
        ("believe", [[1.0], [1.0]], "2 probabilities"),
        ("believe", [[float("nan"), 1]] * 2, "2 probabilities"),
        ("believe", [[0, 0]] * 2, "2 probabilities"),
    ],
)
def test_what_a_player_gets_wrong_is_named(role, result, message):
    moves = {"ask": ["a?"] * 2, "answer": ["no"] * 2, "believe": [[1, 1]] * 2} | {role: result}
    player, scenes = SimpleNamespace(**{name: lambda *_, x=x: x for name, x in moves.items()}), random_scenes(2, most=2)
    with pytest.raises(InputError, match=message):
        converse(player, Referee(player, scenes, [0, 0], every_object=False), player, scenes, Strategy())


@pytest.mark.parametrize(
    "option, message",
    [
        ("--asker nowhere:Asker", "can't find"),
        (f"--guesser {OURS}:DogAsker", "lacks believe"),
        (f"--asker {OURS}:SEEN", "a class or a function"),
    ],
)
def test_a_name_that_makes_no_player_is_refused(option, message):
    with pytest.raises(InputError, match=message):
        run(f"evaluate game --scenes pairs.json {option}")
