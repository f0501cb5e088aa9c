"""Decoders: each writes the next question for every row of a batch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from askwell.core.tokens import PAD, QUESTION_MARK, STOP
from askwell.models._kernels.fixed_shapes import shapes_are_fixed
from askwell.models._kernels.picking import draw, invert, likeliest
from askwell.models.recurrent.questioner.modeling import QuestionerModel, QuestionerState
from askwell.models.recurrent.questioner.rules import FORBIDDEN


class Decoded(NamedTuple):
    """Questions [B, L], and the state that has read each up to, but not including, its last token."""

    questions: Tensor
    state: QuestionerState


Decoder = Callable[[QuestionerModel, QuestionerState], Decoded]


def greedy(questioner: QuestionerModel, state: QuestionerState) -> Decoded:
    """Take the likeliest token at each step."""
    return _decode(questioner, state, likeliest)


def sample(questioner: QuestionerModel, state: QuestionerState, prefix: Tensor | None = None) -> Decoded:
    """Draw each token from the full distribution. Tokens of `prefix` [B, at most L] other than padding are forced."""
    return _decode(questioner, state, draw, prefix)


@torch.no_grad()
def sample_many(questioner: QuestionerModel, state: QuestionerState, count: int) -> tuple[Tensor, Tensor]:
    """`count` questions [count, L] drawn from the one row of `state`, and their log-probabilities [count].

    They are those that `sample` draws from as many copies, but questions that begin alike share that work.
    """
    rows = torch.arange(count, device=state.may_stop.device)
    questions = rows.new_full((count, questioner.config.max_question_length), PAD)
    log_probs, beginnings = torch.zeros(count, device=rows.device), torch.zeros_like(rows)
    for position in range(questions.shape[1]):  # `state` has one row for each distinct beginning
        chances = questioner.next_logits(state, position).softmax(-1)
        tokens = invert(chances.cumsum(-1).index_select(0, beginnings))
        questions[rows, position] = tokens
        log_probs[rows] += chances[beginnings, tokens].log()
        if not len(going := (~_ends(tokens)).nonzero()[:, 0]):
            break
        words = chances.shape[1]
        distinct, beginnings = (beginnings * words + tokens)[going].unique(return_inverse=True)
        rows, state = rows[going], questioner.step(state[distinct // words], distinct % words)
    return questions, log_probs


@dataclass(frozen=True)
class Beam:
    """Beam search within a question: the best of those found, by log-probability divided by length."""

    width: int = 5

    def __call__(self, questioner: QuestionerModel, state: QuestionerState) -> Decoded:
        questions, _ = beam_search(questioner, state, self.width)
        return commit(questioner, state, questions[:, 0])


DECODERS: dict[str, Decoder] = {"sampling": sample, "greedy": greedy, "beam": Beam()}


@torch.no_grad()
def commit(questioner: QuestionerModel, state: QuestionerState, questions: Tensor) -> Decoded:
    """Ask `questions` [B, L], which were chosen some other way."""
    return Decoded(questions, questioner.read(state, _unfinished(questions)))


@torch.no_grad()
def beam_search(
    questioner: QuestionerModel,
    state: QuestionerState,
    width: int,
    length_penalty: float = 1.0,
    margin: float = -FORBIDDEN / 2,
) -> tuple[Tensor, Tensor]:
    """The `width` best questions [B, width, L] found for each row, best first, and their scores [B, width].

    A score is log-probability / length ** `length_penalty`. A finished question keeps its place in the beam, and one
    that falls `margin` nats behind the likeliest is given up. Places that stay empty hold padding and score -inf.
    """
    rows, length, device = len(state.may_stop), questioner.config.max_question_length, state.may_stop.device
    questions = torch.full((rows, width, length), PAD, device=device)
    totals = torch.full((rows, width), -torch.inf, device=device)
    totals[:, 0] = 0
    active = totals == 0  # `state` has one row for each active beam, or for every beam where shapes are fixed
    if shapes_are_fixed():
        state = state[torch.arange(rows * width, device=device) // width]
    for position in range(length):
        best = questioner.next_logits(state, position).log_softmax(-1).topk(min(width, questioner.config.vocab_size))
        branches = best.values.shape[1]
        extended = totals.new_full((rows, width, branches), -torch.inf)
        extended[..., 0] = totals  # A finished question goes on with padding, at no cost.
        extended = (totals[..., None] + _by_beam(best.values, active)).where(active[..., None], extended)
        tokens = _by_beam(best.indices, active)

        totals, chosen = extended.flatten(1).topk(width)
        totals.masked_fill_(totals < totals[:, :1] - margin, -torch.inf)
        parents, tokens = chosen // branches, tokens.flatten(1).gather(1, chosen)
        questions = questions.take_along_dim(parents[..., None], dim=1)
        questions[..., position] = tokens
        sources = ((active | shapes_are_fixed()).flatten().cumsum(0) - 1).view_as(active).gather(1, parents)
        active = totals.isfinite() & (tokens != PAD) & ~_ends(tokens)
        kept = slice(None) if shapes_are_fixed() else active.flatten()
        if position == length - 1 or not len(sources := sources.flatten()[kept]):
            break
        state = questioner.step(state[sources], tokens.flatten()[kept])
    questions.masked_fill_(totals.isinf()[..., None], PAD)
    scores, order = (totals / (questions != PAD).sum(-1).clamp_min(1) ** length_penalty).sort(descending=True)
    return questions.take_along_dim(order[..., None], dim=1), scores


def _by_beam(values: Tensor, active: Tensor) -> Tensor:
    """`values` [rows of the state, K] as [B, width, K], with 0, which is padding, for beams that aren't `active`."""
    if shapes_are_fixed():
        return values.unflatten(0, active.shape).where(active[..., None], 0)
    return values.new_zeros(*active.shape, values.shape[1]).index_put_((active,), values)


