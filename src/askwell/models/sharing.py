"""What lets a saved model travel: the shim that `trust_remote_code` loads, and a note of where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

SHIM_MODULE = "askwell_shim"
SHIM = '''"""Lets `trust_remote_code=True` find askwell's classes. It needs the package askwell to be installed."""

from askwell import (
    AskwellProcessor,
    DynamicDiscriminatorConfig,
    DynamicDiscriminatorModel,
    GuesserConfig,
    GuesserModel,
    OracleConfig,
    OracleModel,
    QuestionerConfig,
    QuestionerModel,
    StaticDiscriminatorConfig,
    StaticDiscriminatorModel,
)
'''
"""It names every model, because `transformers` reads the shim at the root even for a model in a subfolder."""
_DOWNLOAD_OPTIONS = ("revision", "token", "cache_dir", "local_files_only")


def auto_map(model_class: type[Any]) -> dict[str, str]:
    """The entry of config.json that points the Auto classes at the shim."""
    names = {
        "AutoConfig": model_class.config_class.__name__,
        "AutoModel": model_class.__name__,
        "AutoProcessor": "AskwellProcessor",
    }
    return {auto_class: f"{SHIM_MODULE}.{name}" for auto_class, name in names.items()}


@dataclass(frozen=True)
class Origin:
    """The folder or Hub repository that a model was loaded from, where its processor and companions lie too."""

    source: str
    subfolder: str = ""
    download: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, name_or_path: str | Path, options: Mapping[str, Any]) -> Self:
        """The origin that the arguments of `from_pretrained` describe."""
        subfolder, folder = options.get("subfolder") or "", Path(name_or_path)
        if not folder.is_dir():
            download = {name: options[name] for name in _DOWNLOAD_OPTIONS if options.get(name) is not None}
            return cls(str(name_or_path), subfolder, download)
        folder = (folder / subfolder).resolve()
        is_companion = not (folder / "processor_config.json").exists()
        return cls(str(folder.parent), folder.name) if is_companion else cls(str(folder))
