"""Tells which kind of model a stage trains: from its config if the model is new, and else from the checkpoint."""

from collections.abc import Sequence

from askwell.core.errors import InputError
from askwell.models.base import AskwellModel
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.questioner import AdapterQuestionerConfig, AdapterQuestionerModel, base_fields
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.loading import has_adapter
from askwell.natural.training.adapter_learner import AdapterLearner
from askwell.natural.training.generator import GeneratorStage
from askwell.natural.training.learner import Learner
from askwell.natural.training.recurrent_learner import RecurrentLearner
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings


def learner_of(stage: GeneratorStage, run: Run, config: ModelSettings | None = None) -> Learner:
    """The stage's Questioner with its data."""
    is_adapter = has_adapter(run.checkpoint) if config is None else _is_adapters(config)
    return AdapterLearner(stage, run, config) if is_adapter else RecurrentLearner(stage, run, config)


def plan_questioner(plan: Plan, config: ModelSettings | None) -> None:
    """An adapter brings its base's tokenizer, so it needs no vocabulary stage."""
    if config is not None and _is_adapters(config):
        plan.roles = plan.roles or set()
        plan.model(ROOT_MODEL, AdapterQuestionerModel, config, **base_fields(AdapterQuestionerModel, config.read()))
    else:
        plan.model(ROOT_MODEL, QuestionerModel, config)


def plan_judge(plan: Plan, role: str, classes: Sequence[type[AskwellModel]], config: ModelSettings | None) -> None:
    """A judge is of the Questioner's kind, which a plan doesn't know. So its `config` must suit one of `classes`."""
    errors = []
    for model_class in classes:
        try:
            plan.model(role, model_class, config)
            return
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _is_adapters(config: ModelSettings) -> bool:
    fields = config.read()
    return "base_model" in fields or fields.get("model_type") == AdapterQuestionerConfig.model_type
