"""The Oracle with the frozen models that it reads through: from texts and scenes to judgements."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.records import Scene, SceneObject
from askwell.game.english.wording import spoken
from askwell.game.requests.reader import RequestReader
from askwell.game.visual.words import WordEncoder
from askwell.models.pretrained.game.oracle import Judgement, VisionOracleModel
from askwell.models.pretrained.game.person_labels import PersonLabelModel
from askwell.models.pretrained.game.places import Objects
from askwell.models.pretrained.game.precision import in_float32
from askwell.models.pretrained.game.reader import MATCHES, Meanings, Parse, Words
from askwell.vision.boxes import corners_of, overlaps
from askwell.vision.image_text import TextEmbedder
from askwell.writers.forms import FORMS, PLAIN_NOUN, Form, questions_about

PERSON = "person"
_IMAGINED, _IMAGINED_BLUR = 128, 0.025
_NEW_KIND = 0.35
"""The chance that an object which the scene lacks has none of the scene's labels."""
_RAREST_NAME = 0.02
_ONE_THING = 0.5
"""Detected boxes that overlap more than this aren't counted against each other."""
_LABEL_TOKENS = 10
_MOST_READINGS = 256
_OPENER = re.compile(r"^(?:is|are|does|do) (?:it|he|she|they|this|that)\b\s*|\s*\?+\s*$")
_OWN_QUESTIONS = (*(form.filled(PLAIN_NOUN) for form in FORMS), "is it a person?")
"""These are always read as one batch, whose parse is then remembered. The last tells which labels are people's."""
_CERTAIN, _RIVALRY = 9.0, 4.0
"""Logits. Two labels of one scene are meant to differ, so one covers the other only where the reader is sure."""


@dataclass
class EncodedScene:
    """A scene as the models take it."""

    objects: Objects
    labels: list[str]
    detected: Tensor  # [N]: the boxes that a detector proposed
    people: Tensor  # [L + 1]: the probability that each label is a person's

    def as_spoken(self, chances: Tensor) -> Tensor:
        """[..., L] from `chances` [..., L + 1] of the labels: every person's label counts as "person"."""
        is_person, spoken = self.people[:-1] > 0.5, chances[..., :-1]
        if not is_person.any():
            return spoken
        merged = spoken * ~is_person
        merged[..., self.labels.index(PERSON)] = spoken[..., is_person].sum(-1)
        return merged


