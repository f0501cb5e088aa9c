"""The metrics as `evaluate.Metric` subclasses."""

from collections.abc import Sequence
from typing import Any

import evaluate
from datasets import Features, List, Value

from askwell.metrics.inputs import check_not_tokenized, paired, reference_groups
from askwell.metrics.scoring import TextScorer

_INPUTS = """
Args:
    predictions (`list[str]`): one question for each example.
    references (`list[list[str]]` or `list[str]`): the questions that people wrote for each example.
    keep_question_mark (`bool`): count `?` as a word. False by default.
    corpus (`list[list[str]]`): references of many images, which fix CIDEr's document frequencies.
Returns:
    The score under the metric's name, as a fraction.
"""


class TextMetric(evaluate.Metric):
    """What the metrics share. `evaluate` names a metric after its class, and that name is the key of its score."""

    def _info(self) -> evaluate.MetricInfo:
        text = Value("string")
        return evaluate.MetricInfo(
            description=self.__doc__,
            citation="",
            inputs_description=_INPUTS,
            features=Features(predictions=text, references=List(text)),
        )

    def add_batch(self, *, predictions: Any = None, references: Any = None, **kwargs: Any) -> None:
        """Add examples. `compute` passes its own through here, and a batch that is refused adds nothing."""
        predictions, references = paired(predictions, references)
        super().add_batch(predictions=predictions, references=references, **kwargs)

    def add(self, *, prediction: Any = None, reference: Any = None, **kwargs: Any) -> None:
        """Add one example."""
        # `evaluate.combine` passes the one example under the plural names.
        texts, groups = paired([kwargs.pop("predictions", prediction)], [kwargs.pop("references", reference)])
        super().add(prediction=texts[0], reference=groups[0], **kwargs)

    def _compute(
        self,
        predictions: list[str],
        references: list[list[str]],
        keep_question_mark: bool = False,
        corpus: Sequence[Sequence[str]] | None = None,
    ) -> dict[str, Any]:
        check_not_tokenized(predictions, references)
        corpus = None if corpus is None else reference_groups(corpus, "corpus")
        return {self.name: TextScorer(references, keep_question_mark, corpus).score(self.name, predictions).value}


class Bleu(TextMetric):
    """Corpus BLEU-4, unsmoothed, with the closest reference length."""


class SentenceBleu(TextMetric):
    """The mean of each sentence's BLEU-4, with add-one smoothing."""


class RougeL(TextMetric):
    """ROUGE-L as in the COCO caption evaluation."""


class Cider(TextMetric):
    """CIDEr-D, from 0 to 10."""


class Meteor(TextMetric):
    """METEOR 1.5, the one that papers report. It needs Java and the `meteor` extra."""


class MeteorNltk(TextMetric):
    """nltk's METEOR, about twice as high as METEOR 1.5. It needs WordNet."""


MODULES: dict[str, type[TextMetric]] = {
    "bleu": Bleu,
    "sentence_bleu": SentenceBleu,
    "rouge_l": RougeL,
    "cider": Cider,
    "meteor": Meteor,
    "meteor_nltk": MeteorNltk,
}
