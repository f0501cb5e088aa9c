"""What both pipelines share: companions, batches of records, saving and publishing."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from transformers import Pipeline

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.hub.publish import checkpoint_around, push_checkpoint, save_checkpoint
from askwell.models.base import AskwellModel
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.vision.detector import Detector
from askwell.vision.scene_reader import SceneReader

_BATCH_SIZE = 16


class AskwellPipeline(Pipeline):
    """A pipeline over a whole checkpoint. `preprocess` makes one record, and `_forward` takes a list of them.

    Args:
        companions: Models by role, such as `oracle`, in place of those saved beside the Questioner.
        detector: A Hub id, a folder or a `Detector` in place of the checkpoint's own.
        detection_threshold: The score above which a detected object is kept.
    """

    task_name: ClassVar[str]
    _load_processor = True  # type: ignore[assignment]
    _load_tokenizer = _load_image_processor = _load_video_processor = _load_feature_extractor = False  # type: ignore[assignment]

    def __init__(
        self,
        model: QuestionerModel,
        processor: AskwellProcessor,
        *,
        companions: Mapping[str, AskwellModel] | None = None,
        detector: str | Detector | None = None,
        detection_threshold: float | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(model, QuestionerModel):
            raise InputError(f"{self.task_name} needs a checkpoint with a Questioner, not a {type(model).__name__}")
        options.pop("local_files_only", None)  # `pipeline` has used it, and passes it on all the same.
        options = {"task": self.task_name, "batch_size": _BATCH_SIZE, **options}
        super().__init__(model, processor=processor, **options)
        self.checkpoint = checkpoint_around(model, processor)
        for role, companion in (companions or {}).items():
            self.checkpoint.add(role, companion)
        for member in self.checkpoint.to(self.device).models.values():
            member.eval()
        self.reader = SceneReader(self.checkpoint, detector, detection_threshold, device=self.device, dtype=model.dtype)

    @classmethod
    def load(cls, source: AnyPath, dtype: torch.dtype = torch.float32, **options: Any) -> Self:
        """The pipeline of a shipped name, a folder or a Hub id, as the commands' `--model` takes them."""
        loaded = Checkpoint.load(source, dtype)
        return cls(loaded.get(ROOT_MODEL, QuestionerModel), loaded.processor, **options)

    def __call__(self, inputs: Any, **options: Any) -> Any:  # type: ignore[override]
        """One result for one input, a list for a list, and an iterator for a generator or a torch dataset."""
        if isinstance(inputs, list | tuple):
            return super().__call__(list(inputs), **options) if inputs else []
        return super().__call__(inputs, **options)

    def run_single(self, inputs: Any, preprocess_params: Any, forward_params: Any, postprocess_params: Any) -> Any:
        """A single input is a batch of one."""
        return next(self.get_iterator([inputs], 0, 1, preprocess_params, forward_params, postprocess_params))

    def get_iterator(
        self,
        inputs: Iterable[Any],
        num_workers: int,
        batch_size: int,
        preprocess_params: Any,
        forward_params: Any,
        postprocess_params: Any,
    ) -> Iterator[Any]:
        """Batch records as lists. The stock batching pads tensors, which the processor does better here."""
        if not isinstance(batch_size, int) or batch_size < 1:
            raise InputError(f"batch_size must be a whole number from 1, not {batch_size!r}")
        records = (self.preprocess(given, **preprocess_params) for given in inputs)
        while batch := list(islice(records, batch_size)):
            for output in self.forward(batch, **forward_params):
                yield self.postprocess(output, **postprocess_params)

    def save_pretrained(self, save_directory: AnyPath, **kwargs: Any) -> None:
        """Save the whole checkpoint: the Questioner, its processor and its companions."""
        save_checkpoint(self.checkpoint, Path(save_directory))

    def push_to_hub(self, repo_id: str, **options: Any) -> str:  # type: ignore[override]
        """Publish the whole checkpoint and its card in one commit. It takes the options of `transformers`."""
        return push_checkpoint(self.checkpoint, repo_id, **options)

    def _known(self, options: Mapping[str, Any], *names: str) -> dict[str, Any]:
        """The options that were set. One that isn't among `names` is refused."""
        if unknown := sorted(set(options) - set(names)):
            raise InputError(f"{self.task_name} has no option {unknown[0]!r}; it has {', '.join(names)}")
        return {name: value for name, value in options.items() if value is not None}
