"""The Oracle and the Guesser of `game-vision` as the parts of a player."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from askwell.core.records import ANSWERS, Answer, Scene
from askwell.game.state import AnsweredQuestion, Belief, GameState, Strategy, ending_of
from askwell.game.visual.belief import SceneBelief
from askwell.game.visual.candidates import Candidates
from askwell.game.visual.grounder import TextGrounder
from askwell.models.pretrained.game.configuration import VisionQuestionerConfig
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.vision.focus import Prompt
from askwell.writers.forms import spoken
from askwell.writers.proposals import GameProposal

_LOST = 0.95
"""With this probability that the object is none of the scene's, more questions would be wasted."""
_TINY = 1e-30

_Key = tuple[int, str, tuple[AnsweredQuestion, ...]]
"""A scene's identity, the request, and the turns."""


@dataclass(frozen=True)
class VisionOracle:
    """An `Answerer`."""

    grounder: TextGrounder

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The answer to each question about the object of its scene at the index `target`.

        An object is what its label says, even where the finder gives that name less than one half.
        """
        keys = list(zip(map(id, scenes), questions, strict=True))
        distinct = dict(zip(keys, scenes, strict=True))
        every = {key: self.chances(scene, key[1]).argmax(-1).tolist() for key, scene in distinct.items()}
        return [
            "yes" if _asks_for(key[1], scene.objects[target].label) else ANSWERS[every[key][target]]
            for key, scene, target in zip(keys, scenes, targets, strict=True)
        ]

    def chances(self, scene: Scene, question: str) -> Tensor:
        """[N, 3]: the probabilities of yes, no and n/a about each object."""
        view = self.grounder.encode(scene)
        return self.grounder.judge([question], view)[1].answers(view.objects.names)[0, : len(scene.objects)]


class VisionGuesser:
    """A `BeliefTracker`. It remembers the beliefs about the scenes of its last call, so a turn costs one update.

    `limits` is the config that says when the player is sure.
    """

    def __init__(self, grounder: TextGrounder, model: VisionGuesserModel, limits: VisionQuestionerConfig) -> None:
        self.grounder, self.model, self.limits = grounder, model, limits
        self._known: dict[_Key, Candidates] = {}

    def beliefs(self, states: Sequence[GameState]) -> list[Belief]:
        """A game is final once one object, or none of them, reaches the `confidence`, or it is out of questions."""
        return [self.summary(each.belief, state) for each, state in zip(self.candidates(states), states, strict=True)]

    @torch.no_grad()
    def values(self, states: Sequence[GameState], proposals: Sequence[Sequence[GameProposal]]) -> list[list[float]]:
        """Each proposal's information, allowing for slips, times the chance that a person answers it."""
        pairs = zip(self.candidates(states), proposals, strict=True)
        return [list(map(candidates.value_of, row)) for candidates, row in pairs]

    def finder_prompt(self, hint: str) -> str | Prompt | None:
        """The thing meant, or without a request reader, the whole request."""
        reader = self.grounder.requests
        return reader.prompt(reader.parse(hint).meant) if reader and hint else hint or None

    def may_stop(self, belief: SceneBelief, strategy: Strategy) -> bool:
        """Whether the game may end short of its `confidence`. A caller's own leaves the Questioner no say.

        The likeliest object must be fit to claim. Then two of three are enough: the person has described it; it has
        no rival; the boxes are detected ones, about which more questions bring little certainty.
        """
        best, guess = belief.right_boxes[:-1].max(0)
        if self.limits.chooses != "topic" or strategy.confidence != self.limits.confidence:
            return False
        has_no_rival = best >= self.limits.lead_confidence * belief.right_boxes[:-1].sum()
        reasons = bool(belief.described) + bool(has_no_rival) + bool(belief.view.detected.any())
        return reasons >= 2 and bool(best >= self.limits.last_confidence) and not belief.ruled_out[guess]

    @torch.no_grad()
    def candidates(self, states: Sequence[GameState]) -> list[Candidates]:
        """The belief in each game, with what may be asked under it."""
        scenes = {id(state.scene) for state in states}  # A belief holds its scene, so no id is used twice.
        known = {key: each for key, each in list(self._known.items()) if key[0] in scenes}

        def after(scene: Scene, hint: str, turns: tuple[AnsweredQuestion, ...]) -> Candidates:
            if (key := (id(scene), hint, turns)) not in known:
                if turns:
                    belief = after(scene, hint, turns[:-1]).belief.with_turn(turns[-1])
                elif hint:
                    belief = after(scene, "", ()).belief.with_description(hint, is_request=True)
                else:
                    belief = SceneBelief.start(self.grounder, self.model, scene)
                known[key] = Candidates(belief, self.limits.ending_worth, self.limits.pointing_patience)
            return known[key]

        found = [after(state.scene, state.hint, state.turns) for state in states]
        self._known = known
        return found

    def summary(self, belief: SceneBelief, state: GameState) -> Belief:
        """The belief as a move reports it."""
        *weights, missing = belief.right_boxes.clamp(max=1).tolist()
        best, total, confidence = max(weights), sum(weights) + _TINY * len(weights), state.strategy.confidence
        claimable = 0.0 if belief.ruled_out[weights.index(best)] else best
        is_sure = confidence is not None and (claimable >= confidence or missing >= _LOST)
        if confidence == self.limits.confidence:
            confidence = min(self.limits.last_confidence, confidence or 1)
        return Belief(
            objects=[(weight + _TINY) / total for weight in weights],
            missing=missing,
            is_final=is_sure or len(state.turns) >= state.strategy.max_questions,
            ending=ending_of(claimable, missing, confidence),
            is_settled=belief.sureness(state.strategy.kinds) >= self.limits.planner_confidence
            and self.may_stop(belief, state.strategy),
        )


def _asks_for(question: str, label: str) -> bool:
    name = spoken(label)
    return bool(name and re.fullmatch(rf"is (it|this|that) (an? |the )?{re.escape(name)}", spoken(question)))
