"""Read a recipe: a YAML file, the files that it extends, and overrides from the command line."""

import difflib
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import ConfigDict, Field, NonNegativeInt, StringConstraints, ValidationError

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, check_not_lfs_pointer
from askwell.training.packaged import find_recipe
from askwell.training.settings import Location, Settings
from askwell.training.stage import Stage

StageName = Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]


class Recipe(Settings):
    """Stages that run in order, each on the checkpoint that the one before left.

    Args:
        output: The folder of the run, which ends up as a checkpoint.
        init: The checkpoint to begin with: a shipped name, a folder or a Hub id.
        paths: Values that the stages refer to as `${name}`. `${output}` is always there.
        mixed_precision: By default, what `accelerate launch` was told. `auto` is bf16 where the hardware has it.
        half: Store the final weights in float16.
        report_to: Accelerate trackers, such as `tensorboard`.
    """

    model_config = ConfigDict(coerce_numbers_to_str=True)

    output: Location
    stages: Mapping[StageName, Stage] = Field(min_length=1)
    init: str | None = None
    paths: dict[str, str | None] = Field(default_factory=dict)
    seed: NonNegativeInt = 0
    mixed_precision: Literal["no", "auto", "bf16", "fp16"] | None = None
    half: bool = False
    report_to: list[str] = Field(default_factory=list)
    push_to_hub: bool = False
    hub_model_id: str | None = None
    hub_private: bool | None = None

    @property
    def work(self) -> Path:
        """The folder in the output that holds each stage's log, state and result."""
        return self.output / "training"

    @staticmethod
    def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
        """The recipe that an earlier release stored in a run, as it is written today."""
        return stored


Schema = TypeVar("Schema", bound=Recipe)


def read_as(schema: type[Schema], path: AnyPath, overrides: Sequence[str] = ()) -> Schema:
    """The recipe in `path`, with overrides such as `stages.oracle.steps=100`. A null stage or reward is left out."""
    try:
        return schema.model_validate(_values(path, overrides))
    except ValidationError as error:
        raise InputError(f"{path}: " + "; ".join(map(_described, error.errors()))) from None
    except RecursionError:
        raise InputError(f"{path}: the YAML, or that of an override, is nested too deeply or contains itself") from None


def _values(path: AnyPath, overrides: Sequence[str]) -> dict[str, Any]:
    values = _read_layers(find_recipe(path), ())
    for override in overrides:
        values = _merged(values, _parse_override(override, values, path))
    if values.get("mixed_precision") is False:  # YAML reads a bare `no` as false.
        values["mixed_precision"] = "no"
    if isinstance(paths := values.get("paths", {}), dict) and isinstance(stages := values.get("stages"), dict):
        names = {"output": values.get("output")}
        names |= {name: _filled(value, names, path, strict=False) for name, value in paths.items()}
        values["stages"] = _filled(_without_nulls(stages), names, path)
        for stage in values["stages"].values():
            if isinstance(stage, dict) and isinstance(stage.get("rewards"), dict):
                stage["rewards"] = _without_nulls(stage["rewards"])
    return values


class _UniqueKeyLoader(yaml.SafeLoader):
    """PyYAML would silently keep the last of two equal keys."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise yaml.MarkedYAMLError(problem=f"the key {key.value!r} is repeated", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    """The values of a YAML file, in which no key may be repeated."""
    try:
        with path.open("rb") as file:
            return yaml.load(file, _UniqueKeyLoader)
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}") from None
    except (yaml.YAMLError, ValueError) as error:  # A date such as 2024-13-01 is a ValueError.
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None


def _read_layers(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise InputError(f"{path}: the recipe extends itself")
    if not isinstance(values := read_yaml(path), dict):
        check_not_lfs_pointer(path)
        raise InputError(f"{path}: a recipe must be a mapping, with at least `output` and `stages`")
    if (parent := values.pop("extends", None)) is None:
        return values
    return _merged(_read_layers(find_recipe(str(parent), path.parent), (*children, path.resolve())), values)


def _without_nulls(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _merged(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}


def _parse_override(override: str, values: Mapping[str, Any], source: AnyPath) -> Any:
    """`a.b=1` as `{"a": {"b": 1}}`. Paths are taken as typed; other values are read as YAML."""
    key, equals, text = override.partition("=")
    if not equals:
        raise InputError(f"the override {override!r} should look like key=value")
    keys = key.split(".")
    if keys[0] == "paths" and keys[-1] not in (known := values.get("paths") or {}):
        raise InputError(f"{source}: {key}: unknown key; the recipe's paths are: {', '.join(known) or 'none'}")
    try:
        value = text if keys[0] in ("output", "init", "paths") and text != "null" else yaml.safe_load(text)
    except (yaml.YAMLError, ValueError):
        raise InputError(f"the value of the override {override!r} is not valid YAML") from None
    if value is None and keys[0] == "stages" and (len(keys) == 2 or keys[-2] == "rewards"):
        try:
            reduce(getitem, keys, values)
        except (KeyError, TypeError):
            raise InputError(f"{source}: {key}: can't be left out, since the recipe doesn't have it") from None
    for part in reversed(keys):
        value = {part: value}
    return value


def _filled(value: Any, names: Mapping[str, Any], source: AnyPath, strict: bool = True) -> Any:
    """`value` with each `${name}` replaced. Text that refers to a null becomes null."""
    if isinstance(value, dict):
        return {key: _filled(item, names, source) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, names, source) for item in value]
    if not isinstance(value, str):
        return value
    pattern = re.compile(r"\$\{(\w+)\}")
    used = pattern.findall(value)
    if strict and (unknown := [name for name in used if name not in names]):
        close = difflib.get_close_matches(unknown[0], list(names), 1)
        raise InputError(f"{source}: {unknown[0]!r} is not in `paths`" + (f"; try {close[0]!r}" if close else ""))
    if any(names.get(name, "") is None for name in used):
        return None
    return pattern.sub(lambda found: str(names.get(found[1], found[0])), value)


def _described(error: Mapping[str, Any]) -> str:
    place = list(map(str, error["loc"]))
    if place[0] == "stages" and len(place) > 2:
        del place[2]  # pydantic puts the stage's kind there
    unknown = error["type"] in ("extra_forbidden", "unexpected_keyword_argument")
    return f"{'.'.join(place)}: {'unknown key' if unknown else error['msg'].removeprefix('Value error, ')}"
