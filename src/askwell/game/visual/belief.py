"""The belief about one scene, and how a request, an answer or a description changes it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Self

import torch
from torch import Tensor
from torch.nn.functional import pad

from askwell.core.records import Scene
from askwell.core.regions import REGIONS
from askwell.data.replies import content_words
from askwell.game.english.nouns import words_of
from askwell.game.state import AnsweredQuestion
from askwell.game.visual.choices import choice_likelihoods, question_of
from askwell.game.visual.grounder import EncodedScene, TextGrounder
from askwell.game.visual.questions import MOST_LABELS, QuestionSet, sayable_labels
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.oracle import Judgement
from askwell.models.pretrained.game.reader import Meanings
from askwell.vision.boxes import corners_of, overlaps
from askwell.writers.proposals import GameProposal

POINTING_ERROR_RATE = 0.005
_NO_ERRORS = 1e-3
_CLEAR, _CONTRADICTED = 0.7, 0.04
_UNSURE_ODDS = 0.25
"""Of an unsure reply against a yes or a no, whichever object is meant."""


@dataclass(frozen=True)
class SceneBelief:
    """Immutable: each update gives a new one. M boxes are the N objects and the imagined ones, with L + 1 labels each.

    Attributes:
        joint: [M, L + 1], which box is meant and what it really shows.
        noise_free: The same, were every answer right.
        fitting: How well each box with each label fits the clear answers alone, whatever was believed before.
        ruled_out: [M], the boxes that a clear answer contradicts.
        described: The descriptions so far. Saying one again is no new evidence.
        topics: The topic of each turn's question.
        predicted: [M] for each yes/no question so far, the probability of a yes about each box.
    """

    grounder: TextGrounder
    guesser: VisionGuesserModel
    scene: Scene
    view: EncodedScene
    joint: Tensor
    noise_free: Tensor
    fitting: Tensor
    ruled_out: Tensor
    described: tuple[str, ...] = ()
    turns: tuple[AnsweredQuestion, ...] = ()
    topics: tuple[str, ...] = ()
    predicted: tuple[Tensor, ...] = ()
    _question_sets: dict[tuple[int, ...], QuestionSet] = field(default_factory=dict)

    @classmethod
    def start(cls, grounder: TextGrounder, guesser: VisionGuesserModel, scene: Scene) -> Self:
        """The belief before any word."""
        view = grounder.encode(scene)
        prior = guesser.prior(view.objects, view.detected)
        return cls(
            grounder,
            guesser,
            scene,
            view,
            prior,
            prior,
            torch.ones_like(prior),
            torch.zeros_like(prior[:, 0], dtype=torch.bool),
        )

    @cached_property
    def objects(self) -> Tensor:
        """[N + 1]: the probability that the thing in each box is meant, then that it is none of them."""
        return self._calibrated[0]

    @cached_property
    def right_boxes(self) -> Tensor:
        """[N + 1]: the probability that each box is right, then that none is.

        A detected box may lie on the thing meant and still outline it badly. Only pointing can tell.
        """
        return self._calibrated[1]

    def sureness(self, kinds: Collection[str]) -> float:
        """One less the doubt about the likeliest object that questions of these `kinds` could still remove.

        Without pointing, that leaves out whether a detected box is loose. The rest then counts twice, since stopping
        on it alone claimed more wrong boxes in validation games.
        """
        if "point" in kinds or not self.view.detected.any():
            return float(self.right_boxes[:-1].max())
        return max(float(self.right_boxes[:-1].max()), 2 * float(self.objects[:-1].max()) - 1)

    @cached_property
    def _calibrated(self) -> tuple[Tensor, Tensor]:
        if (calibration := self.guesser.config.calibration) is not None and self.view.detected.any():
            return calibrated(self.calibration_features, self.joint.new_tensor(calibration))
        return self.uncalibrated, self.uncalibrated

    @cached_property
    def uncalibrated(self) -> Tensor:
        """[N + 1]: `objects`, by Bayes' rule alone."""
        boxes, count = self.joint.sum(-1), len(self.view.objects)
        return torch.cat([boxes[:count], boxes[count:].sum(0, keepdim=True)])

    @property
    def calibration_features(self) -> Tensor:
        """[N + 1, 5]: log p; log score; for a missing object, 1 and the refused boxes; whether a box may be loose."""
        pointed = [turn.answer for turn in self.turns if turn.asked.kind == "point"]
        scores = pad(self.view.objects.presence.log(), (0, 1))
        is_missing = pad(torch.zeros_like(scores[1:]), (0, 1), value=1)
        may_be_loose = pad(self.view.detected.float(), (0, 1)) * ("yes" not in pointed)
        logs, refused = self.uncalibrated.clamp(min=1e-12).log(), is_missing * min(pointed.count("no"), 3)
        return torch.stack([logs, scores, is_missing, refused * ("yes" not in pointed), may_be_loose], dim=-1)

    @cached_property
    def questions(self) -> QuestionSet:
        """The yes/no questions that suit the scene. They are judged once for all turns of a game."""
        labels = sayable_labels(self.view, self.joint)
        if labels not in self._question_sets:
            self._question_sets[labels] = QuestionSet.of(self.view, labels, self.grounder)
        return self._question_sets[labels]

    def with_description(self, text: str, is_request: bool = False) -> Self:
        """After a request, or a later description. Without a request reader, the Guesser takes either as a hint."""
        if not (words := " ".join(words_of(text))) or words in self.described:
            return self
        if reader := self.grounder.requests:
            if (weights := reader.weights(text, self.scene, self.view.labels, self.joint, is_request)) is None:
                return self
            return replace(self._weighted(weights, weights), described=(*self.described, words))
        objects = self.view.objects
        meanings, judged = self.grounder.judge([text], self.view, describe=True)
        people = objects.names[: len(objects)] @ self.view.people
        weights = self.guesser.hint_weights(self.joint, meanings, judged, objects, people, is_request)
        return replace(self._weighted(weights, weights), described=(*self.described, words))

    def with_turn(self, turn: AnsweredQuestion) -> Self:
        """After a reply to a question of any kind, and the description that came with it."""
        asked, after = turn.asked, self
        topic: str = asked.kind
        if asked.kind == "yes_no":
            yes, topic, is_answerable = self.yes_by_label(asked)
            after = self._answered(yes, turn, self.guesser.config.error_rate) if is_answerable else self
            after = replace(after, predicted=(*self.predicted, (yes * self.view.objects.names).sum(-1)))
        elif asked.kind == "point":
            after = self._answered(self.yes_to_pointing(asked.points_at or 0)[:, None], turn, POINTING_ERROR_RATE)
            if turn.answer == "yes":  # Seeing the object itself outweighs what was said of it.
                after = replace(after, ruled_out=self.yes_to_pointing(asked.points_at or 0) < 0.5)
        elif asked.kind == "choice" and (turn.choice is not None or turn.answer == "no"):
            after = self._chosen(asked.choices or (), turn.choice)
        after = replace(after, turns=(*self.turns, turn), topics=(*self.topics, topic))
        if turn.chosen and content_words(turn.description) <= content_words(turn.chosen):
            return after
        return after.with_description(turn.description)

    def yes_by_label(self, asked: GameProposal) -> tuple[Tensor, str, bool]:
        """[M, L + 1]: P(yes) to a yes/no question; and its topic, and whether it can be answered at all."""
        judged, topic = self._judged(asked.question)
        yes = judged.by_label()[0]
        if asked.yes is None:
            return yes, topic, bool(judged.unanswerable[0] < 0.5)
        own = yes.new_tensor(asked.yes)
        elsewhere = own.mean().clamp(0.2, 0.8).expand(len(yes) - len(own))
        return torch.cat([own, elsewhere])[:, None].expand_as(yes), topic, True

    def yes_to_pointing(self, index: int) -> Tensor:
        """[M]: P(yes) to "this one?". A box that mostly covers the one shown may pass for it."""
        corners = corners_of(self.scene)
        same = ((overlaps(corners[index : index + 1], corners)[0] - 0.6) / 0.05).sigmoid()
        same[index] = 1
        return pad(same, (0, len(self.joint) - len(same))).to(self.joint.device)

    def per_object(self, yes: Tensor) -> Tensor:
        """[K, N + 1] from `yes` [K, M]: the imagined boxes become one column, weighted by their belief."""
        count, boxes = len(self.view.objects), self.joint.sum(-1).clamp(min=1e-30)
        return torch.cat([yes[:, :count], yes[:, count:] @ normalised(boxes[count:, None])], dim=1).clamp(0, 1)

    @cached_property
    def labels(self) -> Tensor:
        """[M, L + 1]: the probability of each label, given that a box is meant."""
        return self.joint / self.joint.sum(-1, keepdim=True).clamp(min=1e-30)

    def _judged(self, question: str) -> tuple[Judgement, str]:
        """The Oracle's judgement of one question, and its topic. Those of the player's own are at hand."""
        if self._has_fixed_questions and (row := self.questions.rows.get(question)) is not None:
            return self.questions.judged[row : row + 1], self.questions.questions[row].form.topic
        meanings, judged = self.grounder.judge([question], self.view)
        return judged, _topic_of(meanings)

    @property
    def _has_fixed_questions(self) -> bool:
        return len(self.view.labels) <= MOST_LABELS or len(sayable_labels(self.view, self.joint)) < MOST_LABELS

    def _answered(self, yes: Tensor, turn: AnsweredQuestion, error_rate: float) -> Self:
        """p(reply | o) ~ p(yes) P(yes | o) + p(no) P(no | o) + p(unsure) odds, so a doubtful reply counts little."""
        said_yes, said_no, unsure = turn.chances
        if unsure == 1:
            return self

        def likelihood(errors: float) -> Tensor:
            chance = errors + (1 - 2 * errors) * yes
            return said_yes * chance + said_no * (1 - chance) + unsure * _UNSURE_ODDS

        after = self._weighted(likelihood(error_rate), likelihood(_NO_ERRORS))
        return after._told(yes if said_yes > said_no else 1 - yes) if max(said_yes, said_no) >= _CLEAR else after

    def _chosen(self, choices: tuple[str, ...], index: int | None) -> Self:
        """After one of `choices`, or with None, after "neither"."""
        texts = [question_of(phrase, self.view.labels) for phrase in choices]
        yes, row = torch.cat([self._judged(text)[0].by_label() for text in texts]), -1 if index is None else index
        rates = (self.guesser.config.error_rate, _NO_ERRORS)
        after = self._weighted(*(choice_likelihoods(yes, rate)[row] for rate in rates))
        return after._told((1 - yes).prod(0) if index is None else yes[index])

    def _told(self, fits: Tensor) -> Self:
        """After a clear answer, which each box with each label `fits` [M, L + 1] so well."""
        fitting = self.fitting * fits.clamp(min=_NO_ERRORS)
        is_contradicted = (fits * self.view.objects.names).sum(-1) < _CONTRADICTED
        return replace(self, fitting=fitting / fitting.max(), ruled_out=self.ruled_out | is_contradicted)

    def _weighted(self, likelihood: Tensor, noise_free: Tensor) -> Self:
        joint, exact = normalised(self.joint * likelihood), normalised(self.noise_free * noise_free)
        return replace(self, joint=joint, noise_free=exact)


def calibrated(features: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    """`objects` and `right_boxes` [..., N + 1], from the `calibration_features` [..., N + 1, 5] and six weights.

    Four weights give the objects' logits. Two give the log-odds, from its score, that a box outlines its thing badly.
    """
    objects = (features[..., :4] @ weights[:4]).softmax(-1)
    loose = objects * features[..., 4] * (weights[4] + weights[5] * features[..., 1]).sigmoid()
    return objects, torch.cat([(objects - loose)[..., :-1], objects[..., -1:] + loose.sum(-1, keepdim=True)], dim=-1)


def normalised(weights: Tensor) -> Tensor:
    """The weights, scaled to sum to 1."""
    return weights / weights.sum()


def _topic_of(meanings: Meanings) -> str:
    """The one of `TOPICS` that a question belongs to, whoever worded it."""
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
        return "side" if len(regions) == 1 and regions <= {"left", "right"} else "zone"
    return "kind"
