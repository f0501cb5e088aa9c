import pytest
import torch

from askwell.core.errors import InputError
from askwell.core.tokens import ANSWER_TOKENS, NEVER_ASKED, QUESTION_MARK, START, STOP
from askwell.game.recurrent.games import play
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from askwell.game.training.self_play import GAME_REWARDS
from askwell.training.policy_gradient import (
    PolicyGradient,
    PolicyGradientStage,
    RewardSettings,
    divergence_from,
    leave_one_out,
    resolve_reward,
)
from tests.tiny import random_scenes, tiny_checkpoint


def algorithm_1(players, baseline, scene, target, turns):
    """One game's loss, token by token and object by object, through the models' `forward` alone."""
    questioner, count = players.questioner, int(scene["object_mask"].sum())
    dialogue, questions, answers, steps, rewards, previous = [START], [], [], [], [], None
    for turn in (turn for turn in turns if turn.any()):
        for position, token in enumerate(turn[turn != 0].tolist()):
            output = questioner(torch.tensor([dialogue]), **scene)
            banned = [*NEVER_ASKED, QUESTION_MARK] if position == 0 else [*NEVER_ASKED, STOP]
            logits = output.logits[0, -1].index_fill(0, torch.tensor(banned + [STOP] * (not answers)), -torch.inf)
            is_free = position < questioner.config.max_question_length - 1
            steps.append((logits.log_softmax(0)[token] * is_free, baseline(output.cache[0].detach())[0, 0]))
            rewards.append(0.0)
            dialogue.append(token)
        if dialogue[-1] == STOP:
            break
        oracle = [players.oracle(turn[None, None], **scene, targets=torch.tensor([n])) for n in range(count)]
        said = [int(output.logits.argmax()) for output in oracle]
        questions.append(turn)
        answers.append(said[target])
        dialogue.append(ANSWER_TOKENS[said[target]])
        belief = players.guesser(torch.stack(questions)[None], torch.tensor([answers]), **scene).logits[0].softmax(0)
        rewards[-1] += 0.1 * (len(set(said)) > 1) + (0 if previous is None else belief[target].item() - previous)
        previous = belief[target].item()
    rewards[-1] += (1 + 0.1 * len(turns) / len(answers)) * (int(belief.argmax()) == target)
    advantages = [sum(rewards[t:]) - expected for t, (_, expected) in enumerate(steps)]
    policy = -sum(log_prob * advantage.detach() for (log_prob, _), advantage in zip(steps, advantages, strict=True))
    return policy, torch.stack(advantages).square()


def sampled_games(checkpoint, count=12):
    players = RecurrentModels.of(checkpoint)
    players.questioner.head.bias.data[[QUESTION_MARK, STOP]] = 1.5
    scenes = checkpoint.processor.encode_scenes(random_scenes(count))
    return players, play(players, scenes, torch.arange(count) % 2, Strategy("sampling", 3))


def test_the_gradient_is_that_of_a_plain_algorithm_1():
    players, games = sampled_games(tiny_checkpoint(copy_labels=True, coverage=True))
    assert games.won.any() and games.informative.any() and (games.questions == STOP).any()
    names = ("goal", "progressive", "informativeness")
    rewards = {name: resolve_reward(name, RewardSettings(), GAME_REWARDS) for name in names}
    task = PolicyGradient(players.questioner, rewards, PolicyGradientStage(steps=1))

    plain = [
        algorithm_1(players, task.baseline, vars(games.scenes[i : i + 1]), int(games.targets[i]), games.questions[i])
        for i in range(12)
    ]
    expected = sum(policy for policy, _ in plain) / 12 + torch.cat([errors for _, errors in plain]).mean()

    weights = list(task.parameters())
    gradients = torch.autograd.grad(task.reinforce(games)[0], weights)
    torch.testing.assert_close(gradients, torch.autograd.grad(expected, weights), atol=1e-5, rtol=1e-4)


def test_the_kl_reward_is_zero_at_the_reference_and_negative_on_average_away_from_it():
    players, games = sampled_games(tiny_checkpoint(), 200)
    games.log_probs = players.questioner.score(games).log_probs
    assert not divergence_from(players.questioner)(games).any()
    assert divergence_from(tiny_checkpoint(seed=1).models["questioner"])(games).sum((1, 2)).mean() < -0.5


def test_a_reward_can_be_imported_and_its_options_are_checked():
    settings = RewardSettings(use="askwell.game.rewards:goal", options={"round_weight": "1e-2"})
    assert resolve_reward("mine", settings, {}).reward.keywords == {"round_weight": 0.01}
    with pytest.raises(InputError, match=r"unknown key 'lambda'.*round_weight"):
        resolve_reward("goal", RewardSettings(options={"lambda": 1}), GAME_REWARDS)
    with pytest.raises(InputError, match=r"can't find 'gaol'.*progressive"):
        resolve_reward("gaol", RewardSettings(), GAME_REWARDS)


def test_the_leave_one_out_baseline_is_the_mean_of_the_others_that_played_the_turn():
    returns = torch.tensor([[1.0, 4], [2, 0], [6, 8], [5, 5]])
    played = torch.tensor([[1, 1], [1, 0], [1, 1], [1, 1]]).bool()
    assert leave_one_out(returns, played, torch.tensor([7, 7, 7, 9])).tolist() == [[4, 8], [3.5, 6], [1.5, 4], [0, 0]]


def test_a_reward_that_a_whole_group_shares_teaches_nothing_with_leave_one_out():
    players, games = sampled_games(tiny_checkpoint())
    games = games[games.asked.sum(1) == games.asked.sum(1).mode().values]
    games.questions = games.questions * games.asked[..., None]
    games.groups = torch.zeros(len(games.questions), dtype=torch.long)
    rewards = {"same": (lambda rollout: rollout.at_last_token(torch.ones(len(rollout.questions))), 1)}
    task = PolicyGradient(players.questioner, rewards, PolicyGradientStage(steps=1, baseline="leave_one_out"))
    assert task.reinforce(games)[0] == 0
    games.groups = None
    with pytest.raises(InputError, match="several episodes"):
        task.reinforce(games)


def test_kl_weight_anchors_the_policy_to_its_start():
    players, games = sampled_games(tiny_checkpoint())
    task = PolicyGradient(players.questioner, {}, PolicyGradientStage(steps=1, kl_weight=0.5))
    before = players.questioner.score(games).log_probs.sum()
    players.questioner.head.bias.data[QUESTION_MARK] += 1
    moved = before - players.questioner.score(games).log_probs.sum()
    assert moved != 0 and task.reinforce(games)[1]["reward/kl"].item() == pytest.approx(
        0.5 * moved.item() / 12, abs=1e-4
    )
