"""Runs the language model so that a prompt is read once, however many questions follow it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.prompts import Prompt

Group = tuple[Prompt, Sequence[Sequence[int]]]
"""A prompt, and the tokens of some questions that each follow it."""
_ROW_LENGTH = 448
_ROUND_TO = 32
"""A CPU compiles a kernel for each new shape."""


class Predictions(NamedTuple):
    """What the model predicted before each token of some questions, in their order."""

    logits: Tensor  # [n, vocabulary]
    hidden: Tensor  # [n, H]


class Continuation:
    """Texts that go on from some prompts. `logits` [texts, vocabulary] are for the next token of each."""

    def __init__(self, base: LanguageModel, prompts: Sequence[Prompt]) -> None:
        inputs = base.inputs(prompts)
        self._model, self._mask, self._numbers = base.model, inputs["attention_mask"], "position_ids" in inputs
        self._take(self._model(**inputs, use_cache=True, output_hidden_states=True, logits_to_keep=1))

    def advance(self, rows: Tensor, tokens: Tensor) -> Any:
        """Keep the texts at `rows` [n], which may repeat, and append `tokens` [n, L]. Returns the model's output."""
        if not torch.equal(rows, torch.arange(len(self._mask), device=rows.device)):
            self._cache.reorder_cache(rows)
        self._mask = torch.cat([self._mask[rows], torch.ones_like(tokens)], dim=1)
        inputs = {"input_ids": tokens, "attention_mask": self._mask, "cache": self._cache}
        if self._numbers:  # A model of images numbers the positions in its own way.
            inputs["position_ids"] = self._mask.cumsum(1)[:, -tokens.shape[1] :] - 1
        return self._take(self._model(**inputs, use_cache=True, output_hidden_states=True))

    def _take(self, output: Any) -> Any:
        self._cache, self.logits = output.cache, output.logits[:, -1].float()
        self.hidden = output.hidden_states[-1][:, -1]
        return output


def predict(base: LanguageModel, groups: Sequence[Group]) -> Predictions:
    """The predictions for all questions of all `groups`, with gradients."""
    parts = [_packed(base, row) for row in _rows(base, groups)] if base.can_pack else [cached(base, x) for x in groups]
    return Predictions(*(torch.cat(each) for each in zip(*parts, strict=True)))


def cached(base: LanguageModel, group: Group) -> Predictions:
    """The way that suits any model: the questions are a batch that goes on from the prompt's cache."""
    prompt, questions = group
    going = Continuation(base, [prompt])
    first = [state.expand(len(questions), 1, -1) for state in (going.logits, going.hidden)]
    tokens = torch.nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in questions], True, -1).to(base.device)
    output = going.advance(tokens.new_zeros(len(tokens)), tokens.clamp(min=0))
    later = output.logits.float(), output.hidden_states[-1]
    return Predictions(*(torch.cat([a, b[:, :-1]], 1)[tokens >= 0] for a, b in zip(first, later, strict=True)))


_Tokenized = tuple[list[int], Sequence[Sequence[int]]]


def _rows(base: LanguageModel, groups: Sequence[Group]) -> Iterator[list[_Tokenized]]:
    row: list[_Tokenized] = []
    used = 0
    for prompt, questions in groups:
        ids = base.prompt_ids(prompt)
        size = len(ids) + sum(len(question) - 1 for question in questions)
        if row and used + size > _ROW_LENGTH:
            yield row
            row, used = [], 0
        row.append((ids, questions))
        used += size
    yield row


def _packed(base: LanguageModel, row: Sequence[_Tokenized]) -> Predictions:
    """All in one sequence without padding. A token sees its own question and its prompt, and has its place in those."""
    cells: list[tuple[int, int, int, int]] = []  # token, position, group, question; a prompt is question 0
    wanted: list[int] = []
    for group, (prompt, questions) in enumerate(row):
        cells += [(token, place, group, 0) for place, token in enumerate(prompt)]
        end = len(cells) - 1
        for number, question in enumerate(questions, 1):
            wanted += [end, *range(len(cells), len(cells) + len(question) - 1)]
            cells += [(token, place, group, number) for place, token in enumerate(question[:-1], len(prompt))]
    cells += [(0, 0, -1, 0)] * (-len(cells) % _ROUND_TO)
    tokens, positions, groups, numbers = torch.tensor(cells, device=base.device).T
    sees = ((groups[:, None] == groups) & ((numbers[:, None] == numbers) | (numbers == 0))).tril()
    mask = torch.zeros_like(sees, dtype=base.dtype).masked_fill(~sees, torch.finfo(base.dtype).min)
    output = base.model(
        input_ids=tokens[None],
        position_ids=positions[None],
        attention_mask=mask[None, None],
        logits_to_keep=torch.tensor(wanted + [0] * (-len(wanted) % _ROUND_TO), device=base.device),
        output_hidden_states=True,
        use_cache=False,
    )
    return Predictions(output.logits[0, : len(wanted)].float(), output.hidden_states[-1][0, wanted])
