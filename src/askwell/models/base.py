"""What the configs and models of askwell share."""

from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from torch import nn
from transformers import PreTrainedConfig, PreTrainedModel
from transformers import initialization as init
from transformers.utils import resolve_revision

from askwell.core.errors import InputError
from askwell.core.files import check_format_version
from askwell.core.records import FORMAT_VERSION
from askwell.models.damage import check_files, check_weights
from askwell.models.frozen.access import HUB_OPTIONS, hub_options
from askwell.models.layout import PROCESSOR_CONFIG, companions_in, files_of, stored_fingerprint
from askwell.models.origin import Origin, download_options
from askwell.models.progress_bars import only_slow_bars
from askwell.models.ranges import check_ranges
from askwell.models.replacing import finish_killed_save, replacing
from askwell.models.shim import SHIM, SHIM_FILE, auto_map

PUSH_OPTIONS = ("private", "token", "tags", "commit_message", "commit_description", "revision", "create_pr")
_AUTOMATIC_MAPS = ("auto", "balanced", "balanced_low_0", "sequential")


class AskwellConfig(PreTrainedConfig):
    """Fields of every config.

    A model that reads a processor's word or category ids has that processor's `fingerprint`, so another's is refused.
    """

    format_version: int = FORMAT_VERSION
    fingerprint: str | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        check_format_version(self.format_version, f"the {self.model_type} config")
        check_ranges(self)
        super().__post_init__(**kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: the stock method would make saving copy askwell's source into the checkpoint."""


class AskwellModel(PreTrainedModel):
    """A model that loads whole or not at all, onto one device, and only from safetensors.

    A subclass of yours that is registered with `AutoConfig` and `AutoModel` can be a companion in a checkpoint.
    """

    origin: Origin | None = None
    publisher: ClassVar[Callable[..., str]]
    """Set by `askwell.hub`, which lies above the models."""
    uses_processor: ClassVar[bool] = False
    """Whether it takes the ids of a processor's words or categories. One that doesn't fits any checkpoint."""
    is_questioner: ClassVar[bool] = False
    """Whether it writes questions, and so can be at the root of a checkpoint that a pipeline runs."""
    accepts_loss_kwargs = False
    """The loss is a mean over one batch, so `transformers.Trainer` must divide it when it accumulates gradients."""

    @property
    def hub_options(self) -> dict[str, Any]:
        """The `token`, `cache_dir` and `local_files_only` for its frozen models: a pipeline's, or else its loader's."""
        loaded_with = self.origin.download if self.origin else {}
        return {name: loaded_with[name] for name in HUB_OPTIONS if name in loaded_with} | hub_options()

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Self:  # type: ignore[override]
        """Load as `transformers` does, but refuse weights that are missing, left over or of another shape."""
        source, wants_info = pretrained_model_name_or_path, kwargs.get("output_loading_info", False)
        kwargs |= {"output_loading_info": True, "ignore_mismatched_sizes": True, "use_safetensors": True}
        kwargs["device_map"] = _one_device(kwargs.get("device_map"), kwargs.pop("max_memory", None))
        reach = download_options(kwargs)
        if revision := resolve_revision(source, reach.pop("revision", None), **reach):
            kwargs["revision"] = revision  # The companions are fetched later, and must be of the same commit.
        if source is not None:
            if finish_killed_save(source):
                kwargs.pop("config", None)  # An Auto class has read the one that was just replaced.
            check_files(Path(source, kwargs.get("subfolder") or ""))
        with only_slow_bars():
            loaded: Any = super().from_pretrained(source, *args, **kwargs)
        model, info = loaded
        faults = {
            "lacks": info["missing_keys"],
            "has no place for": info["unexpected_keys"],
            "has the wrong shape for": [key for key, *_ in info["mismatched_keys"]],
        }
        if found := [f"{fault} {', '.join(sorted(keys))}" for fault, keys in faults.items() if keys]:
            raise InputError(f"{source}: the {cls.__name__} {' and '.join(found)}")
        check_weights(model, source)
        # They are views of the mapped file. Products round differently at odd addresses, and the file may change.
        for weight in chain(model.parameters(), model.buffers()):
            weight.data = weight.data.clone()
        if source is not None:
            model.origin = Origin.of(source, kwargs)
        return loaded if wants_info else model

    def save_pretrained(  # type: ignore[override]
        self,
        save_directory: Any,
        is_main_process: bool = True,
        state_dict: dict[str, Any] | None = None,
        push_to_hub: bool = False,
        **kwargs: Any,
    ) -> None:
        """Save as `transformers` does, but wholly or not at all, and with the shim for `trust_remote_code=True`.

        Companions in the folder that were made for other words or categories are removed with the old model.
        """
        folder, repo_id = Path(save_directory).expanduser(), kwargs.pop("repo_id", None)
        pushing = {name: kwargs.pop(name) for name in (*PUSH_OPTIONS, "processor") if name in kwargs}
        if not self.should_save_on_this_rank(is_main_process):
            super().save_pretrained(folder, False, state_dict, **kwargs)  # Sharded weights are gathered by all.
            return
        self.config.auto_map = auto_map(type(self))
        with replacing(folder, (lambda _: []) if kwargs.get("variant") else self._outdated) as draft, only_slow_bars():
            super().save_pretrained(draft, True, state_dict, **kwargs)
            (draft / SHIM_FILE).write_text(SHIM, encoding="utf-8")
        if push_to_hub:
            beside = {"processor": folder} if (folder / PROCESSOR_CONFIG).is_file() else {}
            self.push_to_hub(repo_id or folder.resolve().name, **beside | pushing)

    def _outdated(self, folder: Path) -> list[Path]:
        own, old = self.config.fingerprint, stored_fingerprint(folder)
        companions = companions_in(folder).values() if own and old and own != old else ()
        stale = [folder, *(each for each in companions if stored_fingerprint(each) == old)]
        return [path for each in stale for path in files_of(each)]

    def push_to_hub(self, repo_id: str, **options: Any) -> str:  # type: ignore[override]
        """Publish weights, config, processor and card in one commit, and return its URL.

        It takes the options of `transformers`, and `processor` for a model that wasn't loaded from a checkpoint.
        """
        return type(self).publisher(self, repo_id, **options)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: the stock method would make saving copy askwell's source into the checkpoint."""

    def _init_weights(self, module: nn.Module) -> None:
        """Keep the scale of activations. The library's 0.02 is meant for deep residual networks."""
        if isinstance(module, nn.Embedding):
            init.normal_(module.weight, std=0.5)
        elif isinstance(module, nn.Linear):
            init.normal_(module.weight, std=module.in_features**-0.5)
            if module.bias is not None:
                init.zeros_(module.bias)
        else:
            super()._init_weights(module)


def _one_device(device_map: Any, max_memory: Mapping[int | str, Any] | None) -> Any:
    """A `device_map` that keeps the model whole. Its layers use each other's weights, which Accelerate can't follow."""
    if isinstance(device_map, str) and device_map in _AUTOMATIC_MAPS:
        if max_memory is None:
            return {"": torch.accelerator.current_accelerator(check_available=True) or "cpu"}
        return {"": next((name for name, room in max_memory.items() if room and name not in ("cpu", "disk")), "cpu")}
    devices = set(map(str, device_map.values() if isinstance(device_map, Mapping) else [device_map]))
    if len(devices) > 1 or "disk" in devices:
        raise InputError(f"device_map: a model of askwell runs on one device, not on {' and '.join(sorted(devices))}")
    return device_map
