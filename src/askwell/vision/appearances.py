"""The appearance cache: a safetensors file with the appearance of every annotated object of some photos."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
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
from askwell.data.orientation import upright_scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.photos import measure_photo
from askwell.data.report import Report
from askwell.data.text import existing_file
from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL
from askwell.models.frozen.in_step import in_step, photos_at_once
from askwell.vision.cache import PhotoCache, file_digest
from askwell.vision.image_text import ObjectEmbedder


class AppearanceCache(PhotoCache[np.ndarray]):
    """Maps the digest of a photo and its boxes to the codes of their appearance, int8 [objects, size].

    Image ids would not do as keys: two files of annotations may both number their images from 0.
    """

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
        keys = [header["digests"][name] for name in header["counts"]]
        entries = dict(zip(keys, rows, strict=True))
        return cls(header["model"], entries, {key: key for key in keys}, header.get("model_files"))

    def save(self, path: str | Path) -> None:
        """Write the tensor `appearance` [objects, size], with each image's number of objects in the metadata."""
        counts = {key: len(codes) for key, codes in self.items()}
        header = {"format_version": FORMAT_VERSION, "model": self.model, "counts": counts, "digests": self.digests}
        header["model_files"] = self.model_files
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
    found = photographed((scene for scene in scenes if scene.objects), photos).values()
    keyed = [(file_digest(file, _geometry(scene)) or "", scene, file) for scene, file in found]
    scene_of, files = {key: scene for key, scene, _ in keyed}, {key: file for key, _, file in keyed}

    def embed(images: Sequence[Image], keys: Sequence[str]) -> list[np.ndarray]:
        embedder = ObjectEmbedder.shared(**model, **placement)
        pairs = zip(images, keys, strict=True)
        seen = in_step(
            [partial(embedder, replace(scene_of[key], image=image)) for image, key in pairs], embedder.device
        )
        return [to_codes(np.array([item.appearance for item in scene.objects])) for scene in seen]

    stored = AppearanceCache.resume(user_path(cache), model)
    stored.update(
        user_path(cache), files, embed, photos_at_once(placement.get("device", "cpu")), {key: key for key in files}
    )
    return [_with_codes(scene, stored[key]) for key, scene, _ in keyed if key in stored]


def _geometry(scene: Scene) -> str:
    return str([float(n) for n in (scene.width, scene.height, *(n for item in scene.objects for n in item.box))])


def photographed(scenes: Iterable[Scene], photos: AnyPath) -> dict[str, tuple[Scene, Path]]:
    """By image id, each scene that has a photo in the folder `photos`, upright as that photo is, and its file."""
    folder, report, found = PhotoFolder(photos), Report(format="scenes"), {}
    for scene in scenes:
        if (path := folder.find(scene.file_name or scene.image_id)) is None:
            continue
        try:
            upright = upright_scene(scene, *measure_photo(path), report, scene.image_id)
        except InputError as error:
            report.skip("photo that can't be read", str(error))
        else:
            found[scene.image_id] = upright, path
    report.log(str(photos))
    return found


def _with_codes(scene: Scene, codes: np.ndarray) -> Scene:
    pairs = zip(scene.objects, from_codes(codes), strict=True)
    return replace(scene, objects=tuple(replace(item, appearance=vector) for item, vector in pairs))
