from itertools import product

import pytest
import torch

from askwell import GuessWhatPipeline
from askwell.cli.demo import SCENE
from askwell.core.records import Turn
from askwell.core.rollout import Rollout
from askwell.core.tokens import NEVER_ASKED, NO_ANSWER, PAD, QUESTION_MARK, STOP, pad_to
from askwell.data.scene_dicts import scene_from_dict
from askwell.models.recurrent.decoding import Beam, beam_search, greedy, sample, sample_many
from tests.tiny import random_scenes, tiny_checkpoint, tiny_processor

HISTORY = [Turn("dog?", "no")]


def small(**changes):
    """A Questioner of three words and at most four tokens, with one scene."""
    processor = tiny_processor(["dog left big"], {"dog": "animal"})
    questioner = tiny_checkpoint(processor=processor, max_question_length=4, **changes).models["questioner"]
    return processor, questioner, processor.encode_scenes(random_scenes(1, categories={"dog": "animal"}))


def after_history(processor, questioner, scenes):
    questions, answers = processor.encode_dialogues([HISTORY] * len(scenes))
    return questioner.start(scenes, Rollout(scenes=scenes, questions=questions, answers=answers))


def every_second_turn(processor, questioner, scenes):
    """Each legal second turn [n, 4], and its log-probability by teacher forcing."""
    words = [processor.word_ids[word] for word in ("dog", "left", "big")]
    rows = [[STOP]] + [[*body, QUESTION_MARK] for size in (1, 2, 3) for body in product(words, repeat=size)]
    second = torch.stack([pad_to(torch.tensor(row), 4) for row in rows])
    first, answers = processor.encode_dialogues([HISTORY] * len(rows))
    rollout = Rollout(
        scenes=scenes[torch.zeros(len(rows), dtype=torch.long)],
        questions=torch.cat([pad_to(first, 4), second[:, None]], dim=1),
        answers=torch.nn.functional.pad(answers, (0, 1), value=NO_ANSWER),
    )
    return second, questioner.score(rollout).log_probs[:, 1].sum(-1).detach()


def test_the_rules_leave_all_probability_to_legal_questions():
    assert every_second_turn(*small())[1].exp().sum().item() == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("gates", [False, True])
def test_a_wide_beam_equals_exhaustive_search(gates):
    processor, questioner, scenes = small(copy_labels=gates, coverage=gates)
    questions, log_probs = every_second_turn(processor, questioner, scenes)
    scores, order = (log_probs / (questions != PAD).sum(-1)).sort(descending=True)
    state = after_history(processor, questioner, scenes)

    found, found_scores = beam_search(questioner, state, width=45)

    assert found[0, :40].equal(questions[order])
    torch.testing.assert_close(found_scores[0, :40], scores, atol=1e-3, rtol=0)
    assert found_scores[0, 40:].isinf().all()
    assert Beam(45)(questioner, state).questions[0].equal(questions[order[0]])


def test_samples_follow_the_distribution_that_is_scored():
    processor, questioner, scenes = small()
    questions, log_probs = every_second_turn(processor, questioner, scenes)
    state = after_history(processor, questioner, scenes)[torch.zeros(20_000, dtype=torch.long)]
    drawn = sample(questioner, state).questions
    shares = (drawn[:, None] == questions).all(-1).float().mean(0)
    assert shares.sum().item() == pytest.approx(1)
    torch.testing.assert_close(shares, log_probs.exp(), atol=0.012, rtol=0)


@pytest.mark.parametrize("gates", [False, True])
def test_sharing_beginnings_changes_no_sample_and_gives_their_probabilities(gates):
    processor, questioner, scenes = small(copy_labels=gates, coverage=gates)
    questions, log_probs = every_second_turn(processor, questioner, scenes)
    state = after_history(processor, questioner, scenes)
    torch.manual_seed(0)
    drawn, of_drawn = sample_many(questioner, state, 300)
    torch.manual_seed(0)
    assert drawn.equal(sample(questioner, state[torch.zeros(300, dtype=torch.long)]).questions)
    torch.testing.assert_close(of_drawn, (drawn[:, None] == questions).all(-1).float() @ log_probs, atol=1e-3, rtol=0)


