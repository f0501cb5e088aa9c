"""What the configs and models of askwell share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Self

from torch import nn
from transformers import PreTrainedConfig, PreTrainedModel
from transformers import initialization as init

from askwell.core.errors import InputError
from askwell.core.files import check_format_version
from askwell.core.records import FORMAT_VERSION
from askwell.models.origin import Origin
from askwell.models.shim import SHIM, SHIM_MODULE, auto_map


class AskwellConfig(PreTrainedConfig):
    """Fields of every config. Training fills in the last three from the processor.

    `fingerprint` identifies the processor's words and categories, so that another's is refused.
    """

    format_version: int = FORMAT_VERSION
    vocab_size: int = 4901
    num_categories: int = 81
    fingerprint: str | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        check_format_version(self.format_version, f"the {self.model_type} config")
        super().__post_init__(**kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: the stock method would make saving copy askwell's source into the checkpoint."""


class AskwellModel(PreTrainedModel):
    """A model that loads whole or not at all, and only from safetensors."""

    origin: Origin | None = None
    publisher: ClassVar[Callable[..., str]]
    """Set by `askwell.hub`, which lies above the models."""

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Self:  # type: ignore[override]
        """Load as `transformers` does, but refuse weights that are missing, left over or of another shape."""
        wants_info = kwargs.get("output_loading_info", False)
        kwargs |= {"output_loading_info": True, "ignore_mismatched_sizes": True, "use_safetensors": True}
        loaded: Any = super().from_pretrained(pretrained_model_name_or_path, *args, **kwargs)
        model, info = loaded
        faults = {
            "lacks": info["missing_keys"],
            "has no place for": info["unexpected_keys"],
            "has the wrong shape for": [key for key, *_ in info["mismatched_keys"]],
        }
        if found := [f"{fault} {', '.join(sorted(keys))}" for fault, keys in faults.items() if keys]:
            raise InputError(f"{pretrained_model_name_or_path}: the {cls.__name__} {' and '.join(found)}")
        if pretrained_model_name_or_path is not None:
            model.origin = Origin.of(pretrained_model_name_or_path, kwargs)
        return loaded if wants_info else model

    def save_pretrained(self, save_directory: Any, *args: Any, push_to_hub: bool = False, **kwargs: Any) -> None:  # type: ignore[override]
        """Save as `transformers` does, with the shim that lets `trust_remote_code=True` load the model."""
        folder = Path(save_directory)
        hub_options = {name: kwargs.pop(name) for name in ("private", "token", "commit_message") if name in kwargs}
        repo_id = kwargs.pop("repo_id", folder.name)
        self.config.auto_map = auto_map(type(self))
        super().save_pretrained(folder, *args, **kwargs)
        (folder / f"{SHIM_MODULE}.py").write_text(SHIM, encoding="utf-8")
        if push_to_hub:
            self.push_to_hub(repo_id, **hub_options)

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
