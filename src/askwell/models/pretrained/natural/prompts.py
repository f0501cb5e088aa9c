"""What the language model is told before it writes a question."""

from dataclasses import dataclass, field

from PIL.Image import Image

from askwell.core.writer import Exchange


@dataclass(frozen=True)
class Prompt:
    """The `words` for what is in a photo, its subject first; what to ask `about`; and the conversation so far."""

    words: tuple[str, ...]
    about: str = ""
    history: tuple[Exchange, ...] = ()
    image: Image | None = field(default=None, compare=False, repr=False)

    @property
    def answered(self) -> tuple[Exchange, ...]:
        """The history to build on. After a skipped question there is none, and the conversation starts afresh."""
        return tuple(turn for turn in self.history if turn.answer) if self.history and self.history[-1].answer else ()

    def text(self, turns: int) -> str:
        """The lines that the question follows. They hold the last `turns` of the history."""
        lines = [f"Photo: {', '.join(self.words)}"]
        for question, answer in self.answered[-turns:]:
            lines += [f"Q: {question}", f"A: {answer}"]
        if self.about:
            lines.append(f"Ask about: {self.about}")
        return "\n".join([*lines, "Q:"])
