"""Writes text: greedily for a description, at random for REINFORCE, and by search for a user's questions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from askwell.models.frozen.in_step import in_step
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.token_tree import TokenTree, masked_inputs

_PROMPTS_AT_ONCE, _DRAFTS_AT_ONCE = 12, 96


class Draft(NamedTuple):
    """A text, or its beginning, with each token's log-probability."""

    tokens: tuple[int, ...] = ()
    log_probs: tuple[float, ...] = ()

    @property
    def log_prob(self) -> float:
        """Of the whole text."""
        return sum(self.log_probs)

    def then(self, token: int, log_prob: float) -> "Draft":
        """One token longer."""
        return Draft((*self.tokens, token), (*self.log_probs, log_prob))


class _Continuation:
    """Texts that go on from one prompt, as a batch. `logits` [texts, vocabulary] are for the next token of each."""

    def __init__(self, base: LanguageModel, model: Any, prompts: Sequence[Prompt]) -> None:
        [prompt] = prompts
        self.base, self._model = base, model
        output = model(**base.inputs(prompt), use_cache=True, logits_to_keep=1)
        self._cache, self.logits = output.cache, output.logits[:, -1].float()

    def advance(self, rows: Tensor, tokens: Tensor) -> None:
        """Keep the texts at `rows` [n], which may repeat, and append `tokens` [n]."""
        self._cache.reorder_cache(rows)
        self.logits = self._model(input_ids=tokens[:, None], cache=self._cache, use_cache=True).logits[:, -1].float()

    def log_probs(self) -> Tensor:
        """Of each text's next token. The image's placeholder is never written, since a later pass would refuse it."""
        log_probs = self.logits.log_softmax(-1)
        if (placeholder := getattr(self.base.model.config, "image_token_id", None)) is not None:
            log_probs[:, placeholder] = -torch.inf
        return log_probs


class _TreeContinuation(_Continuation):
    """The same for any number of prompts, as branches of one sequence, so that no cache is copied."""

    def __init__(self, base: LanguageModel, model: Any, prompts: Sequence[Prompt]) -> None:
        self.base, self._model, tree = base, model, TokenTree(base)
        ends, sees = torch.tensor([tree.add_prompt(x) for x in prompts], device=base.device), tree.visibility()
        output = model(**masked_inputs(tree.embeddings()[None], sees[None]), use_cache=True, logits_to_keep=ends)
        self._sees, self._cache, self.logits = sees[ends], output.cache, output.logits[0].float()

    def advance(self, rows: Tensor, tokens: Tensor) -> None:
        self._sees = torch.cat([self._sees[rows], torch.eye(len(rows), dtype=torch.bool, device=rows.device)], 1)
        inputs = masked_inputs(self._model.get_input_embeddings()(tokens[None]), self._sees[None])
        self.logits = self._model(**inputs, cache=self._cache, use_cache=True).logits[0].float()


@torch.no_grad()
def reply(base: LanguageModel, prompts: Sequence[Prompt], length: int) -> list[Draft]:
    """The frozen base's likeliest sentence after each prompt, of at most `length` tokens."""
    ends = (".", "\n", *base.tokenizer.all_special_tokens)
    drafts = []
    for going in _continuations(base, base.frozen, prompts, 1):
        rows = list(range(len(going.logits)))
        drafts += _finish(going, rows, [Draft()] * len(rows), _likeliest, length, ends)
    return drafts


@torch.no_grad()
def sample(
    base: LanguageModel, prompts: Sequence[Prompt], count: int = 1, greedy: bool = False, ends: Sequence[str] = ("?",)
) -> list[Draft]:
    """`count` questions for each prompt in turn, from the model's own distribution, or else its `greedy` one."""
    drafts = []
    for going in _continuations(base, base.model, prompts, count):
        rows = [row for row in range(len(going.logits)) for _ in range(count)]
        pick = _likeliest if greedy else _draw
        drafts += _finish(going, rows, [Draft()] * len(rows), pick, base.config.max_question_length, ends)
    return drafts


