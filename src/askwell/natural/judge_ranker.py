"""Ranks any writer's candidates by a checkpoint's judges, and keeps no two of one meaning."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence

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
from askwell.natural.situations import Situations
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
        agreement: That of how well the description agrees with the situation model.
        midpoint: The merit that scores a half. Without one, the score is the merit, and is never too low to ask.
    """

    fluency: NonNegativeFloat = 0.1
    judges: dict[str, NonNegativeFloat] = Field(default_factory=lambda: {FIT: 1.0, STATIC: 0.3, DYNAMIC: 0.1})
    sureness: NonNegativeFloat = 0
    clarity: NonNegativeFloat = 0
    agreement: NonNegativeFloat = 0
    midpoint: PositiveFloat | None = None

    def score(self, log_prob: float, verdicts: Mapping[str, float], borrowed: Borrowed = _NOTHING_BORROWED) -> float:
        """The score of a candidate, from its log-probability, each judge's probability and the words it borrows."""
        merit = math.exp(self.fluency * log_prob) * borrowed.sureness**self.sureness * borrowed.clarity**self.clarity
        merit *= borrowed.agreement**self.agreement
        merit *= math.prod(verdicts.get(role, 1) ** weight for role, weight in self.judges.items())
        return merit if self.midpoint is None else merit / (merit + self.midpoint)


class JudgeSelection(Merit):
    """The `selection` of an adapter's config.

    Args:
        opening: How a question is scored that follows no answer, if that differs.
        picked: The same for the repertoire's follow-ups. Without it, they don't compete with the writer's.
        situated: The same for the situations' opening questions. Without it, the situation model isn't used.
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
    situated: Merit | None = None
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

    def merit_of(self, proposal: Proposal, state: DescribedState) -> Merit | None:
        """How `proposal` is scored, if it competes. Another writer's doesn't come from the description."""
        if isinstance(proposal, Pick):
            return self.picked if state.recent_turns(1) else self.situated
        return (self.opening if proposal.log_prob and not state.recent_turns(1) else None) or self


_STORED = TypeAdapter(JudgeSelection)


class JudgeRanker:
    """The judges of a checkpoint with an adapter. They read the photo in the words that `described` gives."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        described: Callable[[Sequence[DialogueState]], list[DescribedState]],
        situations: Situations | None = None,
    ) -> None:
        self._situations = situations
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
        scores = self._scores(described, proposals)
        named = {text: len(content_words(text) & content_words(state.about)) for text in scores}
        most = max(named.values(), default=0)
        scores = {text: score for text, score in scores.items() if named[text] == most}
        falling = selection.falling * any(each.log_prob for each in proposals)
        enough = min(selection.good_score, falling * max(scores.values(), default=0))
        best = sorted((Choice(*each) for each in scores.items() if each[1] >= enough), key=lambda x: -x.score)
        if not described.recent_turns(1):
            best = _led(best, {x.question for x in proposals if isinstance(x, Pick)}, selection.good_score)
        earlier = [turn.question for turn in state.history]
        same, kept = self._sameness([*earlier, *(x.question for x in best)], described), list(range(len(earlier)))
        for row in range(len(earlier), len(same)):
            if not same[row, kept].any():
                kept.append(row)
        return [best[row - len(earlier)] for row in kept[len(earlier) :][:count]]

    def _scores(self, state: DescribedState, proposals: Sequence[Proposal]) -> dict[str, float]:
        """The score of each candidate that no judge rules out, and that guesses nobody's gender."""
        selection, said = self.selection, said_in(state)
        merits = [(each, merit) for each in proposals if (merit := selection.merit_of(each, state))]
        judged: list[dict[str, float]] = [{} for _ in merits]
        for role, judge in self.judges.items():
            if rows := [row for row, (_, x) in enumerate(merits) if role in selection.least or x.judges.get(role)]:
                found = judge.judge([merits[row][0].question for row in rows], [state] * len(rows))
                for row, verdict in zip(rows, found.tolist(), strict=True):
                    judged[row][role] = verdict
        is_checked = any(merit.agreement for _, merit in merits)
        agreement = self._situations.agreement(state) if self._situations and is_checked else 1.0
        scores: dict[str, float] = {}
        for row, ((each, merit), verdicts) in enumerate(zip(merits, judged, strict=True)):
            limits = {role: x for role, x in selection.least.items() if each.log_prob or role == SCREEN}
            passes = all(verdicts.get(role, 1) >= least for role, least in limits.items())
            if passes and not guesses_gender(each.question, said):
                log_prob = each.log_prob or selection.usual_log_prob - row
                score = merit.score(log_prob, verdicts, borrowed_by(each.question, state, agreement))
                scores[each.question] = max(score, scores.get(each.question, 0))
        return scores

    def _sameness(self, texts: Sequence[str], state: DescribedState) -> Tensor:
        """Without a judge there is no encoder, and only equal texts match."""
        if not (texts and self.judges):
            return torch.tensor([[first == second for first in texts] for second in texts])
        things = [thing for thing in (*state.seen, state.about.rpartition(" ")[2]) if thing]
        encoder = next(iter(self.judges.values())).encoder
        return sameness(encoder, texts, things, self.selection.sameness, self.selection.meanings)


def _led(choices: list[Choice], picked: Collection[str], least: float) -> list[Choice]:
    """The `choices`, led by the best that isn't `picked` if it scores the `least`. None then scores above it.

    A written question may be safer, but is the same for every photo of its situation.
    """
    leader = next((each for each in choices if each.question not in picked and each.score >= least), None)
    if leader is None:
        return choices
    return [leader, *(Choice(x.question, min(x.score, leader.score)) for x in choices if x != leader)]


def text_judges(checkpoint: Checkpoint) -> dict[str, TextJudgeModel]:
    """The checkpoint's judges that read text, by role. Those that need it are given its Questioner's base."""
    judges = {role: model for role, model in checkpoint.models.items() if isinstance(model, TextJudgeModel)}
    for judge in judges.values():
        judge.read = checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).read if judge.config.base_layers else None
    return judges
