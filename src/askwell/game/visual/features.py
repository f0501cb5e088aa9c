"""What the Questioner of `game-vision` is shown of a turn's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import torch
from torch import Tensor
from torch.special import entr

from askwell.core.writer import DialogueState
from askwell.game.state import GameState, Strategy
from askwell.game.visual.belief import SceneBelief, normalised
from askwell.game.visual.candidates import CHOICE_EASE, Candidate, Candidates
from askwell.game.visual.roles import VisionGuesser
from askwell.models.pretrained.game.configuration import VisionQuestionerConfig
from askwell.writers.forms import FORMS, TOPICS, QuestionFeatures

STOP = "stop"
FORM_NAMES = {"form": [form.text for form in FORMS], "topic": [*TOPICS, *CHOICE_EASE, "open", "point", STOP]}
"""What a new Questioner has an embedding for, by what it `chooses`."""

_WORTH_ASKING = 0.015
"""Nats of information. Below this, it would only go on about doubtful boxes."""
_TEMPERATURE = 0.08
"""The planner's logits are the values, in nats, over this."""
_STOPPING_SLOPE = 30


@dataclass(frozen=True)
class FeatureMaker:
    """The `features_of` a `FormWriter`. A state that isn't the game's own is played with `strategy`."""

    guesser: VisionGuesser
    config: VisionQuestionerConfig
    strategy: Strategy

    @torch.no_grad()
    def __call__(self, given: Sequence[DialogueState]) -> list[QuestionFeatures | None]:
        states = [GameState.of(state, self.strategy) for state in given]
        return list(map(self._features, self.guesser.candidates(states), states))

    def _features(self, candidates: Candidates, state: GameState) -> QuestionFeatures | None:
        if self.guesser.summary(candidates.belief, state).is_final:
            return None
        offered = [each for kind in state.strategy.kinds for each in candidates.of_kind(kind)]
        least = max(_WORTH_ASKING, self.config.least_value if candidates.belief.described else 0)
        if not any(each.value > least for each in offered):
            return None
        make = self._by_topic if self.config.chooses == "topic" else self._by_form
        return make(offered, candidates, state)

    def _by_form(self, offered: list[Candidate], candidates: Candidates, state: GameState) -> QuestionFeatures:
        """Every yes/no question, with how much of the belief it is true of, and how clearly."""
        ranked = [each for each in offered if each.proposal.kind == "yes_no"]
        belief = candidates.belief.objects
        yes = torch.stack([each.yes for each in ranked]) if ranked else belief.new_zeros(0, len(belief))
        found = normalised(belief[:-1].clamp(min=1e-30))
        share, among, leader = yes @ belief, yes[:, :-1] @ found, yes[:, found.argmax()]
        doubt = (entr(yes) + entr(1 - yes)) @ belief / log(2)
        patience = {topic: candidates.patience(topic) for topic in TOPICS}
        cues = [4 * share * (1 - share), 4 * among * (1 - among), doubt, leader, (leader - yes[:, -1]).abs()]
        cues.append(belief.new_tensor([patience[each.topic] for each in ranked]))
        others = sorted((each for each in offered if each.proposal.kind != "yes_no"), key=lambda each: -each.value)
        return QuestionFeatures(
            questions=[each.proposal for each in ranked],
            forms=[each.form for each in ranked],
            topics=[each.topic for each in ranked],
            options=4 * torch.stack(cues, dim=-1) - 2,
            game=_progress(candidates.belief, state),
            prior=belief.new_zeros(len(ranked)),
            gains=belief.new_tensor([each.gain for each in ranked]),
            unranked=[each.proposal for each in others],
        )

    def _by_topic(self, offered: list[Candidate], candidates: Candidates, state: GameState) -> QuestionFeatures:
        """The planner's best question on each topic, and the end of the game where an object could be claimed."""
        useful = sorted((each for each in offered if each.value > _WORTH_ASKING), key=lambda each: each.value)
        best = list({each.topic: each for each in useful}.values())
        belief, top = candidates.belief.objects, useful[-1].value
        leader, sureness = int(belief[:-1].argmax()), candidates.belief.sureness(state.strategy.kinds)
        topics = candidates.belief.topics
        rows = [
            [
                each.value,
                each.value / top,
                float(each.yes[leader]),
                float(each.yes @ belief),
                candidates.patience(each.topic),
                min(topics.count(each.topic.partition(" of ")[0]), 3) / 3,
            ]
            for each in best
        ]
        questions, forms = [each.proposal for each in best], [each.topic for each in best]
        prior, gains = [each.value / _TEMPERATURE for each in best], [each.gain for each in best]
        may_stop = self.guesser.may_stop(candidates.belief, state.strategy)
        stopping = top / _TEMPERATURE + _STOPPING_SLOPE * (sureness - self.config.planner_confidence)
        kinds = state.strategy.kinds
        situation = belief.new_tensor([sureness, bool(state.hint), "point" in kinds, "open" in kinds])
        return QuestionFeatures(
            questions=[*questions, *[None] * may_stop],
            forms=forms + [STOP] * may_stop,
            topics=forms + [STOP] * may_stop,
            options=4 * belief.new_tensor(rows + [[top, 0.5, sureness, 0.5, 1, 0]] * may_stop) - 2,
            game=torch.cat([_progress(candidates.belief, state), 2 * situation - 1]),
            prior=belief.new_tensor(prior + [stopping] * may_stop),
            gains=belief.new_tensor(gains + [0] * may_stop),
        )


def _progress(belief: SceneBelief, state: GameState) -> Tensor:
    """[6]: how far the game has come."""
    asked, objects = len(state.turns), belief.objects
    found, left = normalised(objects[:-1].clamp(min=1e-30)), max(state.strategy.max_questions - asked, 1)
    cues = [asked / 4, 1 / left, found.max(), objects[-1], entr(found).sum() / 2, belief.view.detected.any()]
    return 2 * objects.new_tensor([float(cue) for cue in cues]) - 1  # type: ignore[arg-type]
