"""The questions of every kind that may be asked now, and what each is worth."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from askwell.game.english.nouns import words_of
from askwell.game.planning import information_gain, outcome_information
from askwell.game.state import AnsweredQuestion
from askwell.game.visual.belief import POINTING_ERROR_RATE, SceneBelief, normalised
from askwell.game.visual.choices import choice_likelihoods, choice_of, group_of
from askwell.game.visual.questions import sayable_labels
from askwell.writers.forms import TOPICS, Form
from askwell.writers.proposals import GameProposal

AFTER_REFUSAL = 0.35
"""What is left of a topic's ease after each unsure reply."""
CHOICE_EASE = {"choice of kind": 0.9, "choice of colour": 0.85, "choice of place": 0.8, "choice of size": 0.75}
_OPEN_SUCCESS = 0.75
"""The chance that the reply to an open question singles out the object."""
_LEAST_CHOICE, _MOST_CHOICES = 0.06, 4
_SETTLED = 0.015
"""A question is settled if one answer is this unlikely, were the earlier answers right."""
_SAME_QUESTION = 0.97
_COULD_HOLD = 0.15
"""A question goes against the answers so far if no label, or no place, fits both it and them this well."""
_SKIN_COLOUR = re.compile("black|white|brown|yellow")
_OPENER = re.compile(r"^is (it|the person wearing) ((an?|the) )?")


class Candidate(NamedTuple):
    """A question and its worth.

    Attributes:
        form: The text of a yes/no question's form. For another kind, its topic.
        gain: Its information in nats, were it answered without fail.
        value: The same, allowing for slips and for no answer.
        yes: [N + 1], the probability of a yes, or of the likeliest reply, about each object and a missing one.
    """

    proposal: GameProposal
    topic: str
    form: str
    gain: float
    value: float
    yes: Tensor


