"""The papers' LSTM as a writer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch

from askwell.core.batches import by_size
from askwell.core.records import Scene, Turn
from askwell.core.rollout import Rollout
from askwell.core.writer import DialogueState, Proposal
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.decoding import DECODERS, beam_search
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.writers.proposals import yes_no_turns

MARGIN = 6.0
"""A question this many nats less likely than the likeliest is no candidate: the Oracle can't be trusted on it."""


@dataclass(frozen=True)
class RecurrentWriter:
    """Writes a single question with the `decoder`, which may end the game; and several by beam search, which may not.

    Attributes:
        guesser: Gives the beliefs for a Questioner with the `objects` view.
        turns_of: The dialogue that the LSTM reads in a state.
    """

    questioner: QuestionerModel
    processor: AskwellProcessor
    guesser: GuesserModel | None = None
    decoder: str = "greedy"
    turns_of: Callable[[DialogueState], Sequence[Turn]] = yes_no_turns

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """At most `count` distinct questions for each state, the likeliest first."""
        scenes, histories = [state.scene for state in states], list(map(self.turns_of, states))
        return by_size(partial(self._propose, count=count), scenes, histories)

    @torch.no_grad()
    def _propose(self, seen: Sequence[Scene], histories: Sequence[Sequence[Turn]], count: int) -> list[list[Proposal]]:
        questioner, processor = self.questioner, self.processor
        scenes = processor.encode_scenes(seen).to(questioner.device)
        questions, answers = (ids.to(questioner.device) for ids in processor.encode_dialogues(histories))
        rollout = Rollout(scenes=scenes, questions=questions, answers=answers)
        if questioner.reads_belief and self.guesser is not None:
            rollout.beliefs = self.guesser(questions, answers, **vars(scenes)).beliefs
        state = questioner.start(scenes, rollout)
        if count == 1:
            texts = processor.decode_questions(DECODERS[self.decoder](questioner, state).questions)
            return [[Proposal(text)] if text else [] for text in texts]
        state = replace(state, may_stop=torch.zeros_like(state.may_stop))
        candidates, log_probs = beam_search(questioner, state, count, length_penalty=0, margin=MARGIN)
        return [
            [Proposal(*pair) for pair in zip(processor.decode_questions(rows), scores, strict=True) if pair[0]]
            for rows, scores in zip(candidates, log_probs.tolist(), strict=True)
        ]
