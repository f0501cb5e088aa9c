"""Every kind of stage that trains a player of the game."""

from askwell.game.replies.training import ReplyReaderStage
from askwell.game.requests.training.parsing import RequestParsingStage
from askwell.game.requests.training.ranking import RequestRankingStage
from askwell.game.training.calibration import CalibrationStage
from askwell.game.training.finder import FinderStage
from askwell.game.training.imitation import ImitationStage
from askwell.game.training.preparation import HoldOutStage, SimulateStage
from askwell.game.training.self_play import SelfPlayStage
from askwell.game.training.supervised import SupervisedStage
from askwell.game.visual.training.answers import AnswersStage
from askwell.game.visual.training.colours import ColoursStage
from askwell.game.visual.training.hints import HintsStage
from askwell.game.visual.training.person_labels import PersonLabelsStage
from askwell.game.visual.training.reading import ReadingStage

_ReaderStage = ReplyReaderStage | RequestParsingStage | RequestRankingStage | PersonLabelsStage
_VisualStage = ReadingStage | ColoursStage | AnswersStage | HintsStage | FinderStage | CalibrationStage
GameStage = (
    HoldOutStage | SimulateStage | SupervisedStage | ImitationStage | SelfPlayStage | _VisualStage | _ReaderStage
)
