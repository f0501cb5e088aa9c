"""A batch of games in progress among the recurrent models, which pass each other token ids."""

from dataclasses import replace

import torch
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.rollout import Rollout
from askwell.core.tokens import NO, NO_ANSWER, NOT_APPLICABLE, QUESTION_MARK, YES, pad_to, with_answers
from askwell.game.planning import best_candidate, information_gain
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from askwell.models.recurrent.decoding import DECODERS, beam_search, commit
from askwell.models.recurrent.guesser.modeling import beliefs_of, uniform_belief
from askwell.models.recurrent.guesser.trackers import chance_of_yes
from askwell.writers.recurrent import MARGIN


class Match:
    """Games that advance by `ask` and `hear` in turn, each model carrying its state from one turn to the next.

    Use it without gradients. Without `tracks_belief` the Guesser sits out, and the belief stays uniform.
    """

    def __init__(self, models: RecurrentModels, scenes: SceneBatch, tracks_belief: bool = True) -> None:
        self.models, self.scenes = models, scenes
        self._seen = models.oracle.network.see(scenes)
        self._guesser = models.guesser.start(scenes) if tracks_belief else None
        self.questions = scenes.categories.new_zeros(len(scenes), 0, 1)  # [B, turns so far, L]
        self.belief = uniform_belief(scenes.object_mask)  # [B, N]
        answers = self.questions[..., 0]
        so_far = Rollout(scenes=scenes, questions=self.questions, answers=answers, beliefs=self.belief[:, None])
        self._questioner = models.questioner.start(scenes, so_far)
        self._unread = answers[:, :0]  # [B, 0 or 2]: the last `?` and answer

    def ask(self, strategy: Strategy) -> Tensor:
        """The next question [B, L] of each game, or the stop token."""
        questioner = self.models.questioner
        self._catch_up()
        if strategy.num_candidates:
            questions, self._questioner = commit(questioner, self._questioner, self._plan(strategy.num_candidates))
        else:
            questions, self._questioner = DECODERS[strategy.decoder](questioner, self._questioner)
        width = max(self.questions.shape[-1], questions.shape[-1])
        self.questions = torch.cat([pad_to(self.questions, width), pad_to(questions, width)[:, None]], dim=1)
        return questions

    def oracle_logits(self, questions: Tensor) -> Tensor:
        """The Oracle's logits [B, K, N, 3] for `questions` [B, K, L] about every object."""
        return self.models.oracle.network(self._seen, questions)

    def oracle_answers(self, questions: Tensor) -> Tensor:
        """The Oracle's answers [B, N] to `questions` [B, L] about every object; -1 for padding."""
        return self.oracle_logits(questions[:, None])[:, 0].argmax(-1).where(self.scenes.object_mask, NO_ANSWER)

    def hear(self, answers: Tensor) -> None:
        """Update the belief with the `answers` [B] to the questions just asked. Drop games that stopped first."""
        if self._guesser is not None:
            self._guesser, logits = self.models.guesser.update(self._guesser, self.questions[:, -1:], answers[:, None])
            self.belief = beliefs_of(logits[:, 0])
        self._unread = with_answers(torch.full_like(answers, QUESTION_MARK)[:, None], answers)

    def keep(self, rows: Tensor) -> None:
        """Go on with only the games at the indices `rows`."""
        if len(rows) < len(self.scenes):
            self.scenes, self.questions, self.belief = self.scenes[rows], self.questions[rows], self.belief[rows]
            self._seen, self._questioner, self._unread = self._seen[rows], self._questioner[rows], self._unread[rows]
            self._guesser = None if self._guesser is None else self._guesser[rows]

    def _catch_up(self) -> None:
        """Let the Questioner read the last answer. It waits until now, since a game that has ended needn't."""
        if not self._unread.shape[1]:
            return
        questioner = self.models.questioner
        state = replace(self._questioner, may_stop=torch.ones_like(self._questioner.may_stop))
        if questioner.reads_belief:
            state = replace(state, sight=questioner.look(self.scenes, self.belief[:, None]).flatten())
        for tokens in self._unread.T:
            state = questioner.step(state, tokens)
        self._questioner, self._unread = state, self._unread[:, :0]

    def _plan(self, num_candidates: int) -> Tensor:
        """The candidates are the Questioner's likeliest questions, so they are distinct and no chance is involved."""
        state = replace(self._questioner, may_stop=torch.zeros_like(self._questioner.may_stop))
        questioner = self.models.questioner
        candidates, log_probs = beam_search(questioner, state, num_candidates, length_penalty=0, margin=MARGIN)
        yes = chance_of_yes(self.oracle_logits(candidates), self.models.guesser.config.error_rate)
        return best_candidate(candidates, log_probs, information_gain(self.belief, yes), self.questions)


def with_errors(answers: Tensor, error_rate: float) -> Tensor:
    """`answers`, with each yes or no flipped at `error_rate`."""
    if not error_rate:
        return answers
    flipped = (torch.rand(answers.shape, device=answers.device) < error_rate) & (answers != NOT_APPLICABLE)
    return torch.where(flipped, YES + NO - answers, answers)
