"""The second writer: it picks written follow-ups for the last answer, with a checkpoint's answer probe."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import torch

from askwell.core.writer import DialogueState, Exchange
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.answer_probe import WHO, AnswerProbeModel, turn_states
from askwell.models.pretrained.natural.gender import guesses_gender, of_a_woman, said_in
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.interfaces import Pick

ANSWER_PROBE = "answer_probe"
"""The role of an `AnswerProbeModel` in a checkpoint."""
SAFE_SECTIONS = ("gentle", "wistful")
"""Of the repertoire: what may be asked if the last answer hid a loss."""
_PICKS, _SURE_OF_WHO, _REMEMBERED = 4, 0.9, 1024


class _Heard(NamedTuple):
    log_probs: list[float]
    who: dict[str, float]
    sorrow: float


class Repertoire:
    """A checkpoint's answer probe, on its Questioner's base. It remembers its latest readings."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._probe = checkpoint.get(ANSWER_PROBE, AnswerProbeModel)
        self._questioner = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel)
        self._heard = lru_cache(_REMEMBERED)(self._hear)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "Repertoire | None":
        """None if the checkpoint has no probe."""
        return cls(checkpoint) if ANSWER_PROBE in checkpoint.models else None

    def sorrow(self, turn: Exchange) -> float:
        """The probability that an answer tells of a sorrow."""
        return self._heard(turn).sorrow

    def picks(self, state: DialogueState, sections: Collection[str]) -> list[Pick]:
        """The likeliest few follow-ups to the last answer, of those in the `sections` that haven't been asked."""
        heard, said = self._heard(Exchange(*state.history[-1])), said_in(state)
        is_she = heard.who["she"] > heard.who["he"]
        found = [
            Pick(of_a_woman(text) if is_she else text, log_prob)
            for (section, text), log_prob in zip(self._probe.config.entries, heard.log_probs, strict=True)
            if section in sections
        ]
        new = (x for x in found if not any(x.question in turn.question for turn in state.history))
        return sorted((x for x in new if not guesses_gender(x.question, said)), key=lambda x: -x.log_prob)[:_PICKS]

    def pronoun(self, state: DialogueState) -> str:
        """Whether the last answer is surely about a "him" or a "her", as it says in so many words; else "them"."""
        heard = self._heard(turn := Exchange(*state.history[-1]))
        sure = (word for who, word in (("he", "him"), ("she", "her")) if heard.who[who] >= _SURE_OF_WHO)
        return next((word for word in sure if not guesses_gender(word, turn.answer)), "them")

    @torch.no_grad()
    def _hear(self, turn: Exchange) -> _Heard:
        output = self._probe(turn_states(self._questioner.base, [turn], self._probe.config.layers), return_dict=True)
        who = dict(zip(WHO, output.who_logits[0].softmax(0).tolist(), strict=True))
        return _Heard(output.logits[0].log_softmax(0).tolist(), who, float(output.sorrow_logits[0].softmax(0)[1]))


def sections_for(state: DialogueState, holds_sorrow: bool = False) -> tuple[str, ...]:
    """The sections of a repertoire that may follow a plain answer."""
    if state.audience == "child":
        return ("child",)
    return ("adult", *SAFE_SECTIONS) if holds_sorrow else ("adult", "gentle")
