"""Tells descriptive questions from natural ones, for measuring alone. No generator is ever trained against it.

It is a logistic regression on words and pairs of words, so it shares nothing with D2 but the idea. It learns from
VQG-COCO's validation questions, which D2 never trains on, and from as many of VQA's.
"""

import random
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from askwell.data.questions import read_questions

NATURAL, DESCRIPTIVE = "data/vqg/coco_val_all.csv", "data/vqa/questions.json.gz"
_RESTRAINT = 2e-5


class Style:
    """`accuracy` is on a fifth of each kind, held out by image."""

    def __init__(self) -> None:
        natural, descriptive = (list(read_questions(path)["questions"]) for path in (NATURAL, DESCRIPTIVE))
        random.Random(0).shuffle(descriptive)
        natural, descriptive = ([text for texts in rows for text in texts] for rows in (natural, descriptive))
        cut, count = len(natural) // 5, len(natural)
        texts, labels = natural[cut:] + descriptive[cut:count], (torch.arange(2 * (count - cut)) >= count - cut).float()
        self.columns = {name: place for place, name in enumerate(sorted({x for t in texts for x in _features(t)}))}
        self.weights, inputs = torch.zeros(len(self.columns), 1, requires_grad=True), self._inputs(texts)
        optimizer = torch.optim.LBFGS([self.weights], max_iter=100, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimizer.zero_grad()
            value = torch.nn.functional.binary_cross_entropy_with_logits(self._logits(*inputs), labels)
            (value := value + _RESTRAINT * self.weights.square().sum()).backward()
            return value

        optimizer.step(loss)
        self.accuracy = {
            "natural": 1 - self.descriptive(natural[:cut]).mean(),
            "descriptive": self.descriptive(descriptive[:cut]).mean(),
        }

    def descriptive(self, questions: Sequence[str]) -> np.ndarray:
        """Whether each question is more like VQA's."""
        return (self._logits(*self._inputs(questions)) > 0).numpy()

    def _inputs(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        rows = [[self.columns[name] for name in _features(text) if name in self.columns] for text in texts]
        return torch.tensor([x for row in rows for x in row]), torch.tensor([0, *map(len, rows[:-1])]).cumsum(0)

    def _logits(self, columns: Tensor, offsets: Tensor) -> Tensor:
        return torch.nn.functional.embedding_bag(columns, self.weights, offsets, mode="sum")[:, 0]


def _features(text: str) -> list[str]:
    words = ["^", *re.findall(r"\w+", text.lower())]
    return [*words, *map(" ".join, pairwise(words))]


style = cache(Style)
