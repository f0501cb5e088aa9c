"""Frozen vision models, and caches of their outputs."""

from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL
from askwell.vision.appearances import with_appearance
from askwell.vision.backbone import Backbone
from askwell.vision.detections import DetectionCache
from askwell.vision.detector import Detector
from askwell.vision.features import FeatureCache
from askwell.vision.finder import Finder
from askwell.vision.image_text import ObjectEmbedder, TextEmbedder
from askwell.vision.prompted import PromptedDetector
from askwell.vision.sights import cached_sights

__all__ = [
    "IMAGE_TEXT_MODEL",
    "Backbone",
    "DetectionCache",
    "Detector",
    "FeatureCache",
    "Finder",
    "ObjectEmbedder",
    "PromptedDetector",
    "TextEmbedder",
    "cached_sights",
    "with_appearance",
]
