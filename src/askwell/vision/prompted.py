"""Zero-shot detectors, such as OWL-ViT, OWLv2 and Grounding DINO, which are told in words what to find."""

from collections.abc import Iterator, Mapping, Sequence
from threading import Lock
from typing import Any

from PIL import ImageOps
from PIL.Image import Image, Resampling
from torch import Tensor
from transformers import (
    AutoModelForZeroShotObjectDetection,
    AutoProcessor,
    PreTrainedConfig,
    PreTrainedModel,
)

from askwell.core.labels import plain
from askwell.core.records import Scene
from askwell.data.pixels import full_size
from askwell.models.frozen.hub_model import FrozenModel, load_tokenizer, loading, not_too_thin
from askwell.vision.detector import Detection, detected_objects, scene_of, without_duplicates

PROMPTED_DETECTOR: dict[str, Any] = {
    "id": "google/owlvit-base-patch32",
    "revision": "cbc355fb364588351c5d51c7f74465e8e7ec6f72",
}
_OWL_THRESHOLD, _GROUNDING_THRESHOLD = 0.1, 0.25
"""What `transformers` suggests for each family."""


class PromptedDetector(FrozenModel):
    """Turns a photo and labels into a scene with a zero-shot detection model, keeping objects above `threshold`."""

    is_prompted = True

    def __init__(
        self,
        id: str,
        revision: str | None = None,
        preprocessing: Mapping[str, Any] | None = None,
        threshold: float | None = None,
        **placement: Any,
    ) -> None:
        super().__init__(id, revision, preprocessing, **placement)
        with loading(id):
            self.processor = AutoProcessor.from_pretrained(id, **self._source)
        self.processor.tokenizer = load_tokenizer(id, self.revision)
        self._lock = Lock()
        self._sentence_length: int | None = getattr(self.model.config, "max_text_len", None)
        """Grounding DINO reads all labels as one sentence, of at most this many tokens. OWL reads each on its own."""
        usual = _GROUNDING_THRESHOLD if self._sentence_length else _OWL_THRESHOLD
        self.threshold = usual if threshold is None else threshold

    @property
    def description(self) -> dict[str, Any]:
        """The arguments that build this detector again, as caches and processors store them."""
        return super().description | {"threshold": self.threshold}

    def __call__(self, photo: Image, labels: Sequence[str], hint: str | None = None) -> Scene:
        """The photo's objects, surest first. One that fits the `hint` better than any label is left without a label."""
        prompts = {_prompt(label): label for label in labels}
        if hint:
            prompts.setdefault(_prompt(hint), "")
        found = [each for group in self._groups(list(prompts)) for each in self._find(photo, group)]
        objects = detected_objects(photo, ((prompts[prompt], corners, score) for prompt, corners, score in found))
        return scene_of(photo, without_duplicates(objects, nested=self.id == PROMPTED_DETECTOR["id"]))

    def _find(self, photo: Image, prompts: list[str]) -> Iterator[Detection]:
        length = self._sentence_length or self.model.config.text_config.max_position_embeddings
        with self._lock:
            text = self.processor(text=[prompts], truncation=True, max_length=length, return_tensors="pt")
        outputs = self._run([photo], **text.to(self.device))
        outputs.logits, outputs.pred_boxes = outputs.logits.float(), outputs.pred_boxes.float()
        [found] = self.processor.post_process_grounded_object_detection(
            outputs, threshold=self.threshold, target_sizes=[full_size(photo)[::-1]]
        )
        best = self._best_prompts(outputs.logits[0], text.input_ids[0]) if self._sentence_length else found["labels"]
        return zip([prompts[index] for index in best], found["boxes"].tolist(), found["scores"].tolist(), strict=True)

    def _best_prompts(self, logits: Tensor, tokens: Tensor) -> Tensor:
        """For each box above the threshold, the index of the prompt that holds its highest-scored token.

        Grounding DINO gives `logits` [boxes, tokens] for a sentence in which a full stop ends each prompt.
        """
        is_stop = tokens == self.processor.tokenizer.convert_tokens_to_ids(".")
        words = (~is_stop).nonzero()[1:-1, 0]  # The first and last tokens are the tokenizer's own.
        kept = logits[logits.sigmoid().amax(dim=1) > self.threshold]
        return is_stop.cumsum(dim=0)[words][kept[:, words].argmax(dim=1)]

    def _groups(self, prompts: list[str]) -> list[list[str]]:
        """As few groups as fit in one pass each."""
        if not self._sentence_length:
            return [prompts]
        groups: list[list[str]] = []
        room = 0
        for prompt in prompts:
            with self._lock:
                needed = len(self.processor.tokenizer.tokenize(prompt)) + 1
            if needed > room:
                groups.append([])
                room = self._sentence_length - 2
            groups[-1].append(prompt)
            room -= needed
        return groups

    def _pixels(self, photos: Sequence[Image], **options: Any) -> Any:
        if self.model.config.model_type != "owlv2":
            return super()._pixels(photos, **options)
        side = self.image_processor.size["height"]  # Its own resizing needs SciPy, so Pillow pads and resizes here.
        squares = [
            ImageOps.pad(not_too_thin(photo), (side, side), Resampling.BILINEAR, centering=(0, 0)) for photo in photos
        ]
        return super()._pixels(squares, do_resize=False, **options)

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModelForZeroShotObjectDetection, config)


def _prompt(words: str) -> str:
    """A full stop would end a label for Grounding DINO."""
    return plain(words.replace(".", " ")) or "thing"
