"""Publishes a checkpoint: its weights, configs, processor and card, and nothing else that lies in its folder."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from huggingface_hub import ModelCard

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.hub.cards import CARD, check_card, pointing_at, render_card, weights_digest
from askwell.hub.upload import Token, check_access, check_repo_id, commit_folder, files_in, open_repo
from askwell.models.base import AskwellModel
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint, locate
from askwell.models.processor import AskwellProcessor
from askwell.models.shim import SHIM, SHIM_MODULE

_MODEL_FILES = ("config.json", "generation_config.json", "model*.safetensors", "model.safetensors.index.json")
_PROCESSOR_FILES = ("processor_config.json", "tokenizer.json", "tokenizer_config.json")
_TRAINING_RECORDS = (CARD, "recipe.yaml", "training.json")


def publish(
    source: AnyPath,
    repo_id: str,
    *,
    private: bool | None = None,
    token: Token = None,
    tags: Sequence[str] | None = None,
    **commit: Any,
) -> str:
    """Send the checkpoint `source` to the Hub in one commit, and return the commit's URL.

    `commit` may hold `commit_message`, `commit_description`, `revision` and `create_pr`.
    """
    check_access(repo_id, token)
    with _staged(source) as folder:
        repo_id = open_repo(repo_id, private, token)
        _address_card(folder, repo_id, tags)
        return commit_folder(folder, repo_id, token, **commit)


def preview(source: AnyPath, repo_id: str) -> dict[str, int]:
    """The files that `publish` would send, with their sizes in bytes. Nothing is sent, and no token is needed."""
    check_repo_id(repo_id)
    with _staged(source) as folder:
        _address_card(folder, repo_id)
        return {name: (folder / name).stat().st_size for name in files_in(folder)}


def push_checkpoint(checkpoint: Checkpoint, repo_id: str, max_shard_size: object = None, **options: Any) -> str:
    """`publish` for models in memory. `max_shard_size` is taken as `transformers` takes it; the weights stay whole."""
    with TemporaryDirectory() as folder:
        save_checkpoint(checkpoint, Path(folder))
        return publish(folder, repo_id, **options)


def push_model(model: AskwellModel, repo_id: str, processor: AskwellProcessor | None = None, **options: Any) -> str:
    """Publish `model` at the root of a repository. A Questioner takes along the companions that it was saved with."""
    return push_checkpoint(checkpoint_around(model, processor), repo_id, **options)


def checkpoint_around(model: AskwellModel, processor: AskwellProcessor | None = None) -> Checkpoint:
    """A checkpoint with `model` at its root, and the processor and companions from where the model was loaded."""
    stored = _stored_checkpoint(model, model.dtype)
    if stored is None:
        if processor is None:
            raise InputError(f"This {type(model).__name__} wasn't loaded with a processor: pass `processor=`.")
        stored = Checkpoint(processor)
    around = Checkpoint(processor or stored.processor, source=stored.source)
    is_root = model.origin is not None and not model.origin.subfolder
    for role, member in ((stored.models if is_root else {}) | {ROOT_MODEL: model}).items():
        around.add(role, member)
    return around.to(model.device)


def save_checkpoint(checkpoint: Checkpoint, folder: Path) -> None:
    """Save the models, with the card and recipe that they came with unless their weights have changed since."""
    root = checkpoint.models[ROOT_MODEL]
    stored, records = _stored_checkpoint(root, torch.float32), {}
    if root.origin and stored and weights_digest(checkpoint) == weights_digest(stored):
        origin = locate(root.origin.source, **root.origin.download)
        records = {name: (origin / name).read_bytes() for name in _TRAINING_RECORDS if (origin / name).is_file()}
    checkpoint.save(folder)
    for name, content in records.items():
        (folder / name).write_bytes(content)


def _stored_checkpoint(model: AskwellModel, dtype: torch.dtype) -> Checkpoint | None:
    if model.origin is None:
        return None
    source, download = model.origin.source, dict(model.origin.download)
    if Path(source).is_absolute() and not Path(source, "processor_config.json").is_file():
        return None
    return Checkpoint.load(source, dtype, **download)


@contextmanager
def _staged(source: AnyPath) -> Iterator[Path]:
    """A temporary copy of what is to be sent. A checkpoint that doesn't load, or has a stale card, is refused."""
    original = locate(source)
    checkpoint = Checkpoint.load(original)
    check_card(original, checkpoint)
    subfolders = ["" if role == ROOT_MODEL else role for role in checkpoint.models]
    patterns = [*_PROCESSOR_FILES, *_TRAINING_RECORDS]
    patterns += [str(Path(subfolder, name)) for subfolder in subfolders for name in _MODEL_FILES]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for subfolder in subfolders:
            (folder / subfolder).mkdir(exist_ok=True)
            (folder / subfolder / f"{SHIM_MODULE}.py").write_text(SHIM, encoding="utf-8")
        for path in (path for pattern in patterns for path in original.glob(pattern)):
            shutil.copyfile(path, folder / path.relative_to(original))
        yield folder


def _address_card(folder: Path, repo_id: str, tags: Sequence[str] | None = None) -> None:
    """Make a card if there is none, and have its example load from `repo_id`."""
    path = folder / CARD
    card = ModelCard.load(path) if path.exists() else render_card(folder, name=repo_id.rpartition("/")[2])
    card.text = pointing_at(card.text, repo_id)
    if tags:
        card.data["tags"] = list(dict.fromkeys([*(card.data.get("tags") or []), *tags]))
    card.save(path)