@torch.no_grad()
def _decode(
    questioner: QuestionerModel,
    state: QuestionerState,
    choose: Callable[[Tensor], Tensor],
    prefix: Tensor | None = None,
) -> Decoded:
    """The token loop. A row leaves the batch when its question ends; counting those is its one copy to the host."""
    if shapes_are_fixed() and prefix is None:
        return _decode_fixed(questioner, state, choose)
    rows = torch.arange(len(state.may_stop), device=state.may_stop.device)
    questions = rows.new_full((len(rows), questioner.config.max_question_length), PAD)
    first, final = state, state.memory[rows]
    with torch.inference_mode():  # It writes into `questions` and `final`, which stay fit for autograd.
        for position in range(questions.shape[1]):
            tokens = choose(questioner.next_logits(state, position))
            if prefix is not None and position < min(prefix.shape[1], questions.shape[1] - 1):
                tokens = torch.where(prefix[rows, position] == PAD, tokens, prefix[rows, position])
            questions[rows, position] = tokens
            going = (~_ends(tokens)).nonzero()[:, 0]
            if len(going) < len(rows):
                final.hidden.index_copy_(0, rows, state.memory.hidden)
                final.cell.index_copy_(0, rows, state.memory.cell)
                rows, tokens, state = rows[going], tokens[going], state[going]
            if not len(rows):
                break
            state = questioner.step(state, tokens)
    return Decoded(questions, first.after(_unfinished(questions), final))


def _decode_fixed(questioner: QuestionerModel, state: QuestionerState, choose: Callable[[Tensor], Tensor]) -> Decoded:
    """The token loop in fixed shapes. A row whose question has ended reads and writes padding."""
    columns = [choose(questioner.next_logits(state, 0))]
    for position in range(1, questioner.config.max_question_length):
        state = questioner.step(state, read := _unfinished(columns[-1]))
        columns.append(choose(questioner.next_logits(state, position)).where(read != PAD, PAD))
    return Decoded(torch.stack(columns, dim=1), state)


def _unfinished(questions: Tensor) -> Tensor:
    return questions.masked_fill(_ends(questions), PAD)


def _ends(tokens: Tensor) -> Tensor:
    return (tokens == QUESTION_MARK) | (tokens == STOP)
