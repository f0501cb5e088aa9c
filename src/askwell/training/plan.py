"""Check all of a recipe's stages against the files and models that each will find, before the first one runs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel

from askwell.core.errors import InputError
from askwell.core.files import user_path
from askwell.data.inputs import check_not_input
from askwell.data.report import unreported
from askwell.data.text import existing_file
from askwell.models.base import AskwellModel
from askwell.models.building import build_config
from askwell.models.checkpoint import Checkpoint
from askwell.training.inputs import ReadBy
from askwell.training.settings import WRITTEN, ModelSettings


class Plan:
    """What the stages so far will have left: files, and a checkpoint with models in some `roles`.

    `roles` is None before there is a checkpoint. Paths in the `doomed` folders are about to be removed.
    """

    def __init__(self, initial: Checkpoint | None, doomed: Iterable[Path] = ()) -> None:
        self.roles = None if initial is None else set(initial.models)
        self.knows_roles = True
        """False after a stage that doesn't say which models it adds."""
        self._doomed = [folder.resolve() for folder in doomed]
        self._read: list[Path | str] = [] if initial is None else [initial.source]
        self._written: list[Path] = []

    def files(self, settings: BaseModel) -> None:
        """Check every path and model config in `settings`, however deep. A `Destination` is written, the rest read."""
        found = list(_leaves(settings, "", []))
        for key, value, marks in found:
            try:
                if isinstance(value, ModelSettings):
                    value.read()
                elif WRITTEN not in marks:
                    self.read(value, *(mark.read for mark in marks if isinstance(mark, ReadBy)))
            except InputError as error:
                raise InputError(f"{key}: {error}") from None
        for _, value, marks in found:
            if WRITTEN in marks:
                self.write(value)

    def read(self, path: Path, *readers: Callable[[Path], object]) -> None:
        """An input must be there and pass its `readers`, unless an earlier stage writes it."""
        place = user_path(path).resolve()
        if any(map(place.is_relative_to, self._written)):
            return
        if any(map(place.is_relative_to, self._doomed)):
            raise InputError(f"{path}: lies in the run that --overwrite removes; move it, or choose another output")
        if not place.is_dir():
            existing_file(path)
        with unreported():  # The stage will report what it skips.
            for read in readers:
                read(path)
        self._read.append(path)

    def write(self, path: Path) -> None:
        """Later stages may read this file, or what is in this folder. It mustn't replace an input."""
        check_not_input(path, self._read)
        self._written.append(user_path(path).resolve())

    def checkpoint(self) -> set[str]:
        """The roles so far, for a stage that uses `Run.checkpoint`."""
        if self.roles is None and self.knows_roles:
            raise InputError("needs a vocabulary: put a vocabulary stage before it, or set init")
        self.roles = self.roles or set()
        return self.roles

    def needs(self, *roles: str) -> None:
        """The checkpoint must have models in these roles."""
        held = self.checkpoint()
        if self.knows_roles and (missing := [role for role in roles if role not in held]):
            raise InputError(f"the checkpoint has no {missing[0]}; it has: {', '.join(sorted(held)) or 'no model'}")

    def model(self, role: str, model_class: type[AskwellModel], config: ModelSettings | None, **derived: object) -> Any:
        """What `Run.model` will do with these arguments. It returns a new model's config, without the data's sizes."""
        if config is None:
            self.needs(role)
            return None
        self.checkpoint().add(role)
        return build_config(model_class, config.read() | derived)


def files_of_stage(settings: BaseModel) -> tuple[list[Path], list[Path]]:
    """The paths that a stage reads, and those that it writes. It lists any that aren't fields in `other_inputs`."""
    found = [(getattr(value, "file", value), WRITTEN in marks) for _, value, marks in _leaves(settings, "", [])]
    found += [(path, False) for path in getattr(settings, "other_inputs", ())]
    return [path for path, written in found if path and not written], [path for path, written in found if written]


def moved(value: Any, places: Mapping[Path, Path]) -> Any:
    """A copy of the settings `value` in which each path at or under a key of `places` lies under its value."""
    if isinstance(value, Path):
        old = next(filter(value.resolve().is_relative_to, places), None)
        return value if old is None else places[old] / value.resolve().relative_to(old)
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: moved(item, places) for name, item in value})
    if isinstance(value, dict):
        return {key: moved(item, places) for key, item in value.items()}
    return [moved(item, places) for item in value] if isinstance(value, list) else value


def _leaves(value: Any, key: str, marks: list[Any]) -> Iterator[tuple[str, Any, list[Any]]]:
    """Each path and model config in `value`, after its key and before the annotations of its field."""
    if isinstance(value, Path | ModelSettings):
        yield key.lstrip("."), value, marks
    elif isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            yield from _leaves(getattr(value, name), f"{key}.{name}", [*field.metadata, *_marks(field.annotation)])
    elif isinstance(value, dict | list | tuple):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, f"{key}.{step}", marks)


def _marks(annotation: Any) -> list[Any]:
    return [mark for part in get_args(annotation) for mark in (part, *_marks(part))]
