"""Every model class, by its config's `model_type`."""

from askwell.models.base import AskwellModel
from askwell.models.finder.modeling import FinderModel
from askwell.models.pretrained.game.classes import GAME_MODELS
from askwell.models.pretrained.natural.classes import NATURAL_MODELS
from askwell.models.pretrained.reply_reader import ReplyReaderModel
from askwell.models.pretrained.requests.parser import RequestParserModel
from askwell.models.pretrained.requests.ranker import RequestRankerModel
from askwell.models.pretrained.text_classifier import TextClassifierModel
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel, StaticDiscriminatorModel
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel

_CLASSES: tuple[type[AskwellModel], ...] = (
    QuestionerModel,
    OracleModel,
    GuesserModel,
    DynamicDiscriminatorModel,
    StaticDiscriminatorModel,
    FinderModel,
    TextClassifierModel,
    ReplyReaderModel,
    RequestParserModel,
    RequestRankerModel,
    *GAME_MODELS,
    *NATURAL_MODELS,
)
MODEL_CLASSES = {model.config_class.model_type: model for model in _CLASSES}  # type: ignore[union-attr]
