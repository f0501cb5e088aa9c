"""Every model class, by its config's `model_type`."""

from askwell.models.base import AskwellModel
from askwell.models.finder.modeling import FinderModel
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.namer import NamerModel
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel, StaticDiscriminatorModel
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel

_CLASSES: tuple[type[AskwellModel], ...] = (
    QuestionerModel,
    AdapterQuestionerModel,
    TextJudgeModel,
    NamerModel,
    OracleModel,
    GuesserModel,
    DynamicDiscriminatorModel,
    StaticDiscriminatorModel,
    FinderModel,
    VisionQuestionerModel,
    VisionOracleModel,
    VisionGuesserModel,
)
MODEL_CLASSES = {model.config_class.model_type: model for model in _CLASSES}  # type: ignore[union-attr]
