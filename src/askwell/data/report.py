"""What a reader skipped or changed, so that neither happens silently."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

_EXAMPLES = 5
logger = logging.getLogger("askwell.data")


class Finding(BaseModel):
    """How often one thing happened, and the first few places."""

    count: int = 0
    places: list[str] = []

    def examples(self) -> str:
        """The places as one line that is safe to print."""
        text = "; ".join(self.places) + "; ..." * (self.count > len(self.places))
        return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


class Report(BaseModel):
    """A file's format, and its findings by reason: `skipped` were left out, `noted` were kept or repaired."""

    format: str
    columns: dict[str, list[str]] = {}
    """Of a table: the headers that were read as each thing, and those that weren't used."""
    splits: dict[str, list[int]] = {}
    """Of a data set with splits: the positions of each one's rows."""
    skipped: dict[str, Finding] = {}
    noted: dict[str, Finding] = {}

    def skip(self, reason: str, place: str) -> None:
        """Record that something at `place` was left out."""
        _count(self.skipped, reason, place)

    def note(self, reason: str, place: str) -> None:
        """Record that something unusual at `place` was kept or repaired."""
        _count(self.noted, reason, place)

    def lines(self) -> list[str]:
        """One line of text for each finding."""
        return [
            f"{kind} {found.count:,}: {reason} ({found.examples()})"
            for kind, findings in (("skipped", self.skipped), ("noted", self.noted))
            for reason, found in findings.items()
        ]

    def log(self, source: Path | str) -> None:
        """Warn of each finding."""
        for line in self.lines():
            logger.warning("%s: %s", source, line)


@contextmanager
def unreported() -> Iterator[None]:
    """Hold back the readers' warnings."""
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _count(findings: dict[str, Finding], reason: str, place: str) -> None:
    if reason not in findings:
        findings[reason] = Finding()
    found = findings[reason]
    found.count += 1
    if found.count <= _EXAMPLES:
        found.places.append(place)
