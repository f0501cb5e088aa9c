"""The writer and the ranker of each kind of checkpoint."""

from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.interfaces import CheckpointWriter, Ranker
from askwell.natural.recurrent import AgreementRanker, RecurrentWriter
from askwell.natural.vlm.writer import WordRanker, WordWriter

QUESTIONERS = (QuestionerModel, AdapterQuestionerModel)


def writer_of(checkpoint: Checkpoint) -> CheckpointWriter:
    """The checkpoint's Questioner, as a writer."""
    return WordWriter(checkpoint) if _has_adapter(checkpoint) else RecurrentWriter(checkpoint)


def ranker_of(checkpoint: Checkpoint) -> Ranker:
    """The checkpoint's judges, as a ranker."""
    return WordRanker(checkpoint) if _has_adapter(checkpoint) else AgreementRanker(checkpoint)


def _has_adapter(checkpoint: Checkpoint) -> bool:
    return isinstance(checkpoint.models.get(ROOT_MODEL), AdapterQuestionerModel)
