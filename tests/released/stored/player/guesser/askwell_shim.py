"""Lets `trust_remote_code=True` find askwell's classes. It needs the package askwell to be installed."""

from askwell import (
    AskwellProcessor,
    DynamicDiscriminatorConfig,
    DynamicDiscriminatorModel,
    GuesserConfig,
    GuesserModel,
    OracleConfig,
    OracleModel,
    QuestionerConfig,
    QuestionerModel,
    StaticDiscriminatorConfig,
    StaticDiscriminatorModel,
)
