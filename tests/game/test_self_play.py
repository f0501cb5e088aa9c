from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from askwell.core.errors import InputError
from askwell.core.tokens import NO, NO_ANSWER, NOT_APPLICABLE, QUESTION_MARK, STOP, YES
from askwell.game import rewards
from askwell.game.dialogue import Referee
from askwell.game.recurrent.games import play
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from tests.tiny import random_scenes, tiny_checkpoint

seeds = st.integers(0, 10_000)


@cache
def trio(seeing):
    """In double precision, so that rounding breaks no tie."""
    checkpoint = tiny_checkpoint(seeing, coverage=True)
    for model in checkpoint.models.values():
        model.double()
    checkpoint.models["questioner"].head.bias.data[[QUESTION_MARK, STOP]] = torch.tensor([0.6, -0.2]).double()
    return checkpoint.processor, RecurrentModels.of(checkpoint)


def played(seeing, scenes, targets=None, answerer=None, error_rate=0.0, **changes):
    processor, players = trio(seeing)
    targets = torch.tensor(targets or [0] * len(scenes))
    referee = answerer and Referee(SimpleNamespace(answer=answerer), scenes, targets.tolist())
    return play(players, processor.encode_scenes(scenes), targets, players.strategy(**changes), referee, error_rate)


def by_image(*answers):
    return lambda scenes, *_: [answers[(int(scene.image_id) - 1) % len(answers)] for scene in scenes]


@given(st.booleans(), seeds, st.sampled_from(["greedy", "beam"]))
def test_a_game_does_not_depend_on_its_batch_mates_or_padding(seeing, seed, decoder):
    scene = random_scenes(1, seed, most=4)
    alone = played(seeing, scene, decoder=decoder)
    among = played(seeing, [*random_scenes(3, seed + 1, fewest=5, most=8), *scene], decoder=decoder)[3:]
    assert alone.questions.equal(among.questions)
    assert alone.answers.equal(among.answers)
    torch.testing.assert_close(alone.beliefs, among.beliefs[..., : len(scene[0].objects)])


@given(st.booleans(), seeds, st.permutations(range(4)))
def test_a_game_does_not_depend_on_the_order_of_the_objects(seeing, seed, order):
    (scene,) = random_scenes(1, seed, fewest=4, most=4)
    shuffled = replace(scene, objects=tuple(scene.objects[index] for index in order))
    games = played(seeing, [scene, shuffled], [0, order.index(0)])
    assert games.questions[0].equal(games.questions[1])
    torch.testing.assert_close(games.beliefs[0][:, order], games.beliefs[1])


@given(st.booleans(), seeds)
def test_beliefs_sum_to_one_and_progressive_rewards_telescope(seeing, seed):
    torch.manual_seed(seed)
    games = played(seeing, random_scenes(6, seed), decoder="sampling", num_candidates=0)
    torch.testing.assert_close(games.beliefs.sum(-1), torch.ones(6, 6))
    assert ((games.beliefs > 0) == games.scenes.object_mask[:, None]).all()
    torch.testing.assert_close(
        rewards.progressive(games).sum((1, 2)), games.target_beliefs[:, -1] - games.target_beliefs[:, 1]
    )


@pytest.mark.parametrize("tracker", ["flat", "bayes"])
def test_beliefs_that_are_left_to_the_end_are_those_of_each_turn(tracker):
    processor, players = trio(False)
    players = replace(players, guesser=trio(tracker == "bayes")[1].guesser)
    scenes, games = processor.encode_scenes(random_scenes(40)), []
    for confidence in (None, 1):  # No belief reaches 1, but looking for it makes the Guesser follow each turn.
        torch.manual_seed(0)
        games.append(play(players, scenes, torch.zeros(40).long(), Strategy("sampling", confidence=confidence)))
    assert not games[0].asked.all()
    torch.testing.assert_close(games[0].beliefs, games[1].beliefs)


def test_a_game_that_stops_gets_no_more_turns():
    torch.manual_seed(0)
    games = played(False, random_scenes(100), decoder="sampling")
    stopped = (games.questions[..., 0] == STOP).cumsum(1) > 0
    assert stopped.any()
    assert not stopped[:, 0].any()
    assert games.asked.equal(~stopped)
    assert (games.answers == NO_ANSWER).equal(stopped)


def test_the_planner_never_repeats_and_stops_at_its_confidence():
    games = played(True, random_scenes(30), max_questions=8, confidence=0.6, answerer=by_image("yes", "no"))
    for questions, asked in zip(games.questions, games.asked, strict=True):
        assert len(questions[asked].unique(dim=0)) == asked.sum() > 0
    sure = games.beliefs[:, 1:-1].amax(-1) >= 0.6
    assert sure.any()
    assert not (sure & games.asked[:, 1:]).any()


def test_errors_flip_yes_and_no_but_not_na():
    games = played(False, random_scenes(3), answerer=by_image("yes", "no", "n/a"), error_rate=1.0)
    assert games.answers[:, 0].tolist() == [NO, YES, NOT_APPLICABLE]


@pytest.mark.parametrize(
    "bad", [{"decoder": "best"}, {"max_questions": 0}, {"confidence": 1.5}, {"num_candidates": -1}]
)
def test_a_bad_strategy_is_refused_by_name(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Strategy(**bad)
