"""The model classes of this package that a checkpoint can hold."""

from askwell.models.pretrained.natural.answer_probe import AnswerProbeModel
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.namer import NamerModel
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.models.pretrained.natural.situations import SituationModel

NATURAL_MODELS = (AdapterQuestionerModel, TextJudgeModel, AnswerProbeModel, SituationModel, NamerModel)
