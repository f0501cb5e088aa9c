"""Has the frozen base say what is in photos, and keeps the results, so that a photo is looked at only once."""

import hashlib
import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from askwell.core.files import atomic_path
from askwell.core.labels import plain
from askwell.core.recent import Recent
from askwell.core.records import Scene
from askwell.models.pretrained.natural import decoding
from askwell.models.pretrained.natural.gender import neutral
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.prompts import EncodedMessage, ImageMessage, Prompt

_REMEMBERED, _MOST_LABELS = 32, 8
_BLANK_RANGE = 8
"""Of 255 levels of brightness."""
_PREAMBLE = re.compile(
    r"^(in (this|the) \w+,? (we|i) can see|(this|the) (image|photo|picture) (shows|depicts|features)) ", re.IGNORECASE
)
_LAST_CLAUSE = re.compile(r"(?<=.{30})(,| with | and | while )(?!.*,).*$")


class Description(NamedTuple):
    """The base's reply to a `message`, which by then holds the photo's image tokens, and each word's probability."""

    text: str
    sureness: dict[str, float]
    message: ImageMessage


class Describer:
    """Remembers the latest photos in memory, by their pixels, so that a later turn of a conversation is quick."""

    def __init__(self, base: LanguageModel) -> None:
        self.base, self._known = base, Recent[str, Description](_REMEMBERED)

    def describe(self, messages: Sequence[ImageMessage], cache: Path | None = None) -> list[Description]:
        """The first sentence of each reply. A `cache` folder keeps them for other runs."""
        by_key = {x.key: x for x in messages}
        return self._known.values(
            [x.key for x in messages], lambda new: self._describe([by_key[x] for x in new], cache)
        )

    def _describe(self, messages: list[ImageMessage], cache: Path | None) -> dict[str, Description]:
        found = {x.key: y for x in messages if cache and (y := _read(self._file(x, cache), x))}
        new = [x for x in messages if x.key not in found]
        replies = decoding.reply(self.base, [Prompt("", x) for x in new], self.base.config.description_length)
        for message, reply in zip(new, replies, strict=True):
            text, pieces = self.base.text_of(reply.tokens), [self.base.tokenizer.decode([x]) for x in reply.tokens]
            found[message.key] = Description(text, sureness := sureness_of(pieces, reply.log_probs), message)
            if cache and message.encoded is not None:
                with atomic_path(self._file(message, cache)) as draft:
                    save_file(message.encoded._asdict(), draft, {"description": text, "sureness": json.dumps(sureness)})
        return found

    def _file(self, message: ImageMessage, cache: Path) -> Path:
        """Its name is a digest of all that decides its content, so a changed photo or model gets a new file."""
        config = self.base.config
        settings = config.base_revision, config.image_options, config.description_length, self.base.dtype
        return cache / f"{hashlib.sha256(repr((*settings, message.key)).encode()).hexdigest()[:32]}.safetensors"


def sureness_of(pieces: Sequence[str], log_probs: Sequence[float]) -> dict[str, float]:
    """The probability of each word that the tokens' `pieces` spell, where it first comes."""
    owners = [number for number, piece in enumerate(pieces) for _ in piece]
    found: dict[str, float] = {}
    for word in re.finditer(r"\w+", "".join(pieces)):
        log_prob = sum(log_probs[number] for number in set(owners[slice(*word.span())]))
        found.setdefault(word[0].lower(), round(math.exp(log_prob), 3))
    return found


def sentence_of(reply: str) -> str:
    """The description in the base's `reply`, which says nobody's gender. A clause that was cut short is dropped."""
    text = re.sub(r"(?i)\ba person and a person\b", "two people", _PREAMBLE.sub("", neutral(reply)))
    text = text if text.endswith(".") else _LAST_CLAUSE.sub("", text) + "."
    return text[:1].upper() + text[1:]


def labels_of(scene: Scene) -> tuple[str, ...]:
    """The different labels of a scene's largest objects."""
    objects = sorted(scene.objects, key=lambda item: -item.box.width * item.box.height)
    return tuple(dict.fromkeys(plain(item.label) for item in objects if item.label))[:_MOST_LABELS]


def is_blank(image: Image) -> bool:
    """Whether the picture is of one colour. The base would make something up."""
    darkest, brightest = image.convert("L").getextrema()
    return brightest - darkest < _BLANK_RANGE  # type: ignore[operator]


def _read(path: Path, message: ImageMessage) -> Description | None:
    """None if the file is missing or damaged, so that it is made again."""
    try:
        with safe_open(path, "pt") as file:
            message.encoded = EncodedMessage(*(file.get_tensor(name).clone() for name in EncodedMessage._fields))
            return Description(file.metadata()["description"], json.loads(file.metadata()["sureness"]), message)
    except (OSError, SafetensorError):
        return None
