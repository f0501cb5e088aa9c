"""Every shape of the same examples gives one score, or is refused."""

import datasets
import evaluate
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askwell import metrics
from askwell.data import InputError
from askwell.metrics.scoring import TextScorer

TWO = ["What breed is the dog?", "Who cooked this big meal?"]
sentences = st.lists(st.sampled_from(["who", "isn't", "the", "dog,", "big"]), min_size=2, max_size=6).map(" ".join)
GROUP_FORMS = [list, tuple, np.array, str, "---".join, lambda texts: pd.Series(texts, index=range(5, 5 + len(texts)))]
GROUP_FORMS += [
    lambda texts, blank=blank: [blank, *texts, blank] for blank in ("", " ", "?", "nan", None, np.nan, pd.NA)
]
COLUMN_FORMS = [list, tuple, iter, lambda values: pd.Series(values, index=range(len(values), 0, -1), dtype=object)]


@pytest.mark.filterwarnings("ignore:CIDEr is always 0")
@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(sentences, st.lists(sentences, min_size=1, max_size=3), st.sampled_from(GROUP_FORMS)),
        min_size=2,
        max_size=4,
    ),
    st.sampled_from(COLUMN_FORMS),
    st.sampled_from(["cider", "bleu", "sentence_bleu", "rouge_l"]),
)
def test_the_shape_of_the_references_never_changes_a_score(examples, column, name):
    predictions, groups, forms = zip(*examples, strict=True)
    references = [form(group) for form, group in zip(forms, groups, strict=True)]
    score = metrics.load(name).compute(predictions=column(predictions), references=column(references))
    assert score == {name: pytest.approx(TextScorer(groups).score(name, predictions).value)}


def test_columns_of_tables_are_scored_as_lists():
    cider, table = metrics.load("cider"), pd.DataFrame({"one": TWO, "two": [None, TWO[1]]}, index=[8, 3])
    rows = datasets.Dataset.from_dict({"text": TWO, "texts": [[text] for text in TWO]})
    for predictions, references in [
        (table["one"], table),
        (rows["text"], rows["texts"]),
        (pa.array(TWO), pa.array([[text] for text in TWO])),
        (np.array(TWO), np.array(TWO)[:, None]),
    ]:
        assert cider.compute(predictions=predictions, references=references) == {"cider": pytest.approx(10)}


def test_shapes_may_change_between_calls_and_a_refused_call_adds_nothing():
    both = evaluate.combine([metrics.load("cider"), metrics.load("rouge_l")])
    both.add(TWO[0], [TWO[0], ""])
    with pytest.raises(InputError):
        both.add_batch(["Why?", "Who?"], ["When?", None])
    both.add_batch(TWO[1:], TWO[1:])
    assert both.compute() == pytest.approx({"cider": 10, "rouge_l": 1})


@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        ("Is it a dog?", "Is it a cat?", "predictions must be a list"),
        (["a", "b"], "ab", "references must be a list"),
        ({"a": "Who?"}, {"a": ["Who?"]}, "must be a list"),
        (set(TWO), TWO, "must be a list"),
        (TWO, None, "references must be a list"),
        (TWO, [TWO], "2 predictions for 1 examples"),
        ([], [], "no examples"),
        ([TWO[0], np.nan], TWO, r"predictions\[1\]: each prediction must be text"),
        ([text.split() for text in TWO], TWO, "must be text"),
        (TWO, [text.split() for text in TWO], "as in tokenized text"),
        (TWO, [[text.split()] for text in TWO], r"references\[0\]: expected text"),
        (TWO, [TWO, ["", None]], r"references\[1\]: .*isn't blank"),
        (TWO, [TWO, [7]], "expected text, not 7"),
        (pd.Series(TWO), pd.Series(TWO)[::-1], "same index in different orders"),
    ],
    ids=range(14),
)
def test_whatever_is_ambiguous_is_refused(predictions, references, message):
    with pytest.raises(InputError, match=message):
        metrics.load("rouge_l").compute(predictions=predictions, references=references)


def test_cider_warns_when_all_images_share_their_references():
    with pytest.warns(UserWarning, match="always 0 on images that all have the same references"):
        metrics.load("cider").compute(predictions=TWO, references=[TWO, TWO])