def test_the_first_turn_never_stops_and_holds_no_special_token():
    _, questioner, scenes = small()
    questioner.head.bias.data[[STOP, *NEVER_ASKED]] = 20
    drawn = sample(questioner, questioner.start(scenes[torch.zeros(200, dtype=torch.long)])).questions
    assert ((drawn == QUESTION_MARK).sum(1) == 1).all()
    assert not torch.isin(drawn, torch.tensor([STOP, *NEVER_ASKED[1:]])).any()


def test_a_prefix_is_forced():
    processor, questioner, scenes = small()
    prefix = processor.encode_questions(["big dog"])[:, :2].expand(20, 2)
    drawn = sample(questioner, questioner.start(scenes[torch.zeros(20, dtype=torch.long)]), prefix).questions
    assert drawn[:, :2].equal(prefix)
    assert len(drawn[:, 2].unique()) > 1


def test_a_beam_of_one_is_greedy():
    checkpoint = tiny_checkpoint()
    questioner = checkpoint.models["questioner"]
    state = questioner.start(checkpoint.processor.encode_scenes(random_scenes(9)))
    by_beam, by_greedy = Beam(1)(questioner, state), greedy(questioner, state)
    assert by_beam.questions.equal(by_greedy.questions)
    torch.testing.assert_close(by_beam.state.memory.cell, by_greedy.state.memory.cell)


def test_generate_agrees_with_the_greedy_decoder_after_histories_of_any_length():
    checkpoint = tiny_checkpoint(max_question_length=9, coverage=True)
    processor, questioner, scenes = checkpoint.processor, checkpoint.models["questioner"], random_scenes(2)
    histories = [HISTORY, [Turn("is it on the left?", "yes"), *HISTORY]]
    inputs = processor(scenes, histories)
    generated = questioner.generate(**inputs, max_new_tokens=8)[:, inputs["input_ids"].shape[1] :]

    batch, (questions, answers) = processor.encode_scenes(scenes), processor.encode_dialogues(histories)
    state = questioner.start(batch, Rollout(scenes=batch, questions=questions, answers=answers))
    assert generated.equal(greedy(questioner, state).questions[:, : generated.shape[1]])
    beams = [questioner.generate(**inputs, num_beams=3, use_cache=cached) for cached in (True, False)]
    assert beams[0].equal(beams[1])


def test_generate_asks_under_the_beliefs_of_the_guesser_that_it_was_saved_with():
    game = GuessWhatPipeline.load("game", device="cpu", num_candidates=0, confidence=1.0)
    turns = [Turn("is it a person?", "no"), Turn("is it a dog?", "yes"), Turn("is it on the left?", "no")]
    histories = [turns[:2], [], [Turn("is it a person?", "yes")], turns[:1], turns]
    inputs = game.processor([scene_from_dict(SCENE)] * len(histories), histories)
    told = [[{"question": turn.question, "answer": turn.answer} for turn in history] for history in histories]
    moves = game([{"scene": SCENE, "history": history} for history in told])
    for cached in (True, False):
        written = game.model.generate(**inputs, use_cache=cached)[:, inputs["input_ids"].shape[1] :]
        assert game.processor.decode_questions(written) == [move["question"] or "" for move in moves]
    assert not any("guesser" in name for name in game.model.state_dict())


def test_generate_warns_if_it_has_no_guesser_to_ask():
    checkpoint = tiny_checkpoint(seeing=True)
    with pytest.warns(UserWarning, match="as `belief=`"):
        checkpoint.models["questioner"].generate(**checkpoint.processor(random_scenes(1), [HISTORY]))


@pytest.mark.parametrize("as_dict", [False, True])
def test_beam_search_in_generate_pads_with_padding(as_dict):
    checkpoint = tiny_checkpoint()
    checkpoint.models["questioner"].head.bias.data[QUESTION_MARK] = 2
    inputs = checkpoint.processor(random_scenes(1))
    options = {"num_beams": 30, "num_return_sequences": 30, "length_penalty": 0.0, "return_dict_in_generate": as_dict}
    output = checkpoint.models["questioner"].generate(**inputs, **options)
    sequences = output.sequences if as_dict else output
    assert (sequences[:, -1] == PAD).any()
    assert (sequences == QUESTION_MARK).sum(1).tolist() == [1] * 30
