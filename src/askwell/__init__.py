"""Make machines ask good questions about images.

Importing askwell registers its models with the Auto classes of `transformers`, and its two pipelines.
"""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from askwell.core.errors import ChatError, InputError
from askwell.core.rollout import Policy, Rollout, TokenScores
from askwell.core.writer import DialogueState, Proposal, Writer
from askwell.hub.registration import register_models
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.checkpoint import checkpoint
from askwell.models.finder.configuration import FinderConfig
from askwell.models.finder.modeling import FinderModel
from askwell.models.pretrained.game.configuration import VisionGuesserConfig, VisionOracleConfig, VisionQuestionerConfig
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.language_model import LanguageQuestionerConfig, LanguageQuestionerModel
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.person_labels import PersonLabelConfig, PersonLabelModel
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.models.pretrained.game.seeing_questioner import SeeingQuestionerConfig, SeeingQuestionerModel
from askwell.models.pretrained.natural.answer_probe import AnswerProbeConfig, AnswerProbeModel
from askwell.models.pretrained.natural.judge import TextJudgeConfig, TextJudgeModel
from askwell.models.pretrained.natural.namer import NamerConfig, NamerModel
from askwell.models.pretrained.natural.questioner import AdapterQuestionerConfig, AdapterQuestionerModel
from askwell.models.pretrained.natural.situations import SituationConfig, SituationModel
from askwell.models.pretrained.reply_reader import ReplyReaderConfig, ReplyReaderModel
from askwell.models.pretrained.requests.parser import RequestParserConfig, RequestParserModel
from askwell.models.pretrained.requests.ranker import RequestRankerConfig, RequestRankerModel
from askwell.models.pretrained.text_classifier import TextClassifierConfig, TextClassifierModel
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.discriminator.configuration import DynamicDiscriminatorConfig, StaticDiscriminatorConfig
from askwell.models.recurrent.discriminator.modeling import DynamicDiscriminatorModel, StaticDiscriminatorModel
from askwell.models.recurrent.guesser.configuration import GuesserConfig
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.configuration import OracleConfig
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.configuration import QuestionerConfig
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.pipelines.guess_what import GuessWhatPipeline
from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline
from askwell.pipelines.registration import register_pipelines
from askwell.writers.chat.endpoint import ChatModel

if TYPE_CHECKING:
    from askwell import metrics
    from askwell.recipes import train

__all__ = [
    "AdapterQuestionerConfig",
    "AdapterQuestionerModel",
    "AnswerProbeConfig",
    "AnswerProbeModel",
    "AskwellConfig",
    "AskwellModel",
    "AskwellProcessor",
    "ChatError",
    "ChatModel",
    "DialogueState",
    "DynamicDiscriminatorConfig",
    "DynamicDiscriminatorModel",
    "FinderConfig",
    "FinderModel",
    "GuessWhatPipeline",
    "GuesserConfig",
    "GuesserModel",
    "InputError",
    "LanguageQuestionerConfig",
    "LanguageQuestionerModel",
    "NamerConfig",
    "NamerModel",
    "OracleConfig",
    "OracleModel",
    "PersonLabelConfig",
    "PersonLabelModel",
    "Policy",
    "Proposal",
    "QuestionerConfig",
    "QuestionerModel",
    "ReplyReaderConfig",
    "ReplyReaderModel",
    "RequestParserConfig",
    "RequestParserModel",
    "RequestRankerConfig",
    "RequestRankerModel",
    "Rollout",
    "SeeingQuestionerConfig",
    "SeeingQuestionerModel",
    "SituationConfig",
    "SituationModel",
    "StaticDiscriminatorConfig",
    "StaticDiscriminatorModel",
    "TextClassifierConfig",
    "TextClassifierModel",
    "TextJudgeConfig",
    "TextJudgeModel",
    "TokenScores",
    "VisionGuesserConfig",
    "VisionGuesserModel",
    "VisionOracleConfig",
    "VisionOracleModel",
    "VisionQuestionerConfig",
    "VisionQuestionerModel",
    "VisualQuestionGenerationPipeline",
    "Writer",
    "checkpoint",
    "metrics",
    "train",
]
__version__ = version("askwell")

register_models()
register_pipelines()


def __getattr__(name: str) -> Any:
    """Import `metrics` and `train` when they are first used, since asking questions needs neither."""
    if name == "metrics":
        return import_module("askwell.metrics")
    if name == "train":
        return import_module("askwell.recipes").train
    raise AttributeError(f"module 'askwell' has no attribute {name!r}")
