"""The finder's config."""

from dataclasses import field
from typing import Any

from huggingface_hub.dataclasses import strict

from askwell.core.errors import InputError
from askwell.core.limits import MAX_OBJECTS
from askwell.models.base import AskwellConfig


@strict
class FinderConfig(AskwellConfig):
    """A finder knows no checkpoint's words or categories, so any checkpoint can take it as a companion.

    Args:
        image_text: The `id` and `revision` of the SigLIP model that gives objects their appearance.
        regions: Those of the OWL-ViT model that proposes boxes for any label.
        detector: Those of a DETR model that proposes boxes too, or None.
        detector_labels: The label of each class of `detector`, or "" for one that it was never trained on. It runs
            only if one of them is wanted.
        nouns: The names that objects get when no labels are given. The weights hold their embeddings.
        likeness_bonus: Added to the learned weight of the image-text model's vote. The detectors know the training
            photos' kinds better than they know others, so training gives them too much say.
        noun_temperature: Softens the probabilities of the nouns, for the same reason.
        label_temperature: Softens those of a caller's labels, which are often finer and stranger.
        min_score: A box with a lower chance of being an object is left out.
        max_objects: No more than this many boxes are kept.
    """

    model_type = "askwell_finder"

    image_text: dict[str, Any] = field(default_factory=dict)
    regions: dict[str, Any] = field(default_factory=dict)
    detector: dict[str, Any] | None = None
    detector_labels: list[str] = field(default_factory=list)
    nouns: list[str] = field(default_factory=list)
    appearance_size: int = 768
    query_size: int = 512
    hidden_size: int = 48
    pair_size: int = 16
    num_rounds: int = 2
    likeness_bonus: float | int = 1.0
    noun_temperature: float | int = 1.3
    label_temperature: float | int = 2.2
    min_score: float | int = 0.02
    max_objects: int = 40

    def __post_init__(self, **kwargs: Any) -> None:
        if not 1 <= self.max_objects <= MAX_OBJECTS:
            raise InputError(f"max_objects must lie between 1 and {MAX_OBJECTS:,}, not {self.max_objects}")
        if min(self.noun_temperature, self.label_temperature) <= 0:
            raise InputError("noun_temperature and label_temperature must be above 0")
        super().__post_init__(**kwargs)
