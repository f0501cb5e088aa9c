"""Publishes a checkpoint: its weights, configs, processor and card, and nothing else that lies in its folder."""

import shutil
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from huggingface_hub import ModelCard

from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.hub.cards import check_card, pointing_at, render_card, task_of
from askwell.hub.local_paths import remove_paths
from askwell.hub.upload import Token, check_access, check_repo_id, commit_folder, files_in, opened_repo
from askwell.models.base import PUSH_OPTIONS, AskwellModel
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint, locate
from askwell.models.layout import CARD, PROCESSOR_FILES, TRAINING_RECORDS, files_of
from askwell.models.processor import AskwellProcessor
from askwell.models.shim import SHIM, SHIM_FILE

_HANDLER = '''"""The entry point of Inference Endpoints. It needs the package askwell to be installed."""

from askwell.serving import EndpointHandler

__all__ = ["EndpointHandler"]
'''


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

    A new repository is private, unless `private` is False. `commit` may hold `commit_message`, `commit_description`,
    `revision` and `create_pr`.
    """
    check_access(repo_id, token)
    with _staged(source) as folder, opened_repo(repo_id, private, token) as full_id:
        _prepare(folder, full_id, tags)
        return commit_folder(folder, full_id, token, **commit)


def preview(source: AnyPath, repo_id: str) -> dict[str, int]:
    """The files that `publish` would send, with their sizes in bytes. Nothing is sent, and no token is needed."""
    check_repo_id(repo_id)
    with _staged(source) as folder:
        _prepare(folder, repo_id)
        return {name: (folder / name).stat().st_size for name in files_in(folder)}


def push_checkpoint(checkpoint: Checkpoint, repo_id: str, max_shard_size: object = None, **options: Any) -> str:
    """`publish` for models in memory. `max_shard_size` is taken as `transformers` takes it; the weights stay whole."""
    if unknown := sorted(set(options) - set(PUSH_OPTIONS)):
        raise InputError(f"push_to_hub has no option {unknown[0]!r}; it has {', '.join(PUSH_OPTIONS)}")
    with TemporaryDirectory() as folder:
        save_checkpoint(checkpoint, folder)
        return publish(folder, repo_id, **options)


def push_model(
    model: AskwellModel, repo_id: str, processor: AskwellProcessor | AnyPath | None = None, **options: Any
) -> str:
    """Publish `model` at the root of a repository. A Questioner takes along the companions that it was saved with."""
    return push_checkpoint(checkpoint_around(model, processor), repo_id, **options)


def checkpoint_around(
    model: AskwellModel,
    processor: AskwellProcessor | AnyPath | None = None,
    companions: Mapping[str, AskwellModel] | None = None,
) -> Checkpoint:
    """A checkpoint with `model` at its root. What isn't given comes from where the model was loaded."""
    folder, is_root = model.origin.locate() if model.origin else (None, False)
    if (processor := processor or folder) is None:
        raise InputError(f"This {type(model).__name__} wasn't loaded with a processor: pass `processor=`.")
    if not isinstance(processor, AskwellProcessor):
        processor = AskwellProcessor.from_pretrained(processor)
    around = Checkpoint(processor, source=model.origin.source if model.origin else Checkpoint.source)
    for role, member in {ROOT_MODEL: model, **(companions or {})}.items():
        around.add(role, member)
    return (around.complete(folder, model.dtype) if folder and is_root else around).to(model.device)


def save_checkpoint(checkpoint: Checkpoint, folder: AnyPath) -> None:
    """Save the models, with the card and recipe that they came with unless their weights have changed since."""
    origin, records = checkpoint.models[ROOT_MODEL].origin, {}
    stored, is_root = origin.locate() if origin else (None, False)
    if stored and is_root and checkpoint.digest() == _digest_in(stored):
        records = {path.name: path.read_bytes() for path in files_of(stored, [CARD, *TRAINING_RECORDS])}
    checkpoint.save(folder, records=records)


def _digest_in(folder: Path) -> str | None:
    """Models in memory can be saved whatever has become of the folder that they came from."""
    try:
        return Checkpoint.load(folder).digest()
    except InputError:
        return None


@contextmanager
def _staged(source: AnyPath) -> Iterator[Path]:
    """A temporary copy of what is to be sent. A checkpoint that doesn't load, or has a stale card, is refused."""
    original = locate(source)
    checkpoint = Checkpoint.load(original)
    check_card(original, checkpoint)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for path in files_of(original, [*PROCESSOR_FILES, *TRAINING_RECORDS, CARD]):
            shutil.copyfile(path, folder / path.name)
        for subfolder in ("" if role == ROOT_MODEL else role for role in checkpoint.models):
            (folder / subfolder).mkdir(exist_ok=True)
            for path in files_of(original / subfolder):
                shutil.copyfile(path, folder / subfolder / path.name)
            (folder / subfolder / SHIM_FILE).write_text(SHIM, encoding="utf-8")
        if task_of(checkpoint):
            (folder / "handler.py").write_text(_HANDLER, encoding="utf-8")
        yield folder


def _prepare(folder: Path, repo_id: str, tags: Sequence[str] | None = None) -> None:
    """Make a card if there is none, have its example load from `repo_id`, and remove local paths."""
    path = folder / CARD
    card = ModelCard.load(path) if path.exists() else render_card(folder, name=repo_id.rpartition("/")[2])
    card.text = pointing_at(card.text, repo_id)
    if tags:
        card.data["tags"] = list(dict.fromkeys([*(card.data.get("tags") or []), *tags]))
    card.save(path)
    for config in remove_paths(folder):
        warnings.warn(f"{config} names a local folder, which is not sent: others can't load that model", stacklevel=2)
