"""The appearance cache: a safetensors file with the appearance of every annotated object of some photos."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL.Image import Image
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path, check_format_version, user_path
from askwell.core.records import FORMAT_VERSION, Scene
from askwell.data.appearance import from_codes, to_codes
from askwell.data.image_index import ImageIndex
from askwell.data.orientation import upright_scene
from askwell.data.photos import find_photos, measure_photo, relative_name
from askwell.data.report import Report
from askwell.data.text import existing_file
from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL
from askwell.vision.cache import PhotoCache
from askwell.vision.image_text import ObjectEmbedder


class AppearanceCache(PhotoCache[np.ndarray]):
    """Maps an image id to the codes of its objects' appearance, int8 [objects, size]."""

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `with_appearance` wrote."""
        try:
            with safe_open(existing_file(path), framework="numpy") as file:
                header = json.loads((file.metadata() or {})["askwell"])
                codes = file.get_tensor("appearance")
        except (OSError, SafetensorError, KeyError) as error:
            raise InputError(f"{path}: not a cache of objects' appearance ({error})") from error
        check_format_version(header["format_version"], path)
        rows = np.split(codes, np.cumsum(list(header["counts"].values()), dtype=int))[:-1]
        return cls(header["model"], dict(zip(header["counts"], rows, strict=True)), header["digests"])

    def save(self, path: str | Path) -> None:
        """Write the tensor `appearance` [objects, size], with each image's number of objects in the metadata."""
        counts = {image_id: len(codes) for image_id, codes in self.items()}
        header = {"format_version": FORMAT_VERSION, "model": self.model, "counts": counts, "digests": self.digests}
        codes = np.concatenate(list(self.values()) or [np.zeros((0, 0), dtype=np.int8)])
        with atomic_path(path) as draft:
            save_file({"appearance": codes}, draft, metadata={"askwell": json.dumps(header)})


def with_appearance(
    scenes: Iterable[Scene],
    photos: AnyPath,
    cache: AnyPath,
    model: Mapping[str, Any] = IMAGE_TEXT_MODEL,
    **placement: Any,
) -> list[Scene]:
    """Those of `scenes` that have objects and a photo in the folder `photos`, with an appearance on every object.

    Only what the file `cache` lacks is computed, so an interrupted call resumes, and a repeated one loads no model.
    `model` holds an `id` and a `revision`, and `placement` may hold `device` and `dtype`.
    """
    found = photographed((scene for scene in scenes if scene.objects), photos)

    def embed(images: Sequence[Image], image_ids: Sequence[str]) -> list[np.ndarray]:
        embedder = ObjectEmbedder.shared(**model, **placement)
        seen = [embedder(replace(found[key][0], image=image)) for image, key in zip(images, image_ids, strict=True)]
        return [to_codes(np.array([item.appearance for item in scene.objects])) for scene in seen]

    def boxes(image_id: str) -> str:
        scene = found[image_id][0]
        return str([float(n) for n in (scene.width, scene.height, *(n for item in scene.objects for n in item.box))])

    stored = AppearanceCache.resume(user_path(cache), model)
    stored.update_by_id(user_path(cache), {key: file for key, (_, file) in found.items()}, embed, context=boxes)
    return [_with_codes(scene, stored[key]) for key, (scene, _) in found.items() if key in stored]


def photographed(scenes: Iterable[Scene], photos: AnyPath) -> dict[str, tuple[Scene, Path]]:
    """By image id, each scene that has a photo in the folder `photos`, upright as that photo is, and its file."""
    root, files, report = user_path(photos), find_photos(photos), Report(format="scenes")
    index, paths = ImageIndex((name, relative_name(path, root)) for name, path in files.items()), list(files.values())
    found = {}
    for scene in scenes:
        if (position := index.find(scene.file_name or scene.image_id)) is None:
            continue
        try:
            upright = upright_scene(scene, *measure_photo(paths[position]), report, scene.image_id)
        except InputError as error:
            report.skip("photo that can't be read", str(error))
        else:
            found[scene.image_id] = upright, paths[position]
    report.log(str(photos))
    return found


def _with_codes(scene: Scene, codes: np.ndarray) -> Scene:
    pairs = zip(scene.objects, from_codes(codes), strict=True)
    return replace(scene, objects=tuple(replace(item, appearance=vector) for item, vector in pairs))