@torch.no_grad()
def search(base: LanguageModel, prompts: Sequence[Prompt], width: int, depth: int) -> list[list[Draft]]:
    """For each prompt, the `width` likeliest openings of `depth` tokens, each finished greedily.

    Beam search to the end would give many wordings of one question, and sampling gives nonsense now and then.
    """
    found = []
    for going in _continuations(base, base.model, prompts, width):
        count = len(going.logits)
        drafts = [Draft()] * count
        for _ in range(depth):
            drafts = _widen(going, drafts, count, width)
        rows, each = list(range(len(drafts))), len(drafts) // count
        drafts = _finish(going, rows, drafts, _likeliest, base.config.max_question_length, ("?",))
        found += [drafts[start : start + each] for start in rows[::each]]
    return found


def _continuations(base: LanguageModel, model: Any, prompts: Sequence[Prompt], drafts: int) -> Iterator[_Continuation]:
    size = max(1, min(_PROMPTS_AT_ONCE, _DRAFTS_AT_ONCE // drafts)) if base.can_pack and not base.is_rounded else 1
    if base.can_pack:
        in_step([partial(base.encode, x) for x in dict.fromkeys(each.message for each in prompts) if x], base.device)
    for start in range(0, len(prompts), size):
        yield (_TreeContinuation if base.can_pack else _Continuation)(base, model, prompts[start : start + size])


def _widen(going: _Continuation, drafts: list[Draft], prompts: int, width: int) -> list[Draft]:
    """One step of beam search. Each of the `prompts` has equally many drafts."""
    so_far = going.logits.new_tensor([draft.log_prob for draft in drafts])
    log_probs, tokens = going.log_probs().topk(min(width, going.logits.shape[1] - 1))
    totals = (so_far[:, None] + log_probs).view(prompts, -1)
    places = totals.topk(min(width, totals.shape[1])).indices
    places = (places + totals.shape[1] * torch.arange(prompts, device=places.device)[:, None]).flatten()
    rows, tokens = places // tokens.shape[1], tokens.flatten()[places]
    going.advance(rows, tokens)
    chosen = zip(rows.tolist(), tokens.tolist(), log_probs.flatten()[places].tolist(), strict=True)
    return [drafts[row].then(token, gain) for row, token, gain in chosen]


def _likeliest(log_probs: Tensor) -> Tensor:
    return log_probs.argmax(-1)


def _draw(log_probs: Tensor) -> Tensor:
    """One uniform number a row. `torch.multinomial` draws one for every token of the vocabulary."""
    totals = log_probs.exp().cumsum(-1)
    drawn = torch.searchsorted(totals, torch.rand_like(totals[:, -1:]) * totals[:, -1:], right=True)
    return drawn[:, 0].clamp(max=totals.shape[1] - 1)


def _finish(
    going: _Continuation,
    rows: list[int],
    drafts: list[Draft],
    pick: Callable[[Tensor], Tensor],
    length: int,
    ends: Sequence[str],
) -> list[Draft]:
    """Write each draft, which is at its row of `going`, until it holds one of `ends` or has `length` tokens."""

    def is_open(draft: Draft) -> bool:
        text = going.base.tokenizer.decode(draft.tokens)
        return len(draft.tokens) < length and not any(end in text for end in ends)

    drafts = list(drafts)
    open_rows = {place: row for place, row in enumerate(rows) if is_open(drafts[place])}
    while open_rows:
        log_probs = going.log_probs()[list(open_rows.values())]
        tokens = pick(log_probs)
        gains = log_probs.gather(1, tokens[:, None])[:, 0]
        for place, token, gain in zip(open_rows, tokens.tolist(), gains.tolist(), strict=True):
            drafts[place] = drafts[place].then(token, gain)
        if kept := {place: row for place, row in open_rows.items() if is_open(drafts[place])}:
            last = [drafts[place].tokens[-1] for place in kept]
            going.advance(tokens.new_tensor(list(kept.values())), tokens.new_tensor(last))
        open_rows = {place: row for row, place in enumerate(kept)}
    return drafts
