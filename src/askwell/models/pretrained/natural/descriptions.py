"""Has the frozen base say what is in photos, and keeps the results, so that a photo is looked at only once."""

import hashlib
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
    """The base's reply to a `message`, which by then holds the photo's image tokens."""

    text: str
    message: ImageMessage


class Describer:
    """Remembers the latest photos in memory, by their pixels, so that a later turn of a conversation is quick."""

    def __init__(self, base: LanguageModel) -> None:
        self.base, self._known = base, Recent[tuple[str, str], Description](_REMEMBERED)

    def describe(
        self, messages: Sequence[ImageMessage], opening: str = "", cache: Path | None = None
    ) -> list[Description]:
        """The first sentence of each reply, after the words `opening`. A `cache` folder keeps them for other runs."""
        keys = [(x.key, opening) for x in messages]
        by_key = dict(zip(keys, messages, strict=True))
        return self._known.values(keys, lambda new: self._describe([by_key[key] for key in new], opening, cache))

    def _describe(
        self, messages: list[ImageMessage], opening: str, cache: Path | None
    ) -> dict[tuple[str, str], Description]:
        found = {(x.key, opening): y for x in messages if cache and (y := _read(self._file(x, opening, cache), x))}
        new = [x for x in messages if (x.key, opening) not in found]
        replies = decoding.reply(self.base, [Prompt(opening, x) for x in new], self.base.config.description_length)
        for message, text in zip(new, replies, strict=True):
            found[message.key, opening] = Description(text, message)
            if cache and message.encoded is not None:
                with atomic_path(self._file(message, opening, cache)) as draft:
                    save_file(message.encoded._asdict(), draft, metadata={"description": text})
        return found

    def _file(self, message: ImageMessage, opening: str, cache: Path) -> Path:
        """Its name is a digest of all that decides its content, so a changed photo or model gets a new file."""
        config = self.base.config
        settings = config.base_revision, config.image_options, config.description_length, self.base.dtype
        return (
            cache / f"{hashlib.sha256(repr((*settings, message.key, opening)).encode()).hexdigest()[:32]}.safetensors"
        )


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
            return Description(file.metadata()["description"], message)
    except (OSError, SafetensorError):
        return None
