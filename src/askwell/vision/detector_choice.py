"""Choose the detector: the caller's, the checkpoint's, or a default that can find the wanted labels."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Any

from PIL.Image import Image
from transformers import AutoConfig
from transformers.models.auto.modeling_auto import MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING_NAMES

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.labels import plain
from askwell.core.records import Scene
from askwell.models.frozen.access import hub_options
from askwell.models.frozen.hub_model import loading
from askwell.models.processor import AskwellProcessor
from askwell.vision.detector import DEFAULT_DETECTOR, Detector, labels_of, numbered, revision_of
from askwell.vision.own_detector import OwnDetector
from askwell.vision.prompted import PROMPTED_DETECTOR, PromptedDetector

logger = logging.getLogger(__name__)
DetectorChoice = AnyPath | Callable[..., Any] | None
AnyDetector = Detector | PromptedDetector | OwnDetector
_MOST_LISTED = 5


class Detectors:
    """Loads the detector that is `chosen`, or else the one that the processor names, or else a default.

    The default is DETR if it knows most of the processor's categories, and OWL-ViT, prompted with them, if not.
    OWL-ViT also takes over for `labels` that the checkpoint's detector doesn't know.
    """

    def __init__(
        self,
        processor: AskwellProcessor,
        chosen: DetectorChoice = None,
        threshold: float | None = None,
        **placement: Any,
    ) -> None:
        if not (chosen is None or callable(chosen) or isinstance(chosen, str | PathLike)):
            raise InputError(f"detector should be a Hub id, a folder or a function, not a {type(chosen).__name__}")
        self._processor, self._chosen, self._threshold = processor, chosen, threshold
        self._options: dict[str, Any] = placement | ({} if threshold is None else {"threshold": threshold})
        self.is_chosen = chosen is not None

    def zero_shot_for(self, labels: Sequence[str] | None) -> PromptedDetector | None:
        """The zero-shot detector, if the caller chose none and the checkpoint's can't find all of `labels`."""
        is_needed = labels and not self.is_chosen and self._known is not None and _unknown(labels, self._known)
        return self._zero_shot if is_needed else None

    def load(self) -> AnyDetector:
        """The detector for any other call."""
        if isinstance(self._chosen, Detector | PromptedDetector):
            return self._chosen
        if callable(self._chosen):
            return OwnDetector(self._chosen, self._threshold)
        if self._known is None:
            return PromptedDetector(**self._description | self._options)
        if "id" not in self._description and (unknown := _unknown(self._processor.categories, self._known)):
            if 2 * len(unknown) > len(self._processor.categories):
                logger.warning("Looking for this model's own categories with %s.", PROMPTED_DETECTOR["id"])
                return self._zero_shot
            logger.warning("%s never finds %s. Pass `labels` or a `detector`.", DEFAULT_DETECTOR, _listed(unknown))
        description: dict[str, Any] = {"id": DEFAULT_DETECTOR, **self._description}
        return Detector(**description | self._options)

    @cached_property
    def _zero_shot(self) -> PromptedDetector:
        return PromptedDetector(**PROMPTED_DETECTOR, **self._options)

    @cached_property
    def _description(self) -> dict[str, Any]:
        own = self._processor.detector or {}
        return own if self._chosen in (None, own.get("id")) else {"id": str(self._chosen)}

    @cached_property
    def _known(self) -> list[str] | None:
        """The labels of the described detector, or None if it takes any."""
        id = self._description.get("id", DEFAULT_DETECTOR)
        revision = revision_of(id, self._description.get("revision"))
        with loading(id):
            config = AutoConfig.from_pretrained(id, revision=revision, trust_remote_code=False, **hub_options())
        return (
            None if config.model_type in MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING_NAMES else labels_of(id, config)
        )


def detect(
    detector: AnyDetector,
    photo: Image,
    labels: Sequence[str] | None,
    usual: Callable[[], Sequence[str]],
    hint: str | None = None,
) -> Scene:
    """The photo's objects. A detector that must be prompted gets the `hint`, and `labels` or else the `usual` ones."""
    if not isinstance(detector, Detector) and detector.is_prompted:
        if not (prompts := labels or usual()):
            raise InputError("This detector has to be told what to find: pass `labels`.")
        return detector(photo, prompts, hint)
    if labels and isinstance(detector, Detector):
        return _only(labels, detector, photo)
    return detector(photo)  # type: ignore[call-arg]


def _only(labels: Sequence[str], detector: Detector, photo: Image) -> Scene:
    """What the detector finds of `labels`, in the caller's spelling."""
    if unknown := _unknown(labels, detector.labels):
        raise InputError(f"labels: {detector.id} never finds {_listed(unknown)}. Choose a zero-shot `detector`.")
    scene, spelling = detector(photo), {plain(label): label for label in labels}
    kept = (replace(item, label=spelling[plain(item.label)]) for item in scene.objects if plain(item.label) in spelling)
    return replace(scene, objects=numbered(kept))


def _unknown(labels: Sequence[str], known: Sequence[str]) -> list[str]:
    words = set(map(plain, known))
    return [label for label in labels if plain(label) not in words]


def _listed(labels: Sequence[str]) -> str:
    more = f" and {len(labels) - _MOST_LISTED} more" if len(labels) > _MOST_LISTED else ""
    return ", ".join(map(repr, labels[:_MOST_LISTED])) + more
