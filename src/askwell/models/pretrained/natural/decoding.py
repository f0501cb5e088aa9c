"""Writes questions: drawn at random for REINFORCE, and searched for when a user asks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.passes import Continuation
from askwell.models.pretrained.natural.prompts import Prompt


class Draft(NamedTuple):
    """A question, or its beginning."""

    tokens: tuple[int, ...] = ()
    log_prob: float = 0.0


@torch.no_grad()
def sample(base: LanguageModel, prompts: Sequence[Prompt]) -> list[Draft]:
    """One question for each prompt, from the model's own distribution. Equal prompts are read once."""
    keys = [(prompt, id(prompt.image)) for prompt in prompts]
    different = list(dict.fromkeys(keys))
    going = Continuation(base, [prompt for prompt, _ in different])
    rows = [different.index(key) for key in keys]
    return _finish(base, going, rows, [Draft()] * len(rows), _draw)


@torch.no_grad()
def search(base: LanguageModel, prompt: Prompt, width: int, depth: int) -> list[Draft]:
    """The `width` likeliest openings of `depth` tokens, each finished greedily.

    Beam search to the end would give many wordings of one question, and sampling gives nonsense now and then.
    """
    going, drafts = Continuation(base, [prompt]), [Draft()]
    for _ in range(depth):
        so_far = torch.tensor([draft.log_prob for draft in drafts], device=base.device)
        totals = so_far[:, None] + going.logits.log_softmax(-1)
        places = _best(totals, width)
        rows, tokens = places // totals.shape[1], places % totals.shape[1]
        chosen = zip(rows.tolist(), tokens.tolist(), totals[rows, tokens].tolist(), strict=True)
        drafts = [Draft((*drafts[row].tokens, token), total) for row, token, total in chosen]
        going.advance(rows, tokens[:, None])
    return _finish(base, going, list(range(len(drafts))), drafts, lambda log_probs: log_probs.argmax(-1))


def _best(totals: Tensor, count: int) -> Tensor:
    """The flat places of the `count` largest. The first row's own rule out most others, which spares sorting them."""
    floor = totals[0].topk(count).values[-1] if count <= totals.shape[1] else -torch.inf
    places = (totals.flatten() >= floor).nonzero()[:, 0]
    return places[totals.flatten()[places].topk(min(count, len(places))).indices]


def _draw(log_probs: Tensor) -> Tensor:
    """One uniform number a row. `torch.multinomial` draws one for every token of the vocabulary."""
    totals = log_probs.exp().cumsum(-1)
    drawn = torch.searchsorted(totals, torch.rand_like(totals[:, -1:]) * totals[:, -1:], right=True)
    return drawn[:, 0].clamp(max=totals.shape[1] - 1)


def _finish(
    base: LanguageModel, going: Continuation, rows: list[int], drafts: list[Draft], pick: Callable[[Tensor], Tensor]
) -> list[Draft]:
    """Write each draft, which is at its row of `going`, up to a question mark or the length limit."""

    def is_open(draft: Draft) -> bool:
        return len(draft.tokens) < base.config.max_question_length and "?" not in base.text_of(draft.tokens)

    drafts = list(drafts)
    open_rows = {place: row for place, row in enumerate(rows) if is_open(drafts[place])}
    while open_rows:
        log_probs = going.logits[list(open_rows.values())].log_softmax(-1)
        tokens = pick(log_probs)
        gains = log_probs.gather(1, tokens[:, None])[:, 0]
        for place, token, gain in zip(open_rows, tokens.tolist(), gains.tolist(), strict=True):
            drafts[place] = Draft((*drafts[place].tokens, token), drafts[place].log_prob + gain)
        if kept := {place: row for place, row in open_rows.items() if is_open(drafts[place])}:
            last = [drafts[place].tokens[-1:] for place in kept]
            going.advance(tokens.new_tensor(list(kept.values())), tokens.new_tensor(last))
        open_rows = {place: row for row, place in enumerate(kept)}
    return drafts
