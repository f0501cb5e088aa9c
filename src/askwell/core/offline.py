"""Say so when the Hub is out of reach because the user has switched it off."""

from huggingface_hub import is_offline_mode


def hub_failure(error: Exception) -> str:
    """The cause of a failed download, in one line. The libraries' own messages blame the network."""
    if isinstance(error, OSError) and is_offline_mode():
        return "it isn't in the local cache, and offline mode is on; unset HF_HUB_OFFLINE to download it"
    return str(error).strip().partition("\n")[0]
