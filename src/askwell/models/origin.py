"""Where a checkpoint lies, and where a model was loaded from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from glob import escape
from pathlib import Path, PurePosixPath
from typing import Any, Self

from huggingface_hub import hf_hub_download, snapshot_download
from huggingface_hub.errors import EntryNotFoundError, HFValidationError

from askwell.core.errors import InputError
from askwell.core.offline import hub_failure
from askwell.models.layout import PROCESSOR_CONFIG

_DOWNLOAD_OPTIONS = ("revision", "token", "cache_dir", "local_files_only")


def download_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those arguments of `from_pretrained` that say how to reach a repository."""
    return {name: options[name] for name in _DOWNLOAD_OPTIONS if options.get(name) is not None}


def download(repo_id: str, subfolder: str = "", **options: Any) -> Path:
    """The local copy of a repository, or of just one `subfolder` of it."""
    patterns = f"{escape(subfolder)}/*" if subfolder else None
    try:
        return Path(snapshot_download(repo_id, allow_patterns=patterns, **options), subfolder)
    except (HFValidationError, OSError) as error:
        cause = hub_failure(error, options)
        raise InputError(f"{repo_id}: not a folder, or a Hub repository in reach: {cause}") from error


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
        if folder.is_dir():
            return cls(str((folder / subfolder).resolve()), download=download_options(options))
        return cls(str(name_or_path), subfolder.strip("/"), download_options(options))

    def locate(self) -> tuple[Path | None, bool]:
        """The local folder of the checkpoint that the model is part of, if any, and whether it is that one's root."""
        own = PurePosixPath(self.subfolder)
        if (folder := Path(self.source)).is_absolute():
            found = next((each for each in (folder, folder.parent) if (each / PROCESSOR_CONFIG).is_file()), None)
            return found, found == folder
        for place in (own, own.parent):
            if self._has(place / PROCESSOR_CONFIG):
                return download(self.source, "/".join(place.parts), **self.download), place == own
        return None, False

    def _has(self, name: PurePosixPath) -> bool:
        try:
            hf_hub_download(self.source, str(name), **self.download)
        except EntryNotFoundError:
            return False
        return True
