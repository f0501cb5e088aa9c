"""Say how much a model's weights will cost to download, before they are."""

import logging
from contextlib import suppress
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from transformers.utils import SAFE_WEIGHTS_NAME

from askwell.models.frozen.access import hub_options

logger = logging.getLogger(__name__)


def announce(model_id: str, revision: str | None) -> None:
    """Weights that are at hand cost no request. Any failure is left to the download itself, which explains it."""
    if Path(model_id).is_dir() or try_to_load_from_cache(
        model_id, SAFE_WEIGHTS_NAME, hub_options().get("cache_dir"), revision
    ):
        return
    if hub_options().get("local_files_only"):
        return
    with suppress(OSError):
        size = (
            hf_hub_download(model_id, SAFE_WEIGHTS_NAME, revision=revision, dry_run=True, **hub_options()).file_size
            or 0
        )
        logger.warning(f"Downloading {model_id}, {size / 1e6:,.0f} MB. It is kept for next time.")
