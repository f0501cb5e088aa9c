"""Ranks any writer's candidates by a checkpoint's judges, and keeps no two of one meaning."""

import math
import re
from collections.abc import Callable, Mapping, Sequence

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, TypeAdapter
from torch import Tensor

from askwell.core.writer import DialogueState, Proposal
from askwell.data.fields import validate
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.gender import guesses_gender
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.interfaces import Choice
from askwell.natural.judges import DYNAMIC, FIT, SCREEN, STATIC
from askwell.natural.sameness import sameness
from askwell.training.settings import Settings, Share

_WORD = re.compile(r"\b(?!(?:the|this|that|an?|my|your|our|on|in|of|at|and)\b)\w+")


class JudgeSelection(Settings):
    """The `selection` of an adapter's config.

    A candidate's merit is p(question)^fluency times each judge's probability to the power of its weight. Its score is
    merit / (merit + `midpoint`), which calibration makes the chance that the question is good.

    Args:
        width: The number of candidates. They differ in their first `depth` tokens.
        judges: Weights by role. A judge that the checkpoint lacks is passed over.
        least: By role, the probability below which a judge's verdict rules a candidate out.
        midpoint: The merit that scores a half. Without one, the score is the merit, and is never too low to ask.
        usual_log_prob: Stands in for the log-probability of a candidate whose writer gives none. It is one
            less for each candidate before it, so that writer's own order counts.
        falling: A candidate is dropped if its score is below this share of the best one's, and below `good_score`.
        sameness: The cosine from which two questions mean the same, once the thing that they name is taken out.
        meanings: Lines of such questions that mean the same in other words, with slashes between them.
    """

    width: PositiveInt = Field(default=24, le=256)
    depth: PositiveInt = 3
    fluency: NonNegativeFloat = 0.1
    judges: dict[str, NonNegativeFloat] = Field(default_factory=lambda: {FIT: 1.0, STATIC: 0.3, DYNAMIC: 0.1})
    least: dict[str, Share] = Field(default_factory=lambda: {SCREEN: 0.5, FIT: 0.4})
    midpoint: PositiveFloat | None = None
    usual_log_prob: float = Field(default=0, le=0)
    falling: Share = 0
    good_score: Share = 1
    sameness: Share = 0.6
    meanings: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> "JudgeSelection":
        """The checkpoint's own."""
        return validate(_STORED, checkpoint.models[ROOT_MODEL].config.selection, f"{checkpoint.source}: selection")

    def score(self, log_prob: float, verdicts: Mapping[str, float]) -> float:
        """The score of a candidate, from its log-probability and each judge's probability."""
        merit = math.exp(self.fluency * log_prob)
        merit *= math.prod(verdicts.get(role, 1) ** weight for role, weight in self.judges.items())
        return merit if self.midpoint is None else merit / (merit + self.midpoint)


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
        return 0.0 if self.selection.midpoint is None else self.selection.good_score

    def rank(self, state: DialogueState, proposals: Sequence[Proposal], count: int) -> list[Choice]:
        """The best `count` of the `proposals` that pass, less any that repeats a better one or the conversation.

        A caller's writer gives no log-probabilities. The judges know its style less well, so only the screen vetoes.
        """
        [described], selection = self._described([state]), self.selection
        scores = self._scores(described, proposals)
        named = {text: _topic_words_in(text, state.about) for text in scores}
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
        said = " ".join([state.about, state.context, *(text for turn in state.history for text in turn)])
        roles = [role for role in self.judges if role in selection.least or selection.judges.get(role)]
        columns = {role: self.judges[role].judge(texts, [state] * len(texts)).tolist() for role in roles}
        scores = {}
        for row, each in enumerate(proposals):
            verdicts = {role: column[row] for role, column in columns.items()}
            limits = {role: x for role, x in selection.least.items() if each.log_prob or role == SCREEN}
            passes = all(verdicts.get(role, 1) >= least for role, least in limits.items())
            if passes and not guesses_gender(each.question, said):
                scores[each.question] = selection.score(each.log_prob or selection.usual_log_prob - row, verdicts)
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


def _topic_words_in(question: str, topic: str) -> int:
    """How many of the topic's words a question has, little words and plurals aside. A skateboarder is no skateboard."""
    asked, wanted = ({word.removesuffix("s") for word in _WORD.findall(text.lower())} for text in (question, topic))
    return len(asked & wanted)
