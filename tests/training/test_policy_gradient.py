import pytest
import torch

from askwell.core.errors import InputError
from askwell.core.tokens import ANSWER_TOKENS, NEVER_ASKED, QUESTION_MARK, START, STOP
from askwell.game.players import Players, Strategy
from askwell.game.self_play import play
from askwell.game.training.self_play import GAME_REWARDS
from askwell.training.policy_gradient import (
    PolicyGradient,
    PolicyGradientStage,
    RewardSettings,
    divergence_from,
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
    players = Players.of(checkpoint)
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
