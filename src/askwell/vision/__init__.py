"""Frozen models that see, and caches of what they make of photos."""

from askwell.vision.appearances import with_appearance
from askwell.vision.backbone import Backbone
from askwell.vision.detections import DetectionCache
from askwell.vision.detector import Detector
from askwell.vision.features import FeatureCache
from askwell.vision.image_text import IMAGE_TEXT_MODEL, ObjectEmbedder, TextEmbedder

__all__ = [
    "IMAGE_TEXT_MODEL",
    "Backbone",
    "DetectionCache",
    "Detector",
    "FeatureCache",
    "ObjectEmbedder",
    "TextEmbedder",
    "with_appearance",
]
