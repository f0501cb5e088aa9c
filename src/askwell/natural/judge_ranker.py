"""Ranks any writer's candidates by a checkpoint's judges, and keeps no two of one meaning."""

import math
from collections.abc import Callable, Mapping, Sequence

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, TypeAdapter
from torch import Tensor

from askwell.core.writer import DialogueState, Proposal
from askwell.data.fields import validate
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.gender import guesses_gender, said_in
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.borrowing import Borrowed, borrowed_by, content_words
from askwell.natural.interfaces import Choice, Pick
from askwell.natural.judges import DYNAMIC, FIT, SCREEN, STATIC
from askwell.natural.sameness import sameness
from askwell.training.settings import Settings, Share

_NOTHING_BORROWED = Borrowed(1, 1)


class Merit(Settings):
    """How a candidate is scored.

    Its merit is the product of its signals, each to the power of its weight. Its score is merit / (merit + `midpoint`),
    which calibration makes the grade that it can expect.

    Args:
        fluency: The weight of p(question).
        judges: The weights of the judges' probabilities, by role. A judge that the checkpoint lacks is passed over.
        sureness: That of the base's probability of the least sure word that it borrows from the photo's description.
        clarity: That of the mean probability of the description's words.
        midpoint: The merit that scores a half. Without one, the score is the merit, and is never too low to ask.
    """

    fluency: NonNegativeFloat = 0.1
    judges: dict[str, NonNegativeFloat] = Field(default_factory=lambda: {FIT: 1.0, STATIC: 0.3, DYNAMIC: 0.1})
    sureness: NonNegativeFloat = 0
    clarity: NonNegativeFloat = 0
    midpoint: PositiveFloat | None = None

    def score(self, log_prob: float, verdicts: Mapping[str, float], borrowed: Borrowed = _NOTHING_BORROWED) -> float:
        """The score of a candidate, from its log-probability, each judge's probability and the words it borrows."""
        merit = math.exp(self.fluency * log_prob) * borrowed.sureness**self.sureness * borrowed.clarity**self.clarity
        merit *= math.prod(verdicts.get(role, 1) ** weight for role, weight in self.judges.items())
        return merit if self.midpoint is None else merit / (merit + self.midpoint)


class JudgeSelection(Merit):
    """The `selection` of an adapter's config.

    Args:
        opening: How a question is scored that follows no answer, if that differs.
        picked: The same for the repertoire's follow-ups. Without it, they don't compete with the writer's.
        width: The number of candidates. They differ in their first `depth` tokens.
        least: By role, the probability below which a judge's verdict rules a candidate out.
        usual_log_prob: Stands in for the log-probability of a candidate whose writer gives none. It is one
            less for each candidate before it, so that writer's own order counts.
        falling: A candidate is dropped if its score is below this share of the best one's, and below `good_score`.
        invite_below: If the best one scores less, the person is invited to say more. By default it is `good_score`.
        sameness: The cosine from which two questions mean the same, once the thing that they name is taken out.
        meanings: Lines of such questions that mean the same in other words, with slashes between them.
    """

    opening: Merit | None = None
    picked: Merit | None = None
    width: PositiveInt = Field(default=24, le=256)
    depth: PositiveInt = 3
    least: dict[str, Share] = Field(default_factory=lambda: {SCREEN: 0.5, FIT: 0.4})
    usual_log_prob: float = Field(default=0, le=0)
    falling: Share = 0
    good_score: Share = 1
    invite_below: Share | None = None
    sameness: Share = 0.6
    meanings: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "JudgeSelection":
        """The checkpoint's own."""
        return validate(_STORED, checkpoint.models[ROOT_MODEL].config.selection, f"{checkpoint.source}: selection")

    def merit_of(self, proposal: Proposal, state: DescribedState) -> Merit:
        """How `proposal` is scored. Another writer's doesn't come from the description, so it has no `opening`."""
        if isinstance(proposal, Pick):
            return self.picked or self
        return (self.opening if proposal.log_prob and not state.recent_turns(1) else None) or self


