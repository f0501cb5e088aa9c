"""Games in fixed shapes are those of the shrinking batch."""

from dataclasses import replace

import pytest
import torch

from askwell.core.tokens import QUESTION_MARK, STOP
from askwell.game.recurrent.fixed_games import all_turns, play_fixed
from askwell.game.recurrent.games import play_shrinking
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from askwell.models._kernels.fixed_shapes import fixed_shapes
from askwell.models._kernels.prepared_weights import frozen_weights
from tests.tiny import random_scenes, tiny_checkpoint

PARTS = ("questions", "answers", "all_answers", "beliefs")


def players_of(seeing, **questioner):
    """In double precision, so that rounding breaks no tie. Large weights make the games differ from each other."""
    checkpoint = tiny_checkpoint(seeing, coverage=True, **questioner)
    for model in checkpoint.models.values():
        for weight in model.double().parameters():
            torch.nn.init.normal_(weight, std=0.6)
    checkpoint.models["questioner"].head.bias.data[[QUESTION_MARK, STOP]] = 1.5
    return RecurrentModels.of(checkpoint)


def deal(players, seed=0):
    scenes = players.processor.encode_scenes(random_scenes(40, seed))
    return replace(scenes, features=torch.randn(40, 6)), torch.arange(40) % 2


@pytest.fixture
def equal_lots(monkeypatch):
    """A shrinking batch draws fewer random numbers, so the two agree only where all are the same."""
    monkeypatch.setattr(torch, "rand_like", lambda like: torch.full_like(like, 0.4))


@pytest.mark.usefixtures("equal_lots")
@pytest.mark.parametrize("error_rate", [0, 1])
@pytest.mark.parametrize(
    "way", [{"decoder": "greedy"}, {"decoder": "sampling"}, {"decoder": "beam"}, {"num_candidates": 4}], ids=str
)
@pytest.mark.parametrize("seeing", [False, True])
def test_the_games_are_the_same(seeing, way, error_rate):
    players = players_of(seeing, views=["objects"] if seeing else ["backbone", "tags", "areas"], feature_size=6)
    games = deal(players)
    first_beliefs = play_shrinking(players, *games, Strategy(**way), error_rate=error_rate).beliefs[:, 1]
    strategy = Strategy(**way, confidence=first_beliefs.amax(-1).mean().item())
    expected = play_shrinking(players, *games, strategy, error_rate=error_rate)
    found = play_fixed(players, *games, strategy, error_rate)
    assert len(expected.rounds.unique()) > 1
    for part in PARTS:
        torch.testing.assert_close(getattr(found, part), getattr(expected, part))


def test_a_game_that_the_questioner_stops_is_the_same():
    players = players_of(False)
    games = deal(players)
    expected, found = (play(players, *games, Strategy()) for play in (play_shrinking, play_fixed))
    assert 0 < (expected.questions == STOP).sum() < 40
    assert len(expected.token_mask.sum(-1).unique()) > 3
    for part in PARTS:
        torch.testing.assert_close(getattr(found, part), getattr(expected, part))


def test_weights_are_never_prepared_since_a_graph_outlives_them():
    players = RecurrentModels.of(tiny_checkpoint())
    games = deal(players)
    with frozen_weights(), torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        assert (play_fixed(players, *games, Strategy()).questions[:, 1, 0] != STOP).any()
        players.questioner.head.bias[STOP] = 100
        assert (play_fixed(players, *games, Strategy()).questions[:, 1, 0] == STOP).all()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Dynamo detected a call to a `functools.lru_cache`")
@pytest.mark.parametrize("seeing, way", [(False, {"decoder": "sampling"}), (True, {"num_candidates": 2})])
def test_all_turns_compile_as_one_graph_that_reads_no_value(seeing, way):
    players, strategy, graphs = players_of(seeing, max_question_length=3), Strategy(max_questions=2, **way), []

    def backend(graph, inputs):
        graphs.append(graph)
        return graph

    compiled = torch.compile(all_turns, fullgraph=True, dynamic=False, backend=backend)
    for seed in range(2):
        (scenes, targets), results = deal(players, seed), []
        for work in (all_turns, compiled):
            torch.manual_seed(seed)
            with fixed_shapes(), torch.no_grad():
                results.append(work(players, strategy, 0.1, targets, *vars(scenes).values()))
        torch.testing.assert_close(*results)
    [graph] = graphs
    # `fullgraph` admits a number or a size that comes from a tensor's values, as a symbol.
    values = [node.meta.get("example_value") for node in graph.graph.nodes]
    numbers = [number for value in values for number in getattr(value, "shape", [value])]
    assert {type(number) for number in numbers} & {int, torch.SymInt, torch.SymFloat, torch.SymBool} == {int}
