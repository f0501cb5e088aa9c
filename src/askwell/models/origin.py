"""Where a model was loaded from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

_DOWNLOAD_OPTIONS = ("revision", "token", "cache_dir", "local_files_only")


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
