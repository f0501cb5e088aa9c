import math
import random

import pytest

from askwell.core.errors import InputError
from askwell.metrics.cider import CiderD
from askwell.metrics.scoring import TextScorer


@pytest.fixture(scope="module")
def random_questions():
    """Few words, so that n-grams repeat within a sentence and clipping matters. One prediction is empty."""
    generator = random.Random(0)

    def sentence():
        return " ".join(generator.choices(["what", "is", "the", "dog", "cat", "eating"], k=generator.randint(1, 12)))

    references = [[sentence() for _ in range(generator.randint(1, 5))] for _ in range(60)]
    return ["", *(sentence() for _ in references[1:])], references


@pytest.mark.parametrize(("name", "module", "scorer"), [("cider", "cider", "Cider"), ("rouge_l", "rouge", "Rouge")])
def test_each_example_scores_as_in_pycocoevalcap(random_questions, name, module, scorer):
    predictions, references = random_questions
    public = getattr(pytest.importorskip(f"pycocoevalcap.{module}.{module}"), scorer)()
    mean, rows = public.compute_score(dict(enumerate(references)), {i: [text] for i, text in enumerate(predictions)})
    scores = TextScorer(references).score(name, predictions)
    assert scores.value == pytest.approx(mean, abs=1e-9)
    assert scores.rows[1:] == pytest.approx(rows[1:], abs=1e-9)


@pytest.mark.parametrize("words", [5, 12], ids=["brevity penalty", "full length"])
def test_corpus_bleu_is_that_of_pycocoevalcap(random_questions, words):
    predictions, references = random_questions
    predictions = [" ".join(text.split()[:words]) for text in predictions]
    public = pytest.importorskip("pycocoevalcap.bleu.bleu").Bleu(4)
    orders, _ = public.compute_score(dict(enumerate(references)), {i: [text] for i, text in enumerate(predictions)})
    assert orders[3] > 0.01
    assert TextScorer(references).score("bleu", predictions).value == pytest.approx(orders[3], abs=1e-6)


def test_sentence_bleu_adds_one_to_the_higher_orders():
    scores = TextScorer([["is it a big dog"]]).score("sentence_bleu", ["is it a dog"])
    assert scores.value == pytest.approx(math.exp(1 - 5 / 4) * (4 / 4 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)


def test_cider_on_a_single_image_warns():
    with pytest.warns(UserWarning, match="single image"):
        assert TextScorer([["is it a dog"]]).score("cider", ["is it a dog"]).value == 0


def test_cider_on_a_single_image_takes_frequencies_from_a_corpus():
    scorer = TextScorer([["is it a dog"]], corpus=[["is it a dog"], ["who cooked this"]])
    assert scorer.score("cider", ["Is it a dog?"]).value == pytest.approx(10)


def test_cider_weighs_references_and_takes_token_ids():
    scorer = CiderD([[[1, 2, 3, 4]], [[5, 6, 7, 8]]])
    references = scorer.prepare([[1, 2, 3, 4], [5, 6, 7, 8]], weights=[3, 1])
    assert scorer.score([1, 2, 3, 4], references) == pytest.approx(7.5)


def test_a_failing_metric_is_left_out_of_a_training_log(monkeypatch):
    def fail():
        raise OSError("out of memory")

    monkeypatch.setattr("askwell.metrics.scoring.meteor_process", fail)
    with pytest.warns(UserWarning, match="meteor failed.*out of memory"):
        assert TextScorer([["a b"]]).monitor(["a b"], ["meteor", "rouge_l"]) == {"rouge_l": pytest.approx(1)}


@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        ([], [], "no examples"),
        (["a", "b"], [["a"], []], "Example 1 needs"),
        (["a"], [["a"], ["b"]], "1 predictions for 2"),
        ([None], [["a"]], "must be text"),
        (["a " * 2000], [["a"]], "4,000 characters"),
    ],
)
def test_bad_input_is_refused(predictions, references, message):
    with pytest.raises(InputError, match=message):
        TextScorer(references).score("bleu", predictions)
