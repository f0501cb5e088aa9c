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
from askwell.natural.borrowing import content_words
from askwell.natural.interfaces import Pick

ANSWER_PROBE = "answer_probe"
"""The role of an `AnswerProbeModel` in a checkpoint."""
_PICKS, _LIKELY_SORROW, _REMEMBERED = 8, 0.4, 1024
_SURE_OF_WHO = 0.45
_STAND_INS = content_words("he him his she her they them most best else")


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
        new = (x for x in found if not _was_asked(x.question, state))
        return sorted((x for x in new if not guesses_gender(x.question, said)), key=lambda x: -x.log_prob)[:_PICKS]

    def safe_picks(self, state: DialogueState, holds_death: bool, may_be_loss: bool) -> list[Pick]:
        """Those that may be asked if the last answer hid a loss. Of the living, a wistful one would be a shock."""
        if self.sorrow(Exchange(*state.history[-1])) >= _LIKELY_SORROW:
            return self.picks(state, ("gentle", "wistful"))
        return self.picks(state, ("gentle", *["fond"] * (not may_be_loss), *["wistful"] * holds_death))

    def pronoun(self, state: DialogueState) -> str:
        """Whether the last answer is surely about a "him" or a "her"; else "them".

        It must speak of that gender alone: the probe knows whom an answer is about, and not who has died.
        """
        heard = self._heard(turn := Exchange(*state.history[-1]))
        said = [(who, word) for who, word in (("he", "him"), ("she", "her")) if not guesses_gender(word, turn.answer)]
        return said[0][1] if len(said) == 1 and heard.who[said[0][0]] >= _SURE_OF_WHO else "them"

    @torch.no_grad()
    def _hear(self, turn: Exchange) -> _Heard:
        output = self._probe(turn_states(self._questioner.base, [turn], self._probe.config.layers), return_dict=True)
        who = dict(zip(WHO, output.who_logits[0].softmax(0).tolist(), strict=True))
        by_audience = output.logits[0].tensor_split([self._probe.config.adult_count])
        log_probs = torch.cat([logits.log_softmax(0) for logits in by_audience])
        return _Heard(log_probs.tolist(), who, float(output.sorrow_logits[0].softmax(0)[1]))


def sections_for(state: DialogueState, holds_death: bool = False) -> tuple[str, ...]:
    """The sections of a repertoire that may follow a plain answer."""
    if state.audience == "child":
        return ("child",)
    return ("adult", "gentle", "fond", *["wistful"] * holds_death)


def _was_asked(question: str, state: DialogueState) -> bool:
    """Whether an earlier question had all of its words, pronouns aside.

    To a sentence encoder, "What do you love about Pepper?" and "... most about her?" have a cosine of only 0.35.
    """
    words = content_words(question) - _STAND_INS
    return any(words <= content_words(turn.question) for turn in state.history)
