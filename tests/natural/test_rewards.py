import pytest
import torch

from askwell.core.rollout import returns_of
from askwell.core.tokens import NO_ANSWER, PAD, QUESTION_MARK
from askwell.natural.rewards import NaturalRollout, bleu_score, cider_score, complete, credit, mixer_prefix
from tests.tiny import random_scenes, tiny_checkpoint, tiny_processor

A, B, END = 8, 9, QUESTION_MARK


def rollout_of(questions, images=None):
    questions = torch.tensor(questions)[:, None]
    return NaturalRollout(
        scenes=tiny_processor().encode_scenes(random_scenes(len(questions))),
        questions=questions,
        answers=torch.full((len(questions), 1), NO_ANSWER),
        images=torch.tensor(images or range(len(questions))),
    )


def count_of_a(questions, images):
    return (questions == A).sum(1) + 10.0 * images


def test_a_tokens_return_is_the_mean_score_of_its_completions():
    rollout = rollout_of([[A, B, END, PAD], [B, END, PAD, PAD]], images=[0, 2])
    rollout.completions = torch.zeros(2, 4, 2, 4, dtype=torch.long)
    rollout.completions[0, 0] = torch.tensor([[A, A, A, END], [A, A, END, PAD]])  # 3 and 2
    rollout.completions[0, 1] = torch.tensor([[A, B, A, END], [A, B, END, PAD]])  # 2 and 1
    rollout.completions[1, 0] = torch.tensor([[B, A, END, PAD], [B, END, PAD, PAD]])  # 21 and 20

    rewards = credit(count_of_a, rollout)

    assert rewards[:, 0].tolist() == [[1, 0.5, 1, 0], [0.5, 20, 0, 0]]
    assert returns_of(rewards)[:, 0].tolist() == [[2.5, 1.5, 1, 0], [20.5, 20, 0, 0]]


def test_without_completions_every_token_shares_the_questions_score():
    rewards = credit(count_of_a, rollout_of([[A, A, END, PAD]]))

    assert returns_of(rewards)[0, 0].tolist() == [2, 2, 2, 0]


def test_completions_keep_their_prefix_and_then_vary():
    rollout = rollout_of([[A, B, A, END, PAD], [B, END, PAD, PAD, PAD]])

    completions = complete(tiny_checkpoint().models["questioner"], rollout, count=20)

    for row, kept in [(0, 1), (0, 2), (0, 3), (1, 1)]:
        drawn = completions[row, kept - 1]
        assert (drawn[:, :kept] == rollout.questions[row, 0, :kept]).all()
        assert len(drawn[:, kept].unique()) > 1
        assert ((drawn == END).sum(1) == 1).all()
    assert not completions[0, 3:].any() and not completions[1, 1:].any()


@pytest.mark.parametrize(("step", "forced"), [(0, [4, 1]), (9, [4, 1]), (10, [2, 0]), (20, [0, 0]), (999, [0, 0])])
def test_mixer_hands_over_two_more_tokens_every_ten_steps(step, forced):
    questions = [[A, B, A, B, A, END], [B, B, END, PAD, PAD, PAD]]

    prefix = mixer_prefix(torch.tensor(questions), step, tokens=2, every=10)

    assert prefix.tolist() == [row[:count] + [PAD] * (6 - count) for row, count in zip(questions, forced, strict=True)]


@pytest.mark.parametrize(("metric", "perfect"), [(bleu_score, 1), (cider_score, 10)])
def test_a_metric_scores_a_question_against_its_own_image_even_in_a_batch_of_one(metric, perfect):
    processor = tiny_processor()
    score = metric(processor.decode_questions, [["Where the person going?"], ["Is it a dog?"]])
    question = processor.encode_questions(["is it a dog?"])

    assert [score(question, torch.tensor([image])).item() for image in (0, 1)] == pytest.approx([0, perfect])


def test_the_cider_reward_says_when_it_can_only_be_zero():
    with pytest.warns(UserWarning, match="always 0 on a single image. The cider reward"):
        cider_score(tiny_processor().decode_questions, [["is it a dog?", "is it red?"]])
