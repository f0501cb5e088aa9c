"""Score natural questions, whichever system wrote them, against those that people asked about the same images."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.data.image_index import ImageIndex
from askwell.data.predictions import read_predictions
from askwell.data.questions import read_questions
from askwell.metrics.scoring import DEFAULT_METRICS, check_metric
from askwell.metrics.text_evaluation import TextEvaluation

logger = logging.getLogger(__name__)


class NaturalEvaluation:
    """The questions in `data` as references. `train` are the files whose questions don't count as novel.

    Each predictions file in `compare` is scored on the same images, and compared by paired bootstrap.
    """

    def __init__(
        self,
        data: AnyPath,
        train: Sequence[AnyPath] = (),
        compare: Sequence[AnyPath] = (),
        metrics: Sequence[str] = DEFAULT_METRICS,
        keep_question_mark: bool = False,
    ) -> None:
        self._rows = read_questions(data).to_list()
        self._index = ImageIndex((row["image_id"], row["image_id"]) for row in self._rows)
        self._data, self._train = str(data), [str(path) for path in train]
        self._training = [text for path in train for texts in read_questions(path)["questions"] for text in texts]
        self._others = {str(path): self._by_row(read_predictions(path), path) for path in compare}
        self._metrics, self._keep_question_mark = [check_metric(name) for name in metrics], keep_question_mark

    def score(self, predictions: Mapping[str, str], source: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """The protocol and the metrics of a result, for a question by image id. Messages name `source`."""
        questions = self._by_row(predictions, source)
        rows = sorted(questions)
        if len(rows) < len(self._rows):
            logger.warning(f"Scoring the {len(rows):,} of {len(self._rows):,} images that {source} has a question for.")
        references = [self._rows[row]["questions"] for row in rows]
        evaluation = TextEvaluation(references, self._metrics, self._keep_question_mark, self._training or None)
        ours = [questions[row] for row in rows]
        others = {path: self._select(other, rows, path) for path, other in self._others.items()}
        metrics = evaluation.figures(ours)
        if others:
            metrics["compared_with"] = {
                path: evaluation.figures(theirs) | {"lead": evaluation.compare(ours, theirs)}
                for path, theirs in others.items()
            }
        protocol = {"data": self._data, "images_in_data": len(self._rows), "train": self._train}
        return protocol | evaluation.protocol, metrics

    def _by_row(self, predictions: Mapping[str, str], source: object) -> dict[int, str]:
        questions: dict[int, str] = {}
        for image_id, question in predictions.items():
            row = self._index.find(image_id)
            if row is None:
                raise InputError(f"{source}: image {image_id} is not in {self._data}; is that the right split?")
            if row in questions:
                raise InputError(f"{source}: two questions for image {self._rows[row]['image_id']}; give one")
            questions[row] = question
        return questions

    def _select(self, questions: Mapping[int, str], rows: Sequence[int], source: str) -> list[str]:
        if missing := [self._rows[row]["image_id"] for row in rows if row not in questions]:
            raise InputError(
                f"{source}: lacks {len(missing):,} of the {len(rows):,} images, such as {missing[0]}. "
                "A comparison needs them all: score the system with fewer images, and compare it with the other"
            )
        return [questions[row] for row in rows]
