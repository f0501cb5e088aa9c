"""The recipes and model configs that come with askwell: `training/` and `hub_configs/` of its repository."""

from pathlib import Path

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, user_path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "packaged" if (_PACKAGE / "packaged").is_dir() else _PACKAGE.parents[1]
"""A wheel holds copies, and an editable install reads those of its clone."""


def packaged_recipes() -> dict[str, Path]:
    """Each recipe's file by its name, such as `game/own-objects`."""
    folder = _ROOT / "training"
    paths = sorted(path for path in folder.glob("*/**/*.yaml") if path.parent.name != "accelerate")
    return {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}


def find_recipe(name: AnyPath, folder: Path = Path()) -> Path:
    """The file `name` in `folder`, or else the packaged recipe of that name."""
    if (path := folder / user_path(name)).is_file():
        return path
    if packaged := packaged_recipes().get(Path(name).as_posix().removeprefix("training/").removesuffix(".yaml")):
        return packaged
    raise InputError(f"{path}: can't be read: it is no file, and no recipe that `askwell recipes` lists")


def find_config(path: Path) -> Path:
    """`path`, or else the packaged config that `hub_configs/NAME.json` names."""
    return _ROOT / path if path.parent == Path("hub_configs") and not path.exists() else path
