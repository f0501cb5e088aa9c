"""The adapter as a policy, on three kinds of base, against one plain pass for each question."""

from dataclasses import replace

import pytest
import torch

import askwell
from askwell.core.records import Box, Scene, SceneObject
from askwell.models.pretrained.natural import decoding
from askwell.models.pretrained.natural.passes import predict
from askwell.models.pretrained.natural.prompts import Exchange, Prompt
from askwell.models.pretrained.natural.questioner import AdapterOff, prompt_of
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import tiny_adapter, tiny_language_model

PROMPTS = [
    Prompt(("dog",), image=noise_photo(0)),
    Prompt(("cat", "mug"), "the mug", (Exchange("Is it old?", "it is new"),), noise_photo(1)),
]
QUESTIONS = ["Is it yours?", "Whose dog is this?", "Where?"]


@pytest.fixture(scope="module", params=["llama", "gpt2", "images"])
def adapter(request, tmp_path_factory):
    return tiny_adapter(tiny_language_model(tmp_path_factory.mktemp("base"), request.param), max_question_length=6)


def plain_log_probs(adapter, prompt, tokens):
    """[tokens, vocabulary], from the prompt and the question as one text."""
    inputs = adapter.base.inputs([prompt])
    ids = torch.cat([inputs["input_ids"], torch.tensor([tokens])], 1)
    pixels = {name: value for name, value in inputs.items() if name.startswith("pixel")}
    return adapter(ids, **pixels).logits[0, -len(tokens) - 1 : -1].log_softmax(-1)


def plain_total(adapter, prompt, tokens):
    return plain_log_probs(adapter, prompt, tokens)[range(len(tokens)), list(tokens)].sum()


def test_shared_prompts_give_the_values_and_gradients_of_separate_passes(adapter, monkeypatch):
    monkeypatch.setattr("askwell.models.pretrained.natural.passes._ROW_LENGTH", 50)
    questions = [adapter.base.question_ids(text) for text in QUESTIONS]
    found = predict(adapter.base, [(prompt, questions) for prompt in PROMPTS * 2]).logits.log_softmax(-1)
    expected = torch.cat([plain_log_probs(adapter, prompt, ids) for prompt in PROMPTS * 2 for ids in questions])
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    gradients = [torch.autograd.grad(each[:, 1].sum(), list(adapter.parameters())) for each in (found, expected)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)
    assert all(gradient.any() for gradient in gradients[0])


@torch.no_grad()
def test_both_decoders_report_the_true_probability_and_stop_at_the_question_mark(adapter):
    torch.manual_seed(0)
    drawn = list(zip(PROMPTS * 4, decoding.sample(adapter.base, PROMPTS * 4), strict=True))
    searched = decoding.search(adapter.base, PROMPTS[1], width=5, depth=2)
    assert len({draft.tokens[:2] for draft in searched}) == 5
    for prompt, draft in [*drawn, *((PROMPTS[1], draft) for draft in searched)]:
        if adapter.config.sees_images and adapter.base.model.config.image_token_id in draft.tokens:
            continue  # One plain pass would look for another image.
        assert draft.log_prob == pytest.approx(float(plain_total(adapter, prompt, draft.tokens)), abs=1e-3)
    assert all("?" not in adapter.base.text_of(draft.tokens[:-1]) for _, draft in drawn)


def test_draws_follow_the_distribution():
    torch.manual_seed(0)
    shares = torch.tensor([0.0, 0.2, 0.0, 0.8])
    drawn = decoding._draw(shares.log().expand(4000, -1))
    assert (drawn.bincount(minlength=4) / 4000).tolist() == pytest.approx(shares.tolist(), abs=0.02)


def test_it_is_a_policy_whose_reference_is_itself_without_the_adapter(adapter):
    assert isinstance(adapter, askwell.Policy)
    scene = Scene(1, 1, (SceneObject("dog", Box(0, 0, 1, 1)),), image=noise_photo())
    scenes = [scene, scene, replace(scene, image=noise_photo(1))]
    torch.manual_seed(1)
    questions = adapter.roll_out(scenes, [()] * 3)[:, None]
    rollout = askwell.Rollout(scenes=scenes, questions=questions, answers=questions[..., 0], decode=adapter.decode)
    scores, reference = adapter.score(rollout), AdapterOff(adapter).score(rollout)
    assert scores.hidden.shape == (rollout.token_mask.sum(), adapter.state_size) and rollout.asked.all()
    untrained = askwell.AdapterQuestionerModel(adapter.config)
    torch.testing.assert_close(reference.log_probs, untrained.score(rollout).log_probs)
    torch.testing.assert_close(adapter.score(rollout).log_probs, scores.log_probs)
    assert not torch.allclose(reference.log_probs, scores.log_probs)
    assert all(weight.requires_grad for weight in adapter.parameters())
    tokens = (questions[2][questions[2] > 0] - 8).tolist()
    if not adapter.config.sees_images:
        torch.testing.assert_close(scores.log_probs[2].sum(), plain_total(adapter, prompt_of(scenes[2]), tokens))


def test_it_holds_the_last_layers_adapter_and_nothing_of_the_base(adapter):
    assert adapter.base and all(name.startswith("adapter.") for name in adapter.state_dict())
    assert all(".1." in target and "vision" not in target for target in adapter.config.targets)


def test_a_prompt_holds_the_latest_answers_and_none_after_a_skipped_question():
    history = (Exchange("Who?", "Me."), Exchange("When?", "Today."))
    assert Prompt(("dog", "mug"), "it", history).text(1) == "Photo: dog, mug\nQ: When?\nA: Today.\nAsk about: it\nQ:"
    assert Prompt(("dog",), history=(*history, Exchange("Why?", ""))).text(2) == "Photo: dog\nQ:"


def test_adapters_that_share_a_base_each_write_their_own_questions(adapter):
    other = tiny_adapter(adapter.config.base_model, max_question_length=6)
    for weight in other.parameters():
        weight.data.normal_()
    found = []
    for model in (adapter, other, adapter):
        shared, own = (decoding.search(model._base_in(torch.float32, x), PROMPTS[1], 5, 2) for x in (True, False))
        assert [draft.tokens for draft in shared] == [draft.tokens for draft in own]
        assert [draft.log_prob for draft in shared] == pytest.approx([draft.log_prob for draft in own], abs=1e-3)
        found.append(shared)
    assert found[0] == found[2] != found[1]
    first, second = (model._bases[True].model for model in (adapter, other))
    assert first.get_input_embeddings() is second.get_input_embeddings()


@pytest.mark.parametrize("count", [1, 7, 20, 99])
def test_the_best_openings_are_those_of_a_full_sort(count):
    totals = torch.randn(3, 20, generator=torch.Generator().manual_seed(0))
    assert decoding._best(totals, count).equal(totals.flatten().argsort(descending=True)[:count])
