"""The detection cache: a COCO instances file whose annotations carry the detector's scores."""

import gzip
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version
from askwell.core.records import FORMAT_VERSION, Box, Scene, SceneObject
from askwell.data.text import read_json
from askwell.models.frozen.in_step import in_step, photos_at_once
from askwell.vision.cache import CacheUpdate, PhotoCache

if TYPE_CHECKING:
    from askwell.vision.detector import Detector


class DetectionCache(PhotoCache[Scene]):
    """Maps an image id to its detected scene, in the pixels of the photo that was read."""

    @property
    def detector(self) -> dict[str, Any]:
        """The description of the detector, with its threshold."""
        return self.model

    def above(self, threshold: float) -> Self:
        """The cache that the same detector would have made with a higher threshold."""
        if threshold < self.detector["threshold"]:
            raise InputError(f"These detections were kept from {self.detector['threshold']} up, not from {threshold}.")
        scenes = {
            image_id: replace(scene, objects=tuple(item for item in scene.objects if (item.score or 0) > threshold))
            for image_id, scene in self.items()
        }
        return type(self)(self.detector | {"threshold": threshold}, scenes, self.digests, self.model_files)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `askwell detect` wrote."""
        coco = read_json(path)
        try:
            check_format_version(coco["info"]["format_version"], path)
            digests = {image["id"]: image["digest"] for image in coco["images"]}
            return cls(coco["info"]["detector"], _scenes_of(coco), digests, coco["info"].get("model_files"))
        except (KeyError, TypeError) as error:
            raise InputError(f"{path}: not a file of detections that `askwell detect` wrote ({error!r})") from error

    def save(self, path: str | Path) -> None:
        """Write the COCO file, gzipped if its name ends in `.gz`."""
        content = json.dumps(self._as_coco()).encode()
        with atomic_path(path) as draft:
            draft.write_bytes(gzip.compress(content, mtime=0) if draft.suffix == ".gz" else content)

    def _as_coco(self) -> dict[str, Any]:
        found = [(image_id, item) for image_id, scene in self.items() for item in scene.objects]
        categories = {label: number for number, label in enumerate(sorted({item.label for _, item in found}), 1)}
        return {
            "info": {"format_version": FORMAT_VERSION, "detector": self.detector, "model_files": self.model_files},
            "categories": [{"id": number, "name": label} for label, number in categories.items()],
            "images": [
                {
                    "id": image_id,
                    "file_name": scene.file_name,
                    "width": scene.width,
                    "height": scene.height,
                    "digest": self.digests[image_id],
                }
                for image_id, scene in self.items()
            ],
            "annotations": [
                {
                    "id": number,
                    "image_id": image_id,
                    "category_id": categories[item.label],
                    "bbox": list(item.box),
                    "area": round(item.box.width * item.box.height, 1),
                    "iscrowd": 0,
                    "score": item.score,
                }
                for number, (image_id, item) in enumerate(found, 1)
            ],
        }


def _scenes_of(coco: Mapping[str, Any]) -> dict[str, Scene]:
    labels = {category["id"]: category["name"] for category in coco["categories"]}
    objects = defaultdict(list)
    for item in coco["annotations"]:
        label, box = labels[item["category_id"]], Box(*item["bbox"])
        objects[item["image_id"]].append(SceneObject(label, box, str(item["id"]), score=item["score"]))
    return {
        image["id"]: Scene(
            image["width"], image["height"], tuple(objects[image["id"]]), image["id"], image["file_name"]
        )
        for image in coco["images"]
    }


def cache_detections(photos: Mapping[str, Path], path: Path, detector: "Detector") -> CacheUpdate:
    """Bring the detection cache at `path` up to date with the photos, given by image id."""

    def detect(images: Sequence[Image], image_ids: Sequence[str]) -> list[Scene]:
        pairs = zip(in_step([partial(detector, image) for image in images], detector.device), image_ids, strict=True)
        return [replace(scene, image=None, file_name=photos[key].name) for scene, key in pairs]

    cache = DetectionCache.resume(path, detector.description)
    cache.warn_of_others(path, photos)
    return cache.update(path, photos, detect, photos_at_once(detector.device))
