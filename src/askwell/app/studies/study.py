"""A study is a folder: `study.json` with what participants are shown, `photos/`, and `responses.sqlite`."""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, check_format_version, progress, user_path
from askwell.data.fields import validate
from askwell.data.photos import load_photo
from askwell.data.text import read_json

STUDY_VERSION = 3
"""Of `study.json`. Older ones are read as they are: 2 has no `has_photos`, and 1 also no `id` and no `also_correct`."""

Kind = Literal["guessing", "rating"]
GRADES = (1, 2, 3)


@dataclass(frozen=True)
class Item:
    """What one screen shows: a dialogue about `scene` with its `target`, or a `question` to rate.

    Items of one `subject` are about the same picture. A question that several `systems` wrote is one item.
    An empty question is shown to nobody.
    A detector may put several boxes on the target: `target` is the best, and the others are `also_correct`.
    """

    subject: int
    image_id: str
    systems: list[str]
    question: str = ""
    scene: dict[str, Any] = field(default_factory=dict)
    history: list[dict[str, str]] = field(default_factory=list)
    target: int | None = None
    also_correct: list[int] = field(default_factory=list)

    def is_right(self, clicked: int) -> bool:
        """Whether the object counts as the target, as it does for the model."""
        return clicked == self.target or clicked in self.also_correct


@dataclass(frozen=True)
class Study:
    """The fixed part of a study. An item is known by its position in `items`. `id` is drawn when the study is made."""

    folder: Path
    kind: Kind
    systems: list[str]
    items: Annotated[list[Item], Field(min_length=1)]
    seed: int
    id: str = ""
    has_photos: bool = True

    @classmethod
    def load(cls, folder: AnyPath) -> Self:
        """Read a folder that `askwell study guessing` or `askwell study rating` made."""
        path = user_path(folder) / "study.json"
        document = read_json(path)
        if not isinstance(document, dict):
            raise InputError(f"{path}: is not a study")
        check_format_version(document.get("format_version"), path, STUDY_VERSION)
        has_photos = document.get("kind") == "rating" or any(path.parent.glob("photos/*.jpg"))  # before version 3
        return validate(TypeAdapter(cls), {"has_photos": has_photos} | document | {"folder": path.parent}, path)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that participants are shown, and when the study is made anew."""
        shown = [(item.subject, item.image_id, item.question, item.scene, item.history) for item in self.items]
        return hashlib.sha256(json.dumps([self.id, self.kind, shown], sort_keys=True).encode()).hexdigest()

    @cached_property
    def screens(self) -> list[list[int]]:
        """For each screen that a participant gets, the items that can fill it.

        Raters get every item. A second dialogue about a picture would give its target away, so guessers get one.
        """
        screens = defaultdict(list)
        for position, item in enumerate(self.items):
            if self.shows(item):
                screens[item.subject if self.kind == "guessing" else position].append(position)
        return list(screens.values())

    @cached_property
    def subjects(self) -> set[int]:
        """The numbers of its pictures."""
        return {item.subject for item in self.items}

    def shows(self, item: Item) -> bool:
        """Whether the item is for participants. An empty prediction leaves nothing to rate."""
        return self.kind == "guessing" or bool(item.question)

    def accepts(self, item: int, value: int) -> bool:
        """Whether the study has that item, and `value` is one of its objects or a grade."""
        if item not in range(len(self.items)):
            return False
        return value in (GRADES if self.kind == "rating" else range(len(self.items[item].scene["objects"])))

    def photo(self, subject: int) -> Path | None:
        """The subject's photo, once it is known to be whole. A guessing study may have been made without any."""
        if not self.has_photos:
            return None
        load_photo(path := photo_path(self.folder, subject))
        return path

    def check_photos(self) -> None:
        """Refuse a study of which a photo is missing or damaged."""
        for subject in progress(sorted(self.subjects), "Checking photos"):
            self.photo(subject)


def photo_path(folder: Path, subject: int) -> Path:
    """Where a study keeps its copy of a subject's photo."""
    return folder / "photos" / f"{subject}.jpg"
