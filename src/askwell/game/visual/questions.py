"""The yes/no questions that suit a scene."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import torch
from torch import Tensor

from askwell.game.visual.grounder import EncodedScene, TextGrounder
from askwell.models.pretrained.game.oracle import Judgement
from askwell.writers.forms import FORMS, Form

MOST_LABELS = 40
"""With more labels than this, only the likeliest are asked about."""
_MOST_LANDMARKS, _WIDEST_LANDMARK, _SMALLEST_LANDMARK = 3, 0.4, 0.004
_MOST_RANKED = 60
_SURE, _MOST_DOUBT = 0.8, 0.5


class Filled(NamedTuple):
    """A question, its form, and the label that fills it."""

    text: str
    form: Form
    label: str = ""


@dataclass(frozen=True)
class QuestionSet:
    """K questions about one scene, with the Oracle's judgement of each."""

    questions: list[Filled]
    judged: Judgement

    @classmethod
    def of(cls, view: EncodedScene, labels: Sequence[int], grounder: TextGrounder) -> Self:
        """Fill each form with each of the `labels` that it suits."""
        questions = list({each.text: each for each in reversed(list(_filled(view, labels)))}.values())[::-1]
        judged = grounder.judge([each.text for each in questions], view, describe=False)[1]
        return cls(questions, replace(judged, cues=judged.cues[..., :0].clone()))

    @cached_property
    def rows(self) -> dict[str, int]:
        """The place of each question's text."""
        return {each.text: row for row, each in enumerate(self.questions)}

    def where(self, holds: Callable[[Filled], object]) -> Tensor:
        """[K]: whether something holds of each question."""
        return torch.tensor([bool(holds(each)) for each in self.questions], device=self.judged.place.device)


def sayable_labels(view: EncodedScene, joint: Tensor) -> tuple[int, ...]:
    """The indices of the labels that questions may use. Of people's labels that is only "person".

    The belief `joint` [M, L + 1] chooses among too many.
    """
    count = len(view.objects)
    likeliest = view.as_spoken(joint[:count].sum(0)).argsort(descending=True, stable=True).tolist()
    named = (view.as_spoken(view.objects.names[:count]).amax(0) > 0.1).tolist()
    return tuple(sorted([n for n in likeliest if named[n]][:MOST_LABELS]))


def _filled(view: EncodedScene, labels: Sequence[int]) -> Iterator[Filled]:
    objects, count = view.objects, len(view.objects)
    members = (view.as_spoken(objects.names[:count]) * objects.presence[:, None]).T
    numbers, doubts = members.sum(-1).round().tolist(), (members * (1 - members)).sum(-1).tolist()
    landmarks = _landmarks(view, members, labels)
    has_pixels = bool(objects.appearance.any())
    for form in FORMS:
        if not form.points:
            yield from [Filled(form.text, form)] * (has_pixels or form.topic != "colour")
            continue
        for n in labels:
            if form.topic == "landmark":
                fits = n in landmarks and landmarks[n]["left" not in form.text and "right" not in form.text]
            else:
                fits = not form.fewest or _can_be_counted(form, numbers[n], doubts[n])
            if fits:
                yield Filled(form.filled(view.labels[n]), form, view.labels[n])


def _can_be_counted(form: Form, number: float, doubt: float) -> bool:
    """An extreme survives a doubtful rival, which the Oracle allows for. A count doesn't."""
    counts = form.topic in ("second", "third") or form.most == form.fewest
    return form.fewest <= number <= min(form.most, _MOST_RANKED) and (not counts or doubt <= _MOST_DOUBT)


def _landmarks(view: EncodedScene, members: Tensor, labels: Sequence[int]) -> dict[int, list[bool]]:
    """The labels of the largest objects that are sure and alone of their kind; whether each is narrow, and flat."""
    best, which = members.max(-1)
    sides = view.objects.boxes[which, 2:]
    areas, slim = sides.prod(-1).tolist(), (sides < _WIDEST_LANDMARK).tolist()
    is_sure = ((best >= _SURE) & (members.sum(-1) - best < 1 - _SURE)).tolist()
    found = [n for n in labels if is_sure[n] and areas[n] >= _SMALLEST_LANDMARK and any(slim[n])]
    return {n: slim[n] for n in sorted(found, key=lambda n: -areas[n])[:_MOST_LANDMARKS]}
