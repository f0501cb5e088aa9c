"""What both pipelines share: companions, batches of records, saving and publishing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from transformers import Pipeline

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.hub.publish import checkpoint_around, push_checkpoint, save_checkpoint
from askwell.models.base import PUSH_OPTIONS, AskwellModel
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.frozen.access import HUB_OPTIONS, using_hub_options
from askwell.models.frozen.in_step import in_step
from askwell.models.origin import download_options
from askwell.models.processor import AskwellProcessor
from askwell.pipelines.inputs import SizedIterator, is_single, items_of, name_of, plain
from askwell.vision.detector_choice import DetectorChoice
from askwell.vision.scene_reader import SceneReader

_BATCH_SIZE = 16


class AskwellPipeline(Pipeline):
    """A pipeline over a whole checkpoint. `preprocess` makes one record, and `_forward` takes a list of them.

    Args:
        companions: Models by role, such as `oracle`, in place of those saved beside the Questioner.
        detector: In place of the checkpoint's own: a Hub id, a folder, a detector, or a function from photo to boxes.
        detection_threshold: The score above which a detected object is kept.
        backend: With "int8", the large pretrained models multiply 8-bit integers. That needs a CPU with AVX-512 VNNI.
            It is the default there for `game-vision` and `natural-vlm`, unless a `dtype` is given. "torch" never does.
    """

    task_name: ClassVar[str]
    call_options: ClassVar[type]
    """The `TypedDict` of the options that a call takes."""
    _load_processor = True  # type: ignore[assignment]
    _load_tokenizer = _load_image_processor = _load_video_processor = _load_feature_extractor = False  # type: ignore[assignment]

    def __init__(
        self,
        model: AskwellModel,
        processor: AskwellProcessor,
        *,
        companions: Mapping[str, AskwellModel] | None = None,
        detector: DetectorChoice = None,
        detection_threshold: float | None = None,
        backend: str | None = None,
        **options: Any,
    ) -> None:
        if not getattr(model, "is_questioner", False):
            raise InputError(f"{self.task_name} needs a checkpoint with a Questioner, not a {type(model).__name__}")
        given = {name: options.pop(name) for name in HUB_OPTIONS if name in options}
        self._hub_options = dict(model.origin.download if model.origin else {}) | given
        options = {"task": self.task_name, "batch_size": _BATCH_SIZE, **options}
        if backend is None and options.get("dtype") not in (None, "auto"):
            backend = "torch"
        super().__init__(model, processor=processor, **options)
        self.checkpoint = checkpoint_around(model, processor, companions)
        for member in self.checkpoint.to(self.device).models.values():
            member.eval()
        self.checkpoint.use_backend(backend)
        placement: dict[str, Any] = {"device": self.device, "dtype": self.checkpoint.frozen_dtype}
        with self.hub_access():
            self.reader = SceneReader(self.checkpoint, detector, plain(detection_threshold), **placement)

    def hub_access(self) -> AbstractContextManager[None]:
        """Within it, frozen models are fetched with this pipeline's `token`, `cache_dir` and `local_files_only`."""
        return using_hub_options(self._hub_options)

    @classmethod
    def load(cls, source: AnyPath, dtype: torch.dtype | None = None, **options: Any) -> Self:
        """The pipeline of a shipped name, a folder or a Hub id, as the commands' `--model` takes them."""
        place = {name: options.pop(name) for name in ("subfolder", "revision") if name in options}
        loaded = Checkpoint.load(source, dtype or torch.float32, **place, **download_options(options))
        root = loaded.get(ROOT_MODEL, AskwellModel)
        companions = loaded.models | dict(options.pop("companions", None) or {})
        return cls(root, loaded.processor, companions=companions, dtype=dtype, **options)

    def __call__(self, inputs: Any, **options: Any) -> Any:  # type: ignore[override]
        """One result for one input, and a list for a list, a column or an array of photos.

        A generator or a dataset gets an iterator, which reads one batch at a time.
        """
        if is_single(inputs):
            return super().__call__(inputs, **options)
        results = iter(super().__call__(items_of(inputs), **options))
        if isinstance(inputs, Sequence) or hasattr(inputs, "__array__"):
            return list(results)
        return SizedIterator(results, len(inputs)) if isinstance(inputs, Sized) else results

    def run_single(self, inputs: Any, preprocess_params: Any, forward_params: Any, postprocess_params: Any) -> Any:
        """A single input is a batch of one."""
        with self.hub_access():
            [output] = self.forward([self.preprocess(inputs, **preprocess_params)], **forward_params)
        return self.postprocess(output, **postprocess_params)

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
        if not isinstance(batch_size := plain(batch_size), int) or batch_size < 1:
            raise InputError(f"batch_size must be a whole number from 1, not {batch_size!r}")
        numbered = enumerate(inputs)
        while True:
            with self.hub_access():
                jobs = [partial(self._record, *each, preprocess_params) for each in islice(numbered, batch_size)]
                if not jobs:
                    return
                outputs = self.forward(in_step(jobs, self.device), **forward_params)
            for output in outputs:
                yield self.postprocess(output, **postprocess_params)

    def _record(self, index: int, given: Any, options: Mapping[str, Any]) -> Any:
        try:
            return self.preprocess(given, **options)
        except InputError as error:
            name = name_of(given)
            raise InputError(f"input {index}{'' if name in str(error) else f' ({name})'}: {error}") from error

    def save_pretrained(self, save_directory: AnyPath, push_to_hub: bool = False, **options: Any) -> None:  # type: ignore[override]
        """Save the whole checkpoint: the Questioner, its processor and its companions.

        With `push_to_hub`, also publish it to `repo_id`, by default the folder's name, with that method's options.
        """
        save_checkpoint(self.checkpoint, save_directory)
        if push_to_hub:
            repo_id = options.get("repo_id") or Path(save_directory).resolve().name
            self.push_to_hub(repo_id, **{name: options[name] for name in PUSH_OPTIONS if name in options})

    def push_to_hub(self, repo_id: str, **options: Any) -> str:  # type: ignore[override]
        """Publish the whole checkpoint and its card in one commit. It takes the options of `transformers`."""
        return push_checkpoint(self.checkpoint, repo_id, **options)

    def _known(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options that were set. One that isn't among `call_options` is refused."""
        names = list(self.call_options.__annotations__)
        if unknown := sorted(set(options) - set(names)):
            raise InputError(f"{self.task_name} has no option {unknown[0]!r}; it has {', '.join(names)}")
        return {name: plain(value) for name, value in options.items() if value is not None}