@dataclass(frozen=True)
class Candidates:
    """The candidates under one belief. Each kind is worked out when it is first needed.

    `VisionQuestionerConfig` describes `ending_worth` and `pointing_patience`.
    """

    belief: SceneBelief
    ending_worth: float = 0
    pointing_patience: float = 1

    def of_kind(self, kind: str) -> list[Candidate]:
        """Those of one of `KINDS`."""
        return list(getattr(self, f"_{kind}"))

    def value_of(self, proposal: GameProposal) -> float:
        """The value of any writer's question; -inf if it has been asked."""
        belief = self.belief
        if any(_identity(turn.asked) == _identity(proposal) for turn in belief.turns):
            return -torch.inf
        if proposal.kind != "yes_no":
            known = self.of_kind(proposal.kind)
            return next((each.value for each in known if _identity(each.proposal) == _identity(proposal)), 0.0)
        if proposal.yes is None and (row := belief.questions.rows.get(proposal.question)) is not None:
            return float(self._values[row])
        yes, topic, is_answerable = belief.yes_by_label(proposal)
        return is_answerable * float(self._worth(belief.per_object((yes * belief.labels).sum(-1)[None]), [topic]))

    def patience(self, topic: str) -> float:
        """The share of a topic's ease that the unsure replies so far have left."""
        topic, pairs = topic.partition(" of ")[0], zip(self.belief.topics, self.belief.turns, strict=True)
        return AFTER_REFUSAL ** sum(asked == topic and _is_unanswered(turn) for asked, turn in pairs)

    @cached_property
    def _yes(self) -> Tensor:
        """[K, N + 1], for the scene's yes/no questions."""
        return self.belief.per_object(self.belief.questions.judged.yes(self.belief.labels))

    @cached_property
    def _values(self) -> Tensor:
        return self._worth(self._yes, [each.form.topic for each in self.belief.questions.questions])

    def _worth(self, yes: Tensor, topics: list[str]) -> Tensor:
        """[K]: the information gain, allowing for slips, times the chance that a person answers."""
        rates = {topic: (TOPICS[topic].ease * self.patience(topic), TOPICS[topic].slips) for topic in set(topics)}
        ease, slips = yes.new_tensor([rates[topic] for topic in topics]).T
        slips = (slips + self.belief.guesser.config.error_rate / 2)[:, None]
        return ease * information_gain(self.belief.objects[None], (slips + (1 - 2 * slips) * yes)[None])[0]

    @cached_property
    def _yes_no(self) -> list[Candidate]:
        gains = information_gain(self.belief.objects[None], self._yes[None])[0].tolist()
        rows = zip(self.belief.questions.questions, gains, self._values.tolist(), self._yes, strict=True)
        return [
            Candidate(GameProposal(each.text), each.form.topic, each.form.text, gain, value, yes)
            for (each, gain, value, yes), is_allowed in zip(rows, self._allowed.tolist(), strict=True)
            if is_allowed
        ]

    @cached_property
    def _choice(self) -> list[Candidate]:
        """From each group of questions, its likeliest two, three and four."""
        belief, questions = self.belief, self.belief.questions.questions
        shares, groups = self._yes[:, :-1] @ belief.objects[:-1], defaultdict(list)
        for row in shares.argsort(descending=True, stable=True).tolist():
            if shares[row] >= _LEAST_CHOICE and self._allowed[row] and (group := group_of(questions[row])):
                groups[group].append(row)
        offered = {turn.asked.choices for turn in belief.turns}
        found = (each for (topic, _), rows in groups.items() for each in self._choices_among(rows, topic))
        return [each for each in found if each.proposal.choices not in offered]

    def _choices_among(self, rows: list[int], topic: str) -> Iterator[Candidate]:
        """A phrase is added only if it is mostly true of other objects than those before it."""
        belief, chosen = self.belief, rows[:1]
        for row in rows[1:]:
            mass = self._yes[row, :-1] * belief.objects[:-1]
            if len(chosen) == _MOST_CHOICES or mass @ self._yes[chosen, :-1].amax(0) > 0.4 * mass.sum():
                continue
            chosen.append(row)
            gain, value = (
                float(outcome_information(belief.objects, choice_likelihoods(self._yes[chosen], rate)))
                for rate in (0, 2 * belief.guesser.config.error_rate)
            )
            value *= CHOICE_EASE[topic] * self.patience(topic) * 0.93 ** (len(chosen) - 2)
            proposal = choice_of([belief.questions.questions[each] for each in chosen])
            yield Candidate(proposal, topic, topic, gain, value, self._yes[chosen[0]])

    @cached_property
    def _open(self) -> list[Candidate]:
        """Its reply names the object, or else misleads as a draw from the belief would."""
        belief = self.belief
        earlier = [turn for turn in belief.turns if turn.asked.kind == "open"]
        if len(earlier) > 1 or any(turn.description for turn in earlier):
            return []
        objects = belief.objects
        replies = torch.eye(len(objects), device=objects.device).lerp(objects[:, None], 1 - _OPEN_SUCCESS)
        gain, name = float(outcome_information(objects, replies)), self._shared_label() or "one"
        text = "can you describe it, or say where it is?" if earlier else f"which {name} do you mean?"
        proposal = GameProposal(text, kind="open")
        return [Candidate(proposal, "open", "open", gain, gain * self.patience("open"), torch.ones_like(objects) / 2)]

    @cached_property
    def _point(self) -> list[Candidate]:
        """At the likeliest object that hasn't been shown."""
        belief = self.belief
        shown = {turn.asked.points_at for turn in belief.turns}
        order = belief.objects[:-1].argsort(descending=True, stable=True).tolist()
        if (index := next((index for index in order if index not in shown), None)) is None:
            return []
        yes = belief.per_object(belief.yes_to_pointing(index)[None])
        gain, value = (
            float(information_gain(belief.right_boxes[None], (rate + (1 - 2 * rate) * yes)[None]))
            for rate in (0, POINTING_ERROR_RATE)
        )
        refusals = sum(turn.asked.kind == "point" and turn.answer == "no" for turn in belief.turns)
        value = (value + self.ending_worth * float(belief.right_boxes[index])) * self.pointing_patience**refusals
        return [
            Candidate(GameProposal("this one?", kind="point", points_at=index), "point", "point", gain, value, yes[0])
        ]

    def _shared_label(self) -> str | None:
        """The label that nearly all of the belief has, if several objects have it."""
        belief, view = self.belief, self.belief.view
        real = view.as_spoken(normalised(belief.joint[: len(view.objects)].clamp(min=1e-30)))
        shares = {view.labels[n]: real[:, n] for n in sayable_labels(view, belief.joint)}
        return next((name for name, x in shares.items() if x.sum() > 0.75 and (x > 0.02).sum() > 1), None)

    @cached_property
    def _allowed(self) -> Tensor:
        """[K]: the questions that are open, that presume nothing false, and that are fit to ask about a person."""
        belief = self.belief
        questions, judged, objects = belief.questions, belief.questions.judged, belief.view.objects
        weights = belief.noise_free.sum(-1).clamp(min=1e-30)
        expected = judged.yes(belief.noise_free / weights[:, None]) @ weights
        allowed = (expected > _SETTLED) & (expected < 1 - _SETTLED)
        is_colour = questions.where(lambda each: each.form.topic == "colour")
        if belief.predicted:
            new, old = judged.yes(objects.names), torch.stack(belief.predicted)
            new, old = (normalize(yes - yes.mean(-1, keepdim=True), dim=-1) for yes in (new, old))
            asked = {turn.asked.question for turn in belief.turns}
            allowed &= ((new @ old.T).abs().amax(-1) < _SAME_QUESTION) | is_colour
            allowed &= questions.where(lambda each: each.text not in asked)
        if belief.described:  # Whoever has said "the purple bag" isn't asked whether it is purple, or a bag.
            said = f" {' '.join(belief.described)} "
            allowed &= ~questions.where(lambda x: x.form.topic in ("kind", "colour") and _asked_for(x.text) in said)
        person = float(belief.noise_free.sum(0) @ belief.view.people)
        allowed &= questions.where(lambda each: _suits(each.form, person))
        allowed &= ((judged.settled + judged.open) * belief.fitting.amax(0)).amax(-1) > _COULD_HOLD
        allowed &= (judged.place * belief.fitting.amax(1)).amax(-1) > _COULD_HOLD
        if any(
            topic == "colour" and turn.answer == "yes" for topic, turn in zip(belief.topics, belief.turns, strict=True)
        ):
            allowed &= ~is_colour
        allowed &= judged.landmarks @ weights[: len(objects)] < 0.03
        among = self._yes[:, :-1] @ normalised(belief.objects[:-1].clamp(min=1e-30))
        return allowed & ~(questions.where(lambda each: each.form.topic == "group") & ((among - 0.5).abs() > 0.35))


def _suits(form: Form, person: float) -> bool:
    """Whether a form may be asked where `person` is the chance that a person is meant. Skin is never asked about."""
    if form.people is None:
        return True
    return person >= 0.7 if form.people else person <= (0.02 if _SKIN_COLOUR.search(form.text) else 0.15)


def _identity(proposal: GameProposal) -> tuple[object, ...]:
    return words_of(proposal.question), proposal.points_at


def _is_unanswered(turn: AnsweredQuestion) -> bool:
    """A description in place of a yes or a no is no answer either, though it is one to a choice or an open question."""
    is_described = turn.asked.kind in ("choice", "open") and (turn.description or turn.choice is not None)
    return turn.answer == "n/a" and not is_described


def _asked_for(question: str) -> str:
    """The name or the colour in a question that has nothing else, between spaces."""
    return f" {' '.join(words_of(_OPENER.sub('', question)))} "
