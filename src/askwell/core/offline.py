"""Say so when the Hub is out of reach because the user has switched it off."""

from collections.abc import Mapping
from typing import Any

from huggingface_hub import is_offline_mode


def hub_failure(error: Exception, options: Mapping[str, Any]) -> str:
    """The cause of a failed download with these `options`, in one line. The libraries' messages blame the network."""
    if isinstance(error, OSError) and options.get("local_files_only"):
        cache = options.get("cache_dir") or "the local cache"
        return f"it isn't in {cache}, and local_files_only is set; leave that out to download it"
    if isinstance(error, OSError) and is_offline_mode():
        return "it isn't in the local cache, and offline mode is on; unset HF_HUB_OFFLINE to download it"
    return str(error).strip().partition("\n")[0]