class TextGrounder:
    """Loads each frozen model when it is first needed, and remembers what it has read.

    `dtype` is the precision of the image-text model. Without `person_labels`, the Oracle tells people's labels.
    """

    requests: RequestReader | None = None
    """Reads requests and descriptions, if the checkpoint has one."""

    def __init__(
        self, oracle: VisionOracleModel, dtype: torch.dtype | None = None, person_labels: PersonLabelModel | None = None
    ) -> None:
        self.oracle, self.config, self.dtype = in_float32(oracle), oracle.config, dtype or oracle.dtype
        self._person_labels = person_labels and in_float32(person_labels)
        self._people = lru_cache(maxsize=_MOST_READINGS)(self._people_anew)
        self._read = lru_cache(maxsize=_MOST_READINGS)(self._read_anew)
        self._parse = lru_cache(maxsize=_MOST_READINGS)(self._parse_anew)
        spots = torch.quasirandom.SobolEngine(3).draw(_IMAGINED) + 0.5 / _IMAGINED
        sides = (0.04 * 12 ** spots[:, 2:]).expand(-1, 2)
        self._imagined = torch.cat([sides / 4 + spots[:, :2] * (1 - sides / 2), sides], dim=1)

    @torch.no_grad()
    def encode(self, scene: Scene) -> EncodedScene:
        """Beside the scene's objects it holds imagined ones of all sizes, all over the photo."""
        items, config, count = scene.objects, self.config, len(scene.objects)
        chances = [_names_of(item) for item in items]
        labels = list(dict.fromkeys(name for names in chances for name in names))
        if PERSON not in labels and (self._people(tuple(labels)) > 0.5).any():
            labels.append(PERSON)
        names = torch.tensor([[names.get(label, 0.0) for label in labels] for names in chances]).view(
            count, len(labels)
        )
        names = torch.cat([names, (1 - names.sum(-1, keepdim=True)).clamp(min=0)], dim=1)
        detected = torch.tensor([item.score is not None for item in items])
        presence = torch.tensor([1.0 if item.score is None else item.score for item in items]).clamp(1e-3, 1)
        usual = (1 - _NEW_KIND) * (presence @ names) / presence.sum()
        usual[-1] += _NEW_KIND
        corners = corners_of(scene)
        boxes = torch.cat([(corners[:, :2] + corners[:, 2:]) / 2, (corners[:, 2:] - corners[:, :2]).clamp(1e-4)], dim=1)
        blur = config.blur + config.detection_blur * boxes[:, 2:] * detected[:, None]
        same = torch.eye(count, dtype=torch.bool) | (overlaps(corners, corners) > _ONE_THING) & detected
        tensors = (
            torch.cat([boxes, self._imagined]),
            torch.cat([blur, blur.new_full((_IMAGINED, 2), _IMAGINED_BLUR)]),
            torch.cat([names, usual.expand(_IMAGINED, -1)]),
            presence,
            torch.cat([(~same).float(), torch.ones(_IMAGINED, count)]),
            self._appearance(items),
        )
        device = self.oracle.device
        unseen = config.unseen_peers * float(detected.float().mean())
        objects = Objects(*(tensor.to(device) for tensor in tensors), unseen_peers=unseen)  # type: ignore[misc, arg-type]
        people = self._people(tuple(labels))
        return EncodedScene(objects, labels, detected.to(device), torch.cat([people, people.new_zeros(1)]))

    @torch.no_grad()
    def judge(
        self, texts: Sequence[str], view: EncodedScene, describe: bool | None = None
    ) -> tuple[Meanings, Judgement]:
        """Read `texts`, and judge them against every box.

        The image-text model's text tower is slow. By default it gets only the texts that ask about more than a colour.
        """
        meanings, descriptions = self.read(texts, view.labels), None
        if describe is not False and view.objects.appearance.any():
            rows = [row for row, needs in enumerate(meanings.slot("needs").tolist()) if describe or needs[2] > 0.5]
            descriptions = view.objects.appearance.new_zeros(len(texts), self.config.appearance_size)
            if rows:
                descriptions[rows] = self.describe([texts[row] for row in rows])
        return meanings, self.oracle.judge(meanings, view.objects, descriptions)

    def describe(self, texts: Sequence[str]) -> Tensor:
        """[texts, E]: the image-text embeddings of what the texts say of an object."""
        model = self.named("image_text_model") | self.oracle.hub_options
        embedder = TextEmbedder.shared(**model, device=self.oracle.device, dtype=self.dtype)
        return torch.from_numpy(embedder([_OPENER.sub("", text.lower()) for text in texts])).to(self.oracle.device)

    @torch.no_grad()
    def read(self, texts: Sequence[str], labels: Sequence[str]) -> Meanings:
        """What `texts` ask about objects with `labels`.

        Where a text is one of the player's forms with one of these labels, the label is taken as said, and the rest is
        read with a plain noun in its place. Else "white pawn" would be half true of a black one, and "top hat" a place.
        """
        pointed = [_pointed_at(text, labels) for text in texts]
        plain = [found[0].filled(PLAIN_NOUN) if found else text for text, found in zip(texts, pointed, strict=True)]
        batch = _OWN_QUESTIONS if set(plain) <= set(_OWN_QUESTIONS) else tuple(dict.fromkeys(plain))
        rows = {text: row for row, text in enumerate(batch)}
        meanings = self._read(batch, tuple(labels))[torch.tensor([rows[t] for t in plain], device=self.oracle.device)]
        if not (said := sorted({found[1] for found in pointed if found})):
            return meanings
        kinds = self._read(tuple(FORMS[0].filled(labels[n]) for n in said), tuple(labels)).matches[..., :2].clone()
        kinds[..., 0] = 2 * kinds[..., 0] - _RIVALRY
        kinds[range(len(said)), said] = _CERTAIN
        if PERSON in labels and (person := labels.index(PERSON)) in said:
            kinds[said.index(person)] = torch.where(self._people(tuple(labels)) > 0.5, _CERTAIN, -_CERTAIN)[:, None]
        for row, (form, label) in ((row, found) for row, found in enumerate(pointed) if found):
            if form.topic == "landmark":
                meanings.matches[row, :, MATCHES.index("landmark")] = kinds[said.index(label), :, 0]
            else:
                meanings.matches[row, :, :2] = kinds[said.index(label)]
        return meanings

    def embed_labels(self, labels: Sequence[str]) -> Tensor:
        """[L, text_size]: a unit vector for each label."""
        return self._words(labels, _LABEL_TOKENS).sentences

    def _people_anew(self, labels: tuple[str, ...]) -> Tensor:
        """[L]: the probability that each label names a person."""
        if self._person_labels is None or not labels:
            people = self._read(_OWN_QUESTIONS, labels)[-1:].match("fits")[0]
        else:
            people = (self._person_labels(self.embed_labels(labels)).logits > 0).float()
        return people.maximum(people.new_tensor([label == PERSON for label in labels]))

    def _read_anew(self, texts: tuple[str, ...], labels: tuple[str, ...]) -> Meanings:
        with torch.autocast(self.oracle.device.type, enabled=False):
            meanings = self.oracle.reader.match(self._parse(texts), self._words(labels or ["object"], _LABEL_TOKENS))
        return replace(meanings, matches=meanings.matches[:, : len(labels)])

    def _parse_anew(self, texts: tuple[str, ...]) -> Parse:
        return self.oracle.reader.parse(self._words(texts, self.config.max_tokens))

    def _words(self, texts: Sequence[str], max_tokens: int) -> Words:
        model = self.named("text_encoder") | self.oracle.hub_options
        return WordEncoder.shared(**model, device=self.oracle.device)(texts, max_tokens)

    def named(self, field: str) -> dict[str, Any]:
        """The `id` and `revision` of the frozen model in a field of the config."""
        if not (description := getattr(self.config, field)):
            raise InputError(f"the Oracle's config names no {field}")
        return description

    def _appearance(self, items: Sequence[SceneObject]) -> Tensor:
        vectors = np.zeros((len(items), self.config.appearance_size), dtype=np.float32)
        for row, item in enumerate(items):
            if item.appearance is not None:
                if len(item.appearance) != vectors.shape[1]:
                    raise InputError(
                        f"scene: objects[{row}].appearance has {len(item.appearance)} values, where this model takes "
                        f"{vectors.shape[1]}. Leave it out, and pass the `image`."
                    )
                vectors[row] = item.appearance
        return torch.from_numpy(vectors)


def _pointed_at(text: str, labels: Sequence[str]) -> tuple[Form, int] | None:
    """The form that a text has, and the index of the label that fills it."""
    text = text.lower()
    found = ((questions_about(label).get(text), n) for n, label in enumerate(labels) if label in text)
    return next(((form, n) for form, n in found if form), None)


def _names_of(item: SceneObject) -> dict[str, float]:
    """The probability of each spoken name. A label that isn't the likeliest name was set by a person, and is sure."""
    is_named = bool(item.names) and item.names[0][0] == item.label
    names: dict[str, float] = Counter()  # type: ignore[assignment]
    for name, chance in item.names if is_named else [(item.label, 1.0)]:
        if (words := spoken(name)) and chance >= _RAREST_NAME:
            names[words] += chance
    total = max(sum(names.values()), 1)
    return {name: chance / total for name, chance in names.items()}
