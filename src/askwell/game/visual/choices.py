"""Choice questions: yes/no questions of one group, such as the colours, offered together as phrases."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor

from askwell.game.visual.questions import Filled
from askwell.models.pretrained.game.reader import COLOURS
from askwell.writers.forms import FORMS
from askwell.writers.proposals import GameProposal

_COLOURS = "|".join(COLOURS)
_ACROSS = re.compile(r"\b(?:left|right|leftmost|rightmost|middle)\b")
_LEFT_TO_RIGHT = ("leftmost|far left|on the left", "from the left", "middle", "from the right", "right")


def group_of(question: Filled) -> tuple[str, str] | None:
    """The topic of the choices that a question can be part of, and its group. None if it can be part of none."""
    topic, text = question.form.topic, question.form.text
    if topic in ("kind", "colour"):
        return f"choice of {topic}", ""
    if question.label and topic in ("extreme", "second") and _ACROSS.search(text):
        return "choice of place", question.label
    if question.label and re.search("biggest|smallest", text):
        return "choice of size", question.label
    if question.label and re.search("highest|lowest", text):
        return "choice of place", f"{question.label}, by height"
    return ("choice of place", "") if re.search("far left|far right|middle of", text) else None


def choice_of(questions: Sequence[Filled]) -> GameProposal:
    """Such as "the red one, or the blue one?". Places go from left to right."""
    phrases = tuple(map(phrase_of, sorted(questions, key=_place)))
    opener = "" if phrases[0].startswith("the ") else "is it "
    return GameProposal(f"{opener}{', '.join(phrases[:-1])}, or {phrases[-1]}?", kind="choice", choices=phrases)


def phrase_of(question: Filled) -> str:
    """The question as a phrase that completes "is it ...?"."""
    words = question.text.removesuffix("?")
    if question.form.topic == "kind":
        return f"the {question.label}"
    if question.form.topic == "colour":
        colour = words.rpartition(" ")[2]
        return f"the person wearing {colour}" if question.form.people else f"the {colour} one"
    return words.removeprefix("is it ").removesuffix(" of the photo")


def question_of(phrase: str, labels: Sequence[str]) -> str:
    """The inverse of `phrase_of`, in a scene with these `labels`."""
    if (name := phrase.removeprefix("the ")) in labels:
        return FORMS[0].filled(name)
    if colour := re.fullmatch(f"the ({_COLOURS}) one", phrase):
        return f"is it {colour[1]}?"
    if re.fullmatch(f"the person wearing ({_COLOURS})", phrase):
        return f"is {phrase}?"
    return "is it in the middle of the photo?" if phrase == "in the middle" else f"is it {phrase}?"


def choice_likelihoods(yes: Tensor, error_rate: float) -> Tensor:
    """[C + 1, ...]: the probability of each choice and then of "neither", from each phrase's P(yes) [C, ...].

    The person names one of the phrases that are true, and errs at `error_rate`.
    """
    neither = (1 - yes).prod(0, keepdim=True)
    named = (1 - neither) * yes / yes.sum(0, keepdim=True).clamp(min=1e-9)
    errors = error_rate * (len(yes) + 1) / len(yes)
    return (1 - errors) * torch.cat([named, neither]) + errors / (len(yes) + 1)


def _place(question: Filled) -> int:
    return next((n for n, words in enumerate(_LEFT_TO_RIGHT) if re.search(words, question.form.text)), 0)
