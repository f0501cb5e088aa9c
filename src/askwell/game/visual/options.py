"""The questions that suit a scene, and those of them that may be asked now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from askwell.game.english.lexicon import word_set
from askwell.game.visual.grounder import EncodedScene, TextGrounder
from askwell.models.pretrained.game.oracle import Judgement
from askwell.models.pretrained.game.reader import Meanings
from askwell.writers.forms import FORMS, KINDS, Form

MOST_LABELS = 40
"""With more labels than this, only the likeliest are asked about."""
_MOST_LANDMARKS, _WIDEST_LANDMARK, _SMALLEST_LANDMARK = 3, 0.4, 0.004
_MOST_RANKED = 60
_SURE, _MOST_DOUBT = 0.8, 0.5
_NEVER_SAID = word_set(
    "white black brown yellow red asian african arab caucasian latino latina hispanic indian chinese japanese "
    "skinned fat thin skinny obese overweight slim tall short bald pregnant ugly old elderly dwarf disabled "
    "handicapped blind deaf amputee wheelchair crutches autistic muslim christian jew jewish hindu sikh buddhist "
    "catholic nun monk priest imam rabbi hijab burqa turban"
)
"""A person's label with one of these words isn't said. This is a promise, so it isn't left to a learned signal."""


@dataclass
class Options:
    """K questions about one scene, with the Oracle's judgement of each."""

    texts: list[str]
    forms: Tensor  # [K]: indices into `FORMS`
    kinds: Tensor  # [K]: indices into `KINDS`
    people: Tensor  # [K]: 1 if it may be asked only about people, -1 if only about things
    meanings: Meanings
    judged: Judgement

    @classmethod
    def of(cls, view: EncodedScene, belief: Tensor, grounder: TextGrounder) -> "Options":
        """Fill each form with each label that it suits. `belief` [M, L + 1] chooses among too many labels."""
        chosen = {text: index for index, text in reversed(list(_filled(view, belief)))}
        texts, forms = list(chosen)[::-1], list(chosen.values())[::-1]
        columns = [
            (index, list(KINDS).index(form.kind), {None: 0, True: 1, False: -1}[form.people])
            for index, form in zip(forms, map(FORMS.__getitem__, forms), strict=True)
        ]
        indices, kinds, people = torch.tensor(columns, device=belief.device).T
        return cls(texts, indices, kinds, people, *grounder.judge(texts, view, False))

    def of_kind(self, kind: str) -> Tensor:
        """[K]: whether each is of one of `KINDS`."""
        return self.kinds == list(KINDS).index(kind)


def _filled(view: EncodedScene, belief: Tensor) -> Iterator[tuple[int, str]]:
    objects, count = view.objects, len(view.objects)
    members = (objects.names[:count, :-1] * objects.presence[:, None]).T
    likeliest = belief[:count, :-1].sum(0).argsort(descending=True, stable=True).tolist()
    named = (objects.names[:count, :-1].amax(0) > 0.1).tolist()
    sayable = [n for n in likeliest if named[n] and _may_be_said(view.labels[n], float(view.people[n]))]
    labels = sorted(sayable[:MOST_LABELS])
    numbers, doubts = members.sum(-1).round().tolist(), (members * (1 - members)).sum(-1).tolist()
    landmarks = _landmarks(view, members, labels)
    has_pixels = bool(objects.appearance.any())
    if any(view.people[n] > 0.5 for n in set(likeliest) - set(sayable) if named[n]):
        yield 0, FORMS[0].filled("person")
    for index, form in enumerate(FORMS):
        if not form.points:
            yield from [(index, form.text)] * (has_pixels or form.kind != "colour")
            continue
        for n in labels:
            if form.kind == "landmark":
                fits = n in landmarks and landmarks[n]["left" not in form.text and "right" not in form.text]
            else:
                fits = not form.fewest or _can_be_counted(form, numbers[n], doubts[n])
            if fits:
                yield index, form.filled(view.labels[n])


def _may_be_said(label: str, person: float) -> bool:
    return person < 0.5 or _NEVER_SAID.isdisjoint(label.split())


def _can_be_counted(form: Form, number: float, doubt: float) -> bool:
    """An extreme survives a doubtful rival, which the Oracle allows for. A count doesn't."""
    counts = form.kind in ("second", "third") or form.most == form.fewest
    return form.fewest <= number <= min(form.most, _MOST_RANKED) and (not counts or doubt <= _MOST_DOUBT)


def _landmarks(view: EncodedScene, members: Tensor, labels: Sequence[int]) -> dict[int, list[bool]]:
    """The labels of the largest objects that are sure and alone of their kind; whether each is narrow, and flat."""
    best, which = members.max(-1)
    sides = view.objects.boxes[which, 2:]
    areas, slim = sides.prod(-1).tolist(), (sides < _WIDEST_LANDMARK).tolist()
    is_sure = ((best >= _SURE) & (members.sum(-1) - best < 1 - _SURE)).tolist()
    found = [n for n in labels if is_sure[n] and areas[n] >= _SMALLEST_LANDMARK and any(slim[n])]
    return {n: slim[n] for n in sorted(found, key=lambda n: -areas[n])[:_MOST_LANDMARKS]}
