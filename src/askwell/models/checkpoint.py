"""A checkpoint: one folder with the Questioner and its processor at the root, and companions in subfolders."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

import torch
from safetensors import SafetensorError
from transformers import CONFIG_MAPPING, MODEL_MAPPING

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.models._kernels.int8 import has_int8
from askwell.models.base import AskwellModel
from askwell.models.classes import MODEL_CLASSES
from askwell.models.damage import check_files
from askwell.models.frozen.access import HUB_OPTIONS
from askwell.models.layout import (
    CARD,
    CONFIG,
    PROCESSOR_CONFIG,
    PROCESSOR_FILES,
    TRAINING_RECORDS,
    companions_in,
    files_of,
)
from askwell.models.origin import download
from askwell.models.processor import AskwellProcessor
from askwell.models.replacing import finish_killed_save, replacing
from askwell.models.shim import is_ours

Model = TypeVar("Model", bound=AskwellModel)

SHIPPED = ("game-tags", "game", "game-vision", "natural", "natural-vlm")
ROOT_MODEL = "questioner"
CARD_DIGEST = re.compile(r"<!-- weights: (\w+) -->")
"""The line by which a rendered card names the weights that it describes."""


def checkpoint(name: str) -> str:
    """The folder of a shipped checkpoint: `game-tags`, `game`, `game-vision`, `natural` or `natural-vlm`."""
    if name not in SHIPPED:
        raise InputError(f"askwell ships no checkpoint named {name!r}; it has {', '.join(SHIPPED)}")
    return str(Path(__file__).parents[1] / "checkpoints" / name)


def locate(source: AnyPath, subfolder: str = "", **options: Any) -> Path:
    """The local folder of a shipped name, a folder or a Hub id. Write `./game` for a folder with a shipped name."""
    if source in SHIPPED:
        return Path(checkpoint(str(source)), subfolder)
    if (folder := Path(source).expanduser()).is_dir():
        finish_killed_save(folder / subfolder)
        return folder / subfolder
    if str(source).count("/") != 1 or folder.parent.is_dir():
        raise InputError(f"{source}: not a shipped checkpoint ({', '.join(SHIPPED)}), a folder or a Hub repository")
    return download(str(source), subfolder, **options)


@dataclass
class Checkpoint:
    """A processor and the models that go with it, by role: `questioner`, `oracle`, `guesser` and so on."""

    processor: AskwellProcessor
    models: dict[str, AskwellModel] = field(default_factory=dict)
    source: str = "the checkpoint"
    frozen_dtype: torch.dtype | None = None
    """The precision in which to run the large Hub models that it names; by default, that of its own models."""

    @classmethod
    def load(cls, source: AnyPath, dtype: torch.dtype = torch.float32, **options: Any) -> Self:
        """Load every model of a shipped name, folder or Hub id. `options` say where in the Hub, and how."""
        folder = locate(source, **options)
        if not (folder / PROCESSOR_CONFIG).is_file():
            raise InputError(f"{source}: not an askwell checkpoint, or not a finished one: no {PROCESSOR_CONFIG}")
        with _naming_damage(source):
            loaded = cls(AskwellProcessor.from_pretrained(folder), source=str(source))
        return loaded.complete(folder, dtype, **{name: options[name] for name in HUB_OPTIONS if name in options})

    def complete(self, folder: Path, dtype: torch.dtype, **hub_options: Any) -> Self:
        """Load the models in `folder` whose roles are still vacant. They keep `hub_options` for their frozen models."""
        with _naming_damage(self.source):
            stored = ({ROOT_MODEL: folder} if (folder / CONFIG).exists() else {}) | companions_in(folder)
            for role in (role for role in stored if role not in self.models):
                self.add(
                    role, _class_of(stored[role] / CONFIG).from_pretrained(stored[role], dtype=dtype, **hub_options)
                )
        return self

    def add(self, role: str, model: AskwellModel) -> None:
        """Take in a model, unless it was made for other words or categories. A user's own may need neither."""
        if not (isinstance(role, str) and re.fullmatch(r"\w[\w .-]*", role)):
            raise InputError(f"a role is the name of a subfolder, such as `oracle`, not {role!r}")
        if not isinstance(model, AskwellModel):
            raise InputError(f"the {role} should be an AskwellModel, not a {type(model).__name__}")
        is_bound = model.uses_processor or (model.config.fingerprint and not is_ours(type(model.config)))
        for name, value in self.processor.config_values.items() if is_bound else ():
            if getattr(model.config, name, None) not in (value, None):
                raise InputError(f"{self.source}: the tokenizer or the categories are not those of its {role} ({name})")
        self.models[role] = model

    def get(self, role: str, model_class: type[Model]) -> Model:
        """The model in `role`, or an error that says what is missing."""
        if not isinstance(model := self.models.get(role), model_class):
            raise InputError(f"{self.source} has no {role}; it has: {', '.join(self.models) or 'no model'}")
        return model

    def to(self, device: torch.device | str) -> Self:
        """Move every model to `device`."""
        for model in self.models.values():
            torch.nn.Module.to(model, device)
        return self

    def use_backend(self, backend: str | None) -> None:
        """Set `frozen_dtype`, once the Questioner is on its device. None is int8 if its config and the CPU allow."""
        root = self.get(ROOT_MODEL, AskwellModel)
        can_round = root.device.type == "cpu" and has_int8()
        if backend is None:
            is_wanted = getattr(root.config, "prefers_int8", False) and root.dtype == torch.float32
            backend = "int8" if is_wanted and can_round else "torch"
        if backend not in ("torch", "int8"):
            raise InputError(f'backend must be "torch" or "int8", not {backend!r}')
        if backend == "int8" and not can_round:
            raise InputError('backend "int8" runs only on a CPU with AVX-512 VNNI')
        self.frozen_dtype = torch.int8 if backend == "int8" else root.dtype

    def digest(self) -> str:
        """Identifies the weights, whether they were stored in half or in single precision."""
        digest = hashlib.sha256()
        for role in sorted(self.models):
            for _, weight in sorted(self.models[role].state_dict().items()):
                digest.update(weight.cpu().half().numpy().tobytes())
        return digest.hexdigest()[:16]

    def save(self, folder: AnyPath, half: bool = False, records: Mapping[str, bytes] | None = None) -> None:
        """Write everything into `folder`, in place of any checkpoint there; wholly, or on failure not at all.

        With `half`, weights are stored in float16; they load as before. `records` are further files, such as the card.
        Files that are no part of a checkpoint stay, and so does a README.md that askwell didn't render.
        """
        readme = Path(folder).expanduser() / CARD
        kept = CARD if readme.is_file() and not _described_by(readme) else None
        with replacing(folder, self._outdated) as draft:
            for role, model in self.models.items():
                weights = {k: v.half() if half and v.is_floating_point() else v for k, v in model.state_dict().items()}
                model.save_pretrained(draft / ("" if role == ROOT_MODEL else role), state_dict=weights)
            self.processor.save_pretrained(draft)
            for name, content in (records or {}).items():
                if name != kept:
                    (draft / name).write_bytes(content)

    def _outdated(self, folder: Path) -> list[Path]:
        """Every model in `folder`, since it would become part of this checkpoint, and the records of other weights."""
        files = [path for each in (folder, *companions_in(folder).values()) for path in files_of(each)]
        files += files_of(folder, PROCESSOR_FILES)
        described = _described_by(folder / CARD) if (folder / CARD).is_file() else None
        if (folder / PROCESSOR_CONFIG).exists() and (described is None or described != self.digest()):
            files += files_of(folder, [*TRAINING_RECORDS, *([CARD] if described else [])])
        return files


def _described_by(card: Path) -> str | None:
    stated = CARD_DIGEST.search(card.read_text(encoding="utf-8", errors="replace"))
    return stated[1] if stated else None


@contextmanager
def _naming_damage(source: AnyPath) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(f"{source}: a file of the checkpoint is missing or damaged: {error}") from error


def _class_of(config: Path) -> type[AskwellModel]:
    """One of askwell's models, or one that the user has registered. No code from the checkpoint is run."""
    check_files(config.parent)
    kind = json.loads(config.read_bytes()).get("model_type")
    if kind in MODEL_CLASSES:
        return MODEL_CLASSES[kind]
    found: Any = MODEL_MAPPING.get(CONFIG_MAPPING[kind], None) if kind in CONFIG_MAPPING else None
    if not (isinstance(found, type) and issubclass(found, AskwellModel)):
        raise InputError(
            f"{config}: {kind!r} is not a model of askwell. If it is your own AskwellModel, register it first "
            "with AutoConfig.register and AutoModel.register; if it is newer than this askwell, upgrade."
        )
    return found
