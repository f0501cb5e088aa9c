"""Frozen vision models, the backbone and the detector, and caches of what they make of photos."""

from askwell.vision.backbone import Backbone
from askwell.vision.detections import DetectionCache
from askwell.vision.detector import Detector
from askwell.vision.features import FeatureCache

__all__ = ["Backbone", "DetectionCache", "Detector", "FeatureCache"]
