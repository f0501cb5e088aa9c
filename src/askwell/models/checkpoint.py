"""A checkpoint: one folder with the Questioner and its processor at the root, and companions in subfolders."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

import torch
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HFValidationError
from safetensors import SafetensorError

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.models.base import AskwellModel
from askwell.models.classes import MODEL_CLASSES
from askwell.models.processor import AskwellProcessor

Model = TypeVar("Model", bound=AskwellModel)

SHIPPED = ("game-tags", "game", "natural")
ROOT_MODEL = "questioner"


def checkpoint(name: str) -> str:
    """The folder of a checkpoint that ships with askwell: `game-tags`, `game` or `natural`."""
    if name not in SHIPPED:
        raise InputError(f"askwell ships no checkpoint named {name!r}; it has {', '.join(SHIPPED)}")
    return str(Path(__file__).parents[1] / "checkpoints" / name)


def locate(source: AnyPath, **download: Any) -> Path:
    """The local folder of a shipped name, a folder or a Hub id. Write `./game` for a folder with a shipped name."""
    if source in SHIPPED:
        return Path(checkpoint(str(source)))
    if (folder := Path(source).expanduser()).is_dir():
        return folder
    unknown = f"{source}: not a shipped checkpoint ({', '.join(SHIPPED)}), a folder or a Hub repository in reach"
    if str(source).count("/") != 1 or folder.parent.is_dir():
        raise InputError(unknown)
    try:
        return Path(snapshot_download(str(source), **download))
    except (HFValidationError, OSError) as error:
        raise InputError(f"{unknown}: {str(error).splitlines()[0]}") from error


@dataclass
class Checkpoint:
    """A processor and the models that go with it, by role: `questioner`, `oracle`, `guesser` and so on."""

    processor: AskwellProcessor
    models: dict[str, AskwellModel] = field(default_factory=dict)
    source: str = "the checkpoint"

    @classmethod
    def load(cls, source: AnyPath, dtype: torch.dtype = torch.float32, **download: Any) -> Self:
        """Load every model of a shipped name, a folder or a Hub id. `download` may hold `revision` and `token`."""
        folder = locate(source, **download)
        if not (folder / "processor_config.json").is_file():
            raise InputError(f"{source}: not an askwell checkpoint, or not a finished one: no processor_config.json")
        try:
            loaded = cls(AskwellProcessor.from_pretrained(folder, trust_remote_code=False), source=str(source))
            for config in [*folder.glob("config.json"), *sorted(folder.glob("*/config.json"))]:
                role = ROOT_MODEL if config.parent == folder else config.parent.name
                loaded.add(role, _load_model(config, dtype))
        except InputError:
            raise
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"{source}: a file of the checkpoint is missing or damaged: {error}") from error
        return loaded

    def add(self, role: str, model: AskwellModel) -> None:
        """Take in a model, unless it was made for other words or categories. A user's own may read neither."""
        reads_words = model.config.fingerprint is not None or model.config.model_type in MODEL_CLASSES
        for name, value in self.processor.config_values.items():
            if reads_words and getattr(model.config, name) not in (value, None):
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

    def save(self, folder: AnyPath, half: bool = False) -> None:
        """Write everything into `folder`. With `half`, weights are stored in float16; they load as before."""
        for role, model in self.models.items():
            weights = {k: v.half() if half and v.is_floating_point() else v for k, v in model.state_dict().items()}
            model.save_pretrained(Path(folder) / ("" if role == ROOT_MODEL else role), state_dict=weights)
        self.processor.save_pretrained(folder)


def _load_model(config: Path, dtype: torch.dtype) -> AskwellModel:
    kind = json.loads(config.read_bytes()).get("model_type")
    if kind not in MODEL_CLASSES:
        raise InputError(f"{config}: {kind!r} is not a model of askwell")
    return MODEL_CLASSES[kind].from_pretrained(config.parent, dtype=dtype)
