"""Forward passes over given questions: the logits that training needs.

A base that `can_pack` reads each prompt once. Any other reads it again for each question, by its plain interface.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import layer_norm

from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.token_tree import TokenTree, pack

Group = Sequence[tuple[Prompt, Sequence[int]]]
"""Prompts that begin alike, such as the turns of one conversation, each with the tokens of a question."""


class Predictions(NamedTuple):
    """What the model predicted before each token of some questions, in their order."""

    logits: Tensor  # [n, vocabulary]
    hidden: Tensor  # [n, H]


def predict(base: LanguageModel, groups: Sequence[Group]) -> Predictions:
    """The adapted model's predictions for all questions of all `groups`, with gradients."""
    if not base.can_pack:
        return Predictions(*map(torch.cat, zip(*_plain_predictions(base, groups), strict=True)))
    inputs, places = _packed(base, [[(prompt, ids[:-1]) for prompt, ids in group] for group in groups])
    # The decoder's last states are taken from all rows, so the output layer is run apart, on those that are needed.
    states = base.model(**inputs, output_hidden_states=True, use_cache=False, logits_to_keep=1).hidden_states[-1]
    hidden = states.flatten(0, 1)[[place for question in places for place in question]]
    return Predictions(base.model.get_output_embeddings()(hidden).float(), hidden)


def read_states(base: LanguageModel, model: Any, group: Group, layers: Sequence[int] = (-1,)) -> list[Tensor]:
    """For each question, the normalised states [T, layers, H] of `model`, a view of the base, after each token."""

    def states(inputs: dict[str, Tensor]) -> Tensor:
        found = model(**inputs, output_hidden_states=True, use_cache=False, logits_to_keep=1).hidden_states
        stacked = torch.stack([found[layer].flatten(0, 1).float() for layer in layers], 1)
        return layer_norm(stacked, stacked.shape[-1:])

    if not base.can_pack:
        return [states(base.inputs(*each))[-len(each[1]) :] for each in group]
    inputs, places = _packed(base, [group])
    packed = states(inputs)
    return [packed[question[1:]] for question in places]


def _packed(base: LanguageModel, groups: Sequence[Group]) -> tuple[dict[str, Tensor], list[list[int]]]:
    """The inputs, and for each question the flat places of its prompt's last token and of its own tokens."""
    trees, nodes = [TokenTree(base) for _ in groups], []
    for number, (tree, group) in enumerate(zip(trees, groups, strict=True)):
        ends = {prompt: tree.add_prompt(prompt) for prompt in dict.fromkeys(prompt for prompt, _ in group)}
        nodes += [(number, [ends[prompt], *tree.add(ids, ends[prompt])]) for prompt, ids in group]
    inputs, starts = pack(trees)
    return inputs, [[starts[number] + node for node in question] for number, question in nodes]


def _plain_predictions(base: LanguageModel, groups: Sequence[Group]) -> Iterator[Predictions]:
    for prompt, ids in (pair for group in groups for pair in group):
        inputs = base.inputs(prompt, ids[:-1])
        output = base.model(**inputs, output_hidden_states=True, use_cache=False, logits_to_keep=len(ids))
        yield Predictions(output.logits[0, -len(ids) :].float(), output.hidden_states[-1][0, -len(ids) :])
