"""What the language model reads before it writes a question."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from PIL.Image import Image
from torch import Tensor

from askwell.core.writer import DialogueState, Exchange

LAST_ANSWER_BYTES, _CONTEXT_BYTES, _OTHER_BYTES = 400, 300, 120
"""No token is shorter than a byte, so these bound a prompt's cost in any script."""


class EncodedMessage(NamedTuple):
    """A message's token ids [T], and the embeddings [n, H] that replace its n image placeholders."""

    ids: Tensor
    image_tokens: Tensor


@dataclass(eq=False)
class ImageMessage:
    """A user's chat message: a photo and an instruction. It keeps its encoding, so the photo is encoded once."""

    image: Image
    instruction: str
    encoded: EncodedMessage | None = field(default=None, repr=False)

    @cached_property
    def key(self) -> str:
        """A digest of the pixels and the instruction."""
        return hashlib.sha256(repr((self.image.size, self.instruction)).encode() + self.image.tobytes()).hexdigest()


class Prompt(NamedTuple):
    """The text that the model continues. After a `message`, the text is the start of the assistant's reply."""

    text: str
    message: ImageMessage | None = None


@dataclass(frozen=True)
class DescribedState(DialogueState):
    """A dialogue's state, with its photo put into words.

    Attributes:
        seen: One sentence, or else the names of things with the subject first. It is empty for a blank picture.
        message: The photo, as a base that sees images is shown it.
        sureness: The base's probability of each word of its sentence.
    """

    seen: tuple[str, ...] = ()
    message: ImageMessage | None = None
    sureness: Mapping[str, float] = field(default_factory=dict, compare=False)

    def recent_turns(self, count: int) -> list[Exchange]:
        """The last `count` answered turns, shortened. After a skipped question the conversation starts afresh."""
        if not (self.history and self.history[-1].answer):
            return []
        *earlier, last = [turn for turn in self.history if turn.answer][-count:]
        limits = [*((turn, _OTHER_BYTES) for turn in earlier), (last, LAST_ANSWER_BYTES)]
        return [Exchange(_end(turn.question, _OTHER_BYTES), _end(turn.answer, limit)) for turn, limit in limits]

    def prompt(self, turns: int) -> Prompt:
        """The description, what the caller knows, the last `turns` of the conversation, and the topic.

        A follow-up is written without the pixels, like the conversations that it is learned from.
        """
        recent, description = self.recent_turns(turns), _start(", ".join(self.seen), _CONTEXT_BYTES)
        message = None if recent else self.message
        lines = [f" {description}" if message else f"Photo: {description}"]
        if self.audience:
            lines.append(f"Asking a {self.audience}")
        if self.context:
            lines.append(f"Known: {_start(self.context, _CONTEXT_BYTES)}")
        for question, answer in recent:
            lines += [f"Q: {question}", f"A: {answer}"]
        if self.about:
            lines.append(f"Ask about: {_start(self.about, _OTHER_BYTES)}")
        return Prompt("\n".join([*lines, "Q:"]), message)


def turn_text(turn: Exchange) -> str:
    """One turn, shortened, up to where the next question would begin."""
    return f"Q: {_end(turn.question, _OTHER_BYTES)}\nA: {_end(turn.answer, LAST_ANSWER_BYTES)}\nQ:"


def _start(text: str, limit: int) -> str:
    return _one_line(text)[:limit].decode(errors="ignore")


def _end(text: str, limit: int) -> str:
    """A long answer is followed up where it ends."""
    return _one_line(text)[-limit:].decode(errors="ignore")


def _one_line(text: str) -> bytes:
    """A line break would let a text pass for another part of the prompt."""
    return " ".join(text.split()).encode(errors="replace")
