"""One game in progress: the belief, what may still be asked, and what each question is worth."""

import copy
import re
from dataclasses import dataclass
from itertools import compress
from math import log
from typing import Any, Self

import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch.special import entr

from askwell.core.records import ANSWERS, Answer, Scene
from askwell.core.regions import REGIONS
from askwell.game.english.nouns import words_of
from askwell.game.planning import information_gain
from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.options import MOST_LABELS, Options
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.reader import Meanings
from askwell.writers.forms import KINDS

_EASE, _SLIPS = torch.tensor(list(KINDS.values())).T
_AFTER_REFUSAL = 0.35
"""What is left of a kind's ease after each n/a."""
_SETTLED = 0.015
"""A question is settled if one answer is this unlikely, were the earlier answers right."""
_SAME_QUESTION = 0.97
_OPENER = re.compile(r"^is (it|the person wearing) ((an?|the) )?")


@dataclass
class Outlook:
    """What the Questioner and the planner see of K questions at one turn."""

    allowed: Tensor  # [K]
    options: Tensor  # [K, 6]
    game: Tensor  # [6]
    belief: Tensor  # [N + 1]: the last is the chance that no object is meant
    yes: Tensor  # [K, N + 1]


class Search:
    """The belief about one scene, as hints and answers come in."""

    def __init__(self, grounder: TextGrounder, guesser: VisionGuesserModel, scene: Scene) -> None:
        self.grounder, self.guesser, self.view = grounder, guesser, grounder.encode(scene)
        self.joint = self._trusting = guesser.prior(self.view.objects, self.view.detected)
        self.asked: list[str] = []
        self._said = " "
        self._heard: list[Tensor] = []
        self._refusals, self._knows_colour = self.joint.new_zeros(len(KINDS)), False
        self._options: Options | None = None

    @property
    def belief(self) -> Tensor:
        """[N + 1]: the probability of each object, then that none of them is meant."""
        boxes, count = self.joint.sum(-1), len(self.view.objects)
        return torch.cat([boxes[:count], boxes[count:].sum(0, keepdim=True)])

    @property
    def options(self) -> Options:
        """The questions that suit the scene."""
        if self._options is None:
            self._options = Options.of(self.view, self.joint, self.grounder)
        return self._options

    def fork(self) -> Self:
        """A copy that goes its own way, without judging the scene's questions again."""
        other = copy.copy(self)
        other._options, other._refusals = self.options, self._refusals.clone()
        other.asked, other._heard = list(self.asked), list(self._heard)
        return other

    def take_hint(self, hint: str, is_first: bool = True) -> None:
        """Weigh a description. What a person describes unasked tends to stand out."""
        objects, self._said = self.view.objects, f"{self._said}{' '.join(words_of(hint))} "
        meanings, judged = self.grounder.judge([hint], self.view, describe=True)
        people = objects.names[: len(objects)] @ self.view.people
        weights = self.guesser.hint_weights(self.joint, meanings, judged, objects, people, is_first)
        self.joint, self._trusting = (_normalised(belief * weights) for belief in (self.joint, self._trusting))

    def hear(self, question: str, answer: Answer) -> None:
        """Weigh the answer to any question."""
        options = self._options
        if options is not None and question in options.texts:
            row = options.texts.index(question)
            meanings, judged = options.meanings[row : row + 1], options.judged[row : row + 1]
        else:
            meanings, judged = self.grounder.judge([question], self.view)
        if answer != "n/a" and judged.unanswerable[0] < 0.5:
            yes, given = judged.by_label(), torch.tensor([ANSWERS.index(answer)], device=self.joint.device)
            self.joint = self.guesser(self.joint, yes, given)[0]
            self._trusting = self.guesser(self._trusting, yes, given, error_rate=1e-3)[0]
        kind = _kind_of(meanings)
        self._refusals[list(KINDS).index(kind)] += answer == "n/a"
        self._knows_colour |= kind == "colour" and answer == "yes"
        self._heard.append(judged.yes(self.view.objects.names)[0])
        self.asked.append(question)
        if len(self.view.labels) > MOST_LABELS:
            self._options = None

    def outlook(self, max_questions: int) -> Outlook:
        """How each question would divide the belief."""
        options, count, belief = self.options, len(self.view.objects), self.belief
        boxes = self.joint.sum(-1).clamp(min=1e-30)
        each = options.judged.yes(self.joint / boxes[:, None])
        yes = torch.cat([each[:, :count], each[:, count:] @ _normalised(boxes[count:, None])], dim=1).clamp(0, 1)
        share, found = yes @ belief, _normalised(boxes[:count])
        among = yes[:, :count] @ found
        doubt = (entr(yes) + entr(1 - yes)) @ belief / log(2)
        leader = yes[:, found.argmax()]
        patience = _AFTER_REFUSAL ** self._refusals[options.kinds]
        cues = [4 * share * (1 - share), 4 * among * (1 - among), doubt, leader, (leader - yes[:, -1]).abs(), patience]
        left = max_questions - len(self.asked)
        game: list[Any] = [len(self.asked) / 4, 1 / max(left, 1), found.max(), belief[-1], entr(found).sum() / 2]
        state = belief.new_tensor([*map(float, game), float(self.view.detected.any())])
        return Outlook(self._allowed(among), 4 * torch.stack(cues, dim=-1) - 2, 2 * state - 1, belief, yes)

    def worth(self, outlook: Outlook) -> Tensor:
        """[K]: each question's information gain, allowing for slips, times the chance that a person answers it."""
        kinds = self.options.kinds
        slips = (_SLIPS.to(kinds.device)[kinds] + self.guesser.config.error_rate / 2)[:, None]
        gains = information_gain(outlook.belief[None], (slips + (1 - 2 * slips) * outlook.yes)[None])[0]
        return gains * _EASE.to(kinds.device)[kinds] * _AFTER_REFUSAL ** self._refusals[kinds]

    def _allowed(self, among: Tensor) -> Tensor:
        """[K]: the questions that are open, that presume nothing false, and that are fit to ask about a person."""
        options, objects = self.options, self.view.objects
        weights = self._trusting.sum(-1).clamp(min=1e-30)
        expected = options.judged.yes(self._trusting / weights[:, None]) @ weights
        allowed = (expected > _SETTLED) & (expected < 1 - _SETTLED)
        if self._heard:
            new, old = options.judged.yes(objects.names), torch.stack(self._heard)
            new, old = (normalize(yes - yes.mean(-1, keepdim=True), dim=-1) for yes in (new, old))
            allowed &= ((new @ old.T).abs().amax(-1) < _SAME_QUESTION) | options.of_kind("colour")
            allowed &= allowed.new_tensor([text not in self.asked for text in options.texts])
        if self._said.strip():  # Whoever has said "the purple bag" isn't asked whether it is purple, or a bag.
            is_plain = options.of_kind("kind") | options.of_kind("colour")
            allowed &= ~(
                is_plain & allowed.new_tensor([f" {_asked_for(text)} " in self._said for text in options.texts])
            )
        person = float(self._trusting.sum(0) @ self.view.people)
        allowed &= (options.people == 0) | (options.people == (1 if person >= 0.85 else -1 if person <= 0.01 else 0))
        allowed &= ~options.of_kind("colour") if self._knows_colour else True
        allowed &= options.judged.landmarks @ weights[: len(objects)] < 0.03
        return allowed & ~(options.of_kind("group") & ((among - 0.5).abs() > 0.35))


def _asked_for(question: str) -> str:
    """The name or the colour in a question that has nothing else."""
    return " ".join(words_of(_OPENER.sub("", question)))


def _normalised(weights: Tensor) -> Tensor:
    return weights / weights.sum()


def _kind_of(meanings: Meanings) -> str:
    """The one of `KINDS` that a question belongs to, whoever worded it."""
    slots = ("side", "position", "relation", "needs")
    side, position, relation, needs = (int(meanings.slot(name).argmax()) for name in slots)
    regions = set(compress(REGIONS, (meanings.slot("regions")[0] > 0.5).tolist()))
    if needs == 1:
        return "colour"
    if relation:
        return "landmark"
    if side:
        return ("extreme", "second", "third")[min(position, 2)]
    if regions & {"front", "back", "middle", "big", "small"}:
        return "depth"
    if regions:
        return "side" if len(regions) == 1 and regions <= {"left", "right", "top", "bottom"} else "zone"
    return "kind"
