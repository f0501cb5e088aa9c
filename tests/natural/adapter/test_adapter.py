"""The adapter as a policy, on three kinds of base, against one plain pass for each question."""

from dataclasses import replace

import pytest
import torch

import askwell
from askwell.core.records import Box, Scene, SceneObject
from askwell.core.writer import DialogueState, Exchange
from askwell.models.pretrained.natural import decoding
from askwell.models.pretrained.natural.passes import predict
from askwell.models.pretrained.natural.prompts import ImageMessage, Prompt
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import seeing, tiny_adapter, tiny_language_model

TEXTS = ["Photo: dog\nQ:", "Photo: cat, mug\nQ: Is it old?\nA: it is new\nQ:"]
QUESTIONS = ["Is it yours?", "Whose dog is this?", "Where?"]


@pytest.fixture(scope="module", params=["llama", "gpt2", "images"])
def adapter(request, tmp_path_factory):
    return tiny_adapter(tiny_language_model(tmp_path_factory.mktemp("base"), request.param), max_question_length=6)


@pytest.fixture
def prompts(adapter):
    """A base that sees images gets one prompt with a photo, and one without."""
    message = ImageMessage(noise_photo(), "What is it") if adapter.config.sees_images else None
    return [Prompt(TEXTS[0], message), Prompt(TEXTS[1])]


def plain_log_probs(adapter, prompt, tokens):
    """[tokens, vocabulary], from the prompt and the question as one text."""
    return adapter(**adapter.base.inputs(prompt, tokens)).logits[0, -len(tokens) - 1 : -1].log_softmax(-1)


def plain_total(adapter, prompt, tokens):
    return plain_log_probs(adapter, prompt, tokens)[range(len(tokens)), list(tokens)].sum()


def test_shared_prompts_give_the_values_and_gradients_of_separate_passes(adapter, prompts):
    questions = [adapter.base.question_ids(text) for text in QUESTIONS]
    found = predict(adapter.base, [[(prompt, ids) for ids in questions] for prompt in prompts * 2]).logits.log_softmax(
        -1
    )
    expected = torch.cat([plain_log_probs(adapter, prompt, ids) for prompt in prompts * 2 for ids in questions])
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(each[:, 1].sum(), list(adapter.parameters())) for each in (found, expected)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)
    assert all(gradient.any() for gradient in gradients[0])


@torch.no_grad()
def test_both_decoders_report_the_true_probability_and_stop_at_the_question_mark(adapter, prompts):
    torch.manual_seed(0)
    drawn = list(zip(prompts * 4, decoding.sample(adapter.base, prompts * 4), strict=True))
    _, searched = decoding.search(adapter.base, prompts, width=5, depth=2)
    assert len({draft.tokens[:2] for draft in searched}) == 5
    for prompt, draft in [*drawn, *((prompts[1], draft) for draft in searched)]:
        if adapter.config.sees_images and adapter.base.model.config.image_token_id in draft.tokens:
            continue  # One plain pass would look for another image.
        assert draft.log_prob == pytest.approx(float(plain_total(adapter, prompt, draft.tokens)), abs=1e-3)
    assert all("?" not in adapter.base.text_of(draft.tokens[:-1]) for _, draft in drawn)


def test_draws_follow_the_distribution():
    torch.manual_seed(0)
    shares = torch.tensor([0.0, 0.2, 0.0, 0.8])
    drawn = decoding._draw(shares.log().expand(4000, -1))
    assert (drawn.bincount(minlength=4) / 4000).tolist() == pytest.approx(shares.tolist(), abs=0.02)


def test_it_is_a_policy_that_scores_its_own_draws(adapter):
    assert isinstance(adapter, askwell.Policy)
    scene = Scene(1, 1, (SceneObject("dog", Box(0, 0, 1, 1)),))
    scenes = [scene, scene, replace(scene, objects=(SceneObject("mug", Box(0, 0, 1, 1)),))]
    torch.manual_seed(1)
    questions = adapter.roll_out(scenes, [()] * 3)[:, None]
    rollout = askwell.Rollout(scenes=scenes, questions=questions, answers=questions[..., 0], decode=adapter.decode)
    scores = adapter.score(rollout)
    assert scores.hidden.shape == (rollout.token_mask.sum(), adapter.state_size) and rollout.asked.all()
    tokens = (questions[2][questions[2] > 0] - 8).tolist()
    assert adapter.prompts([DialogueState(scenes[2])]) == [Prompt("Photo: mug\nQ:")]
    torch.testing.assert_close(scores.log_probs[2].sum(), plain_total(adapter, Prompt("Photo: mug\nQ:"), tokens))


def test_it_holds_the_last_layers_adapter_and_nothing_of_the_base(adapter):
    assert adapter.base and all(name.startswith("adapter.") for name in adapter.state_dict())
    assert all(".1." in target and "vision" not in target for target in adapter.config.targets)


def test_a_prompt_holds_the_latest_answers_and_none_after_a_skipped_question():
    history = (Exchange("Who?", "Me."), Exchange("When?", "To\nday."))
    state = seeing("dog", "mug", about="it", history=history, context="Cork", audience="child")
    assert (
        state.prompt(1).text == "Photo: dog, mug\nAsking a child\nKnown: Cork\nQ: When?\nA: To day.\nAsk about: it\nQ:"
    )
    assert seeing("dog", history=(*history, Exchange("Why?", ""))).prompt(2).text == "Photo: dog\nQ:"


def test_a_prompt_is_short_in_any_script_and_keeps_the_end_of_a_long_answer():
    long = "\u72d7" * 4000
    state = seeing(long, about=long, context=long, history=(Exchange(long, long + " at last"),) * 100)
    assert len(state.prompt(4).text.encode()) < 2100 and " at last\nAsk about" in state.prompt(4).text


def test_adapters_that_share_a_base_each_give_their_own_logits(adapter):
    ids = torch.tensor([[2, 3, 18]])
    before, other = adapter(ids).logits, tiny_adapter(adapter.config.base_model)
    for weight in other.parameters():
        weight.data.normal_()
    assert not torch.allclose(other(ids).logits, before) and adapter(ids).logits.equal(before)
    assert other.base.model.get_input_embeddings() is adapter.base.model.get_input_embeddings()
