"""The writer and the ranker of each kind of checkpoint."""

from pathlib import Path

from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.interfaces import CheckpointWriter, Ranker
from askwell.natural.judge_ranker import JudgeRanker, JudgeSelection
from askwell.natural.recurrent import AgreementRanker, SamplingWriter
from askwell.natural.situations import Situations
from askwell.writers.adapter import AdapterWriter, WordWriter
from askwell.writers.photo_words import NAMER


def writer_of(checkpoint: Checkpoint) -> CheckpointWriter:
    """The checkpoint's Questioner, as a writer."""
    return adapter_writer(checkpoint) if has_adapter(checkpoint) else SamplingWriter(checkpoint)


def ranker_of(checkpoint: Checkpoint, situations: Situations | None = None) -> Ranker:
    """The checkpoint's judges, as a ranker."""
    if has_adapter(checkpoint):
        return JudgeRanker(checkpoint, adapter_writer(checkpoint).described, situations)
    return AgreementRanker(checkpoint)


def situations_of(checkpoint: Checkpoint) -> Situations | None:
    """The checkpoint's situation model, if its questions compete with an adapter's."""
    return Situations.of(checkpoint) if has_adapter(checkpoint) and JudgeSelection.of(checkpoint).situated else None


def adapter_writer(checkpoint: Checkpoint, cache: Path | None = None) -> AdapterWriter:
    """The checkpoint's adapter. If there is a namer, that says what is in a photo."""
    selection, writer = JudgeSelection.of(checkpoint), WordWriter if NAMER in checkpoint.models else AdapterWriter
    return writer(checkpoint, selection.width, selection.depth, cache)


def has_adapter(checkpoint: Checkpoint) -> bool:
    """Whether its Questioner is an adapter on a pretrained model, and not the papers' recurrent one."""
    return isinstance(checkpoint.models.get(ROOT_MODEL), AdapterQuestionerModel)
