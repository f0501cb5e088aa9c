"""The stages that train `natural-vlm`, and their data."""

from askwell.natural.vlm.training.judges import DynamicStage, FitStage, ScreenStage, StaticStage
from askwell.natural.vlm.training.likelihood import VlmLikelihoodStage
from askwell.natural.vlm.training.preparation import NamerStage, VlmSelectionStage
from askwell.natural.vlm.training.reinforce import VlmReinforceStage

_JudgeStage = ScreenStage | DynamicStage | StaticStage | FitStage
VlmStage = NamerStage | VlmLikelihoodStage | _JudgeStage | VlmReinforceStage | VlmSelectionStage