_STORED = TypeAdapter(JudgeSelection)


class JudgeRanker:
    """The judges of a checkpoint with an adapter. They read the photo in the words that `described` gives."""

    def __init__(
        self, checkpoint: Checkpoint, described: Callable[[Sequence[DialogueState]], list[DescribedState]]
    ) -> None:
        self.judges, self.selection, self._described = text_judges(checkpoint), JudgeSelection.of(checkpoint), described

    @property
    def good_score(self) -> float:
        """Only a calibrated score can say that no candidate is worth asking."""
        if (selection := self.selection).midpoint is None:
            return 0.0
        return selection.good_score if selection.invite_below is None else selection.invite_below

    def rank(self, state: DialogueState, proposals: Sequence[Proposal], count: int) -> list[Choice]:
        """The best `count` of the `proposals` that pass, less any that repeats a better one or the conversation.

        A caller's writer gives no log-probabilities. The judges know its style less well, so only the screen vetoes.
        """
        [described], selection = self._described([state]), self.selection
        scores = self._scores(described, [x for x in proposals if selection.picked or not isinstance(x, Pick)])
        named = {text: len(content_words(text) & content_words(state.about)) for text in scores}
        most = max(named.values(), default=0)
        scores = {text: score for text, score in scores.items() if named[text] == most}
        falling = selection.falling * any(each.log_prob for each in proposals)
        enough = min(selection.good_score, falling * max(scores.values(), default=0))
        earlier = [turn.question for turn in state.history]
        texts = [*earlier, *sorted((x for x in scores if scores[x] >= enough), key=lambda text: -scores[text])]
        same, kept = self._sameness(texts, described), list(range(len(earlier)))
        for row in range(len(earlier), len(texts)):
            if not same[row, kept].any():
                kept.append(row)
        return [Choice(texts[row], scores[texts[row]]) for row in kept[len(earlier) :][:count]]

    def _scores(self, state: DescribedState, proposals: Sequence[Proposal]) -> dict[str, float]:
        """The score of each candidate that no judge rules out, and that guesses nobody's gender."""
        selection, texts = self.selection, [each.question for each in proposals]
        merits, said = [selection.merit_of(each, state) for each in proposals], said_in(state)
        roles = [role for role in self.judges if role in selection.least or any(x.judges.get(role) for x in merits)]
        columns = {role: self.judges[role].judge(texts, [state] * len(texts)).tolist() for role in roles}
        scores: dict[str, float] = {}
        for row, (each, merit) in enumerate(zip(proposals, merits, strict=True)):
            verdicts = {role: column[row] for role, column in columns.items()}
            limits = {role: x for role, x in selection.least.items() if each.log_prob or role == SCREEN}
            passes = all(verdicts.get(role, 1) >= least for role, least in limits.items())
            if passes and not guesses_gender(each.question, said):
                log_prob = each.log_prob or selection.usual_log_prob - row
                score = merit.score(log_prob, verdicts, borrowed_by(each.question, state))
                scores[each.question] = max(score, scores.get(each.question, 0))
        return scores

    def _sameness(self, texts: Sequence[str], state: DescribedState) -> Tensor:
        """Without a judge there is no encoder, and only equal texts match."""
        if not (texts and self.judges):
            return torch.tensor([[first == second for first in texts] for second in texts])
        things = [thing for thing in (*state.seen, state.about.rpartition(" ")[2]) if thing]
        encoder = next(iter(self.judges.values())).encoder
        return sameness(encoder, texts, things, self.selection.sameness, self.selection.meanings)


def text_judges(checkpoint: Checkpoint) -> dict[str, TextJudgeModel]:
    """The checkpoint's judges that read text, by role. Those that need it are given its Questioner's base."""
    judges = {role: model for role, model in checkpoint.models.items() if isinstance(model, TextJudgeModel)}
    for judge in judges.values():
        judge.read = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).read if judge.config.base_layers else None
    return judges
