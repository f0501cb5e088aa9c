"""The model classes of this package that a checkpoint can hold."""

from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.language_model import LanguageQuestionerModel
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.person_labels import PersonLabelModel
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.models.pretrained.game.seeing_questioner import SeeingQuestionerModel

GAME_MODELS = (
    VisionQuestionerModel,
    VisionOracleModel,
    VisionGuesserModel,
    LanguageQuestionerModel,
    SeeingQuestionerModel,
    PersonLabelModel,
)
