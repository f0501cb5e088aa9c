import evaluate
import pytest

from askwell import metrics
from askwell.core.errors import InputError

PREDICTIONS = ["What breed is the dog?", "Who cooked this big meal?"]


@pytest.mark.parametrize(("name", "best"), [("bleu", 1), ("sentence_bleu", 1), ("rouge_l", 1), ("cider", 10)])
def test_a_metric_returns_its_best_score_under_its_own_name(name, best):
    metric = metrics.load(name)
    assert isinstance(metric, evaluate.Metric)
    references = [[text.lower()] * 2 for text in PREDICTIONS]
    assert metric.compute(predictions=PREDICTIONS, references=references) == {name: pytest.approx(best)}


def test_examples_can_be_added_one_by_one_with_a_single_reference():
    metric = metrics.load("rouge_l")
    metric.add(prediction="is it red", reference="is it big")
    metric.add_batch(predictions=["who"], references=["why"])
    assert metric.compute() == {"rouge_l": pytest.approx((2 / 3 + 0) / 2)}


def test_the_question_mark_counts_only_when_asked():
    metric, inputs = metrics.load("rouge_l"), {"predictions": ["Who?"], "references": [["Why?"]]}
    assert metric.compute(**inputs) == {"rouge_l": 0}
    assert metric.compute(**inputs, keep_question_mark=True) == {"rouge_l": pytest.approx(0.5)}


def test_metrics_combine():
    both = evaluate.combine([metrics.load("bleu"), metrics.load("cider")])
    scores = both.compute(predictions=PREDICTIONS, references=[[text] for text in PREDICTIONS])
    assert scores == pytest.approx({"bleu": 1, "cider": 10})


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'rouge'.*rouge_l"):
        metrics.load("rouge")
