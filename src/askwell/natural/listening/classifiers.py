"""Finds the three text classifiers with which a checkpoint listens."""

from pathlib import Path

from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.checkpoint import checkpoint as shipped
from askwell.models.pretrained.text_classifier import TextClassifierModel

ANSWER_READER, TACT_JUDGE, TOLD_JUDGE = "answer_reader", "tact_judge", "told_judge"


class Classifiers(dict[str, TextClassifierModel]):
    """A checkpoint's classifiers by role. One that it lacks is loaded from the shipped `natural-vlm` on first use."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint

    def __missing__(self, role: str) -> TextClassifierModel:
        if role in self._checkpoint.models:
            return self._checkpoint.get(role, TextClassifierModel)
        root, folder = self._checkpoint.models[ROOT_MODEL], Path(shipped("natural-vlm"), role)
        return self.setdefault(role, TextClassifierModel.from_pretrained(folder, dtype=root.dtype).to(root.device))

    @property
    def are_trained(self) -> bool:
        """Whether there is a reader to load. Without one, every answer is ordinary and no candidate is dropped."""
        return ANSWER_READER in self._checkpoint.models or Path(shipped("natural-vlm"), ANSWER_READER).is_dir()
