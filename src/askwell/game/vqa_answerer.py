"""An answerer that shares no model with a player: annotations for what they settle, and BLIP-VQA for the rest."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL.Image import Image
from pydantic import TypeAdapter
from transformers import AutoModelForVisualQuestionAnswering, PreTrainedConfig, PreTrainedModel
from typing_extensions import TypedDict

from askwell.core.files import AnyPath, atomic_path, user_path
from askwell.core.records import FORMAT_VERSION, Answer, Scene
from askwell.data.lines import read_records
from askwell.data.photo_folder import PhotoFolder
from askwell.data.replies import read_reply
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.models.frozen.hub_model import FrozenModel, load_tokenizer
from askwell.vision.cache import file_digest

BLIP_VQA = {"id": "Salesforce/blip-vqa-base", "revision": "787b3d35d57e49572baabd22884b3d5a05acf072"}


class _Line(TypedDict):
    key: str
    answer: Answer


class VqaAnswerer:
    """An `Answerer`. What is left of a question that the boxes bear out is put to a VQA model, on the target's crop.

    Args:
        photos: The folder of the scenes' photos.
        categories: Names and their supercategories, where scenes have others than COCO's.
        cache: A file that keeps the model's answers between runs.
        model: The `id` and `revision` of a BLIP-VQA model. It is loaded when it is first needed.
        placement: Its `device` and `dtype`.
    """

    def __init__(
        self,
        photos: AnyPath,
        categories: Mapping[str, str] | None = None,
        cache: AnyPath | None = None,
        model: Mapping[str, Any] = BLIP_VQA,
        **placement: Any,
    ) -> None:
        self._photos, self._scripted = PhotoFolder(photos), ScriptedAnswerer(categories)
        self._model, self._placement, self._cache = model, placement, user_path(cache) if cache else None
        lines = read_records(self._cache, TypeAdapter(_Line)) if self._cache and self._cache.exists() else ()
        self._known = {line["key"]: line["answer"] for _, line in lines}

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The answer to each question about the object of its scene at the index `target`."""
        answers, known = self._scripted.answer(scenes, questions, targets), len(self._known)
        for place, (scene, question, target) in enumerate(zip(scenes, questions, targets, strict=True)):
            if answers[place] == "n/a" and (reading := self._scripted.read(question)) and reading.unsettled:
                answers[place] = self._look(scene, question, target)
        if self._cache and len(self._known) > known:
            self._save(self._cache)
        return answers

    def _look(self, scene: Scene, question: str, target: int) -> Answer:
        box = [round(float(side), 2) for side in scene.objects[target].box]
        photo = file_digest(self._photos.get(scene.file_name, scene.image_id))
        key = json.dumps([*self._model.values(), photo, [scene.width, scene.height], box, question])
        if key not in self._known:
            said = _Blip.shared(**self._model, **self._placement)(_crop(self._photos.attach(scene), target), question)
            self._known[key] = read_reply(said).answer
        return self._known[key]

    def _save(self, path: Path) -> None:
        lines = ({"key": key, "answer": x, "format_version": FORMAT_VERSION} for key, x in self._known.items())
        with atomic_path(path) as draft:
            draft.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")


class _Blip(FrozenModel):
    _seen: tuple[Image, Any] | None = None

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        return self._from_pretrained(AutoModelForVisualQuestionAnswering, config)

    @cached_property
    def tokenizer(self) -> Any:
        return load_tokenizer(self.id, self.revision)

    def __call__(self, photo: Image, question: str) -> str:
        """The first word of `generate`'s answer. A game asks about one crop several times, so the last is kept."""
        tokens = self.tokenizer(question, truncation=True, return_tensors="pt").input_ids.to(self.device)
        start = tokens.new_tensor([[self.model.decoder_start_token_id]])
        with self._running():
            if (seen := self._seen) is None or seen[0] != photo:
                self._seen = seen = photo, self.model.vision_model(self._pixels([photo]).pixel_values)[0]
            asked = self.model.text_encoder(input_ids=tokens, encoder_hidden_states=seen[1])[0]
            logits = self.model.text_decoder(input_ids=start, encoder_hidden_states=asked, use_cache=False).logits
        return str(self.tokenizer.decode(logits[0, -1].argmax()))


def _crop(scene: Scene, target: int) -> Image:
    assert scene.image is not None
    (x, y, width, height), photo = scene.objects[target].box, scene.image
    across, down = photo.width / scene.width, photo.height / scene.height
    left, top = int(x * across), int(y * down)
    return photo.crop((left, top, left + max(round(width * across), 1), top + max(round(height * down), 1)))
