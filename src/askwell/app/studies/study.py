"""A study is a folder: `study.json` with what participants are shown, `photos/`, and `responses.sqlite`."""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, check_format_version
from askwell.data.fields import validate
from askwell.data.text import read_json

Kind = Literal["guessing", "rating"]
GRADES = {1: "Poor", 2: "Fair", 3: "Good"}


@dataclass(frozen=True)
class Item:
    """What one screen shows: a dialogue about `scene` with its `target`, or a `question` to rate.

    Items of one `subject` are about the same picture. A question that several `systems` wrote is one item.
    """

    subject: int
    image_id: str
    systems: list[str]
    question: str = ""
    scene: dict[str, Any] = field(default_factory=dict)
    history: list[dict[str, str]] = field(default_factory=list)
    target: int | None = None


@dataclass(frozen=True)
class Study:
    """The fixed part of a study. An item is known by its position in `items`."""

    folder: Path
    kind: Kind
    systems: list[str]
    items: Annotated[list[Item], Field(min_length=1)]
    seed: int

    @classmethod
    def load(cls, folder: AnyPath) -> Self:
        """Read a folder that `askwell study guessing` or `askwell study rating` made."""
        path = Path(folder).expanduser() / "study.json"
        document = read_json(path)
        if not isinstance(document, dict):
            raise InputError(f"{path}: is not a study")
        check_format_version(document.get("format_version"), path)
        return validate(TypeAdapter(cls), document | {"folder": path.parent}, path)

    def photo(self, item: Item) -> bytes | None:
        """The item's photo as JPEG, if it has one."""
        path = photo_path(self.folder, item.subject)
        return path.read_bytes() if path.exists() else None

    def schedule(self, participant: int) -> list[int]:
        """The items of the participant who arrived as number `participant`, in an order of their own.

        Raters get every item. A second dialogue about a picture would give its target away, so guessers get one,
        in a Latin square: each sees the systems equally often, and S in a row see all dialogues of S systems.
        """
        positions = list(range(len(self.items)))
        if self.kind == "guessing":
            by_subject = defaultdict(list)
            for position, item in enumerate(self.items):
                by_subject[item.subject].append(position)
            positions = [choices[(subject + participant) % len(choices)] for subject, choices in by_subject.items()]
        random.Random(f"{self.seed}/{participant}").shuffle(positions)
        return positions


def photo_path(folder: Path, subject: int) -> Path:
    """Where a study keeps its copy of a subject's photo."""
    return folder / "photos" / f"{subject}.jpg"
