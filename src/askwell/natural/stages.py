"""Every kind of stage that trains an asker of natural questions."""

from askwell.natural.listening.probe_training import AnswerProbeStage
from askwell.natural.listening.training import ListeningStage
from askwell.natural.training.judge import JudgeStage
from askwell.natural.training.likelihood import LikelihoodStage
from askwell.natural.training.preparation import (
    ConceptsStage,
    DetectorStage,
    LookStage,
    NewWordsStage,
    RetrievalStage,
)
from askwell.natural.training.ranking import RankingStage
from askwell.natural.training.reinforce import ReinforceStage
from askwell.natural.training.selection import SelectionStage
from askwell.natural.training.situations import SituationStage
from askwell.natural.training.static import StaticStage

_Preparation = LookStage | NewWordsStage | ConceptsStage | SelectionStage | DetectorStage | RetrievalStage
_Learning = LikelihoodStage | RankingStage | StaticStage | ReinforceStage | JudgeStage
NaturalStage = ListeningStage | AnswerProbeStage | SituationStage | _Preparation | _Learning
