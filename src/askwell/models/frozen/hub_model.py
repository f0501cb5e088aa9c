"""What the vision models share: a pinned Hub model that is run but never trained."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

import torch
from huggingface_hub import constants
from PIL.Image import Image
from safetensors import SafetensorError
from transformers import AutoConfig, AutoImageProcessor, AutoTokenizer, PreTrainedConfig, PreTrainedModel
from transformers.utils import cached_file, extract_commit_hash, logging

from askwell.core.errors import InputError
from askwell.core.offline import hub_failure
from askwell.models._kernels.hardware import cpu_has_bf16
from askwell.models._kernels.int8 import quantize
from askwell.models._kernels.vision_layers import tune_for_cpu
from askwell.models.damage import check_files
from askwell.models.frozen.access import hub_options, using_hub_options
from askwell.models.frozen.downloads import announce
from askwell.models.frozen.in_step import batched
from askwell.models.progress_bars import only_slow_bars

_MOST_SHARED = 6
_MAX_ASPECT = 20
_REDUCING_GAP = 2
"""The image processor is left this much to shrink, so that its own filter decides the result."""
_LOADED: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()
"""The networks that someone in this process holds. Nobody changes one, so a second user needs no second copy."""


class PinnedModel:
    """A Hub model at one revision, ready to run.

    Args:
        id: A Hub id or a folder.
        revision: A branch, tag or commit. It becomes a commit, or a folder's digest, so `description` pins the weights.
        device: Where the model runs.
        dtype: The precision of its matrix products. It may be `torch.int8`.
    """

    kind = "vision model"

    def __init__(
        self,
        id: str,
        revision: str | None = None,
        *,
        device: str | torch.device = "cpu",
        dtype: torch.dtype = torch.float32,
    ) -> None:
        self.id, self.device, self.dtype = id, torch.device(device), dtype
        with loading(id, self.kind):
            self.revision = pinned(id, revision)
            key = (type(self)._load, id, self.revision, self.device, dtype)
            self.model: Any = _LOADED.get(key) or _LOADED.setdefault(key, self._prepared())

    def _prepared(self) -> PreTrainedModel:
        announce(self.id, self.revision)
        model: Any = self._load(AutoConfig.from_pretrained(self.id, **self._source))
        model = model.to(self.device).eval()
        for layer in model.modules():
            if isinstance(layer, torch.nn.Conv2d):
                layer.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        if self.dtype == torch.int8:
            quantize(model)
        if self.device.type == "cpu":
            tune_for_cpu(model, self.float_dtype)
        return model

    @property
    def float_dtype(self) -> torch.dtype:
        """The precision of whatever is not a product of integers."""
        if self.dtype.is_floating_point:
            return self.dtype
        return torch.bfloat16 if cpu_has_bf16() else torch.float32

    @classmethod
    def shared(
        cls,
        id: str,
        revision: str | None = None,
        *,
        device: str | torch.device = "cpu",
        dtype: torch.dtype = torch.float32,
        **access: Any,
    ) -> Self:
        """The one instance with these arguments that all callers in this process use.

        `access` may hold the `token`, `cache_dir` and `local_files_only` with which it is fetched.
        """
        with using_hub_options(access):
            return _shared(cls, id, revision, torch.device(device), dtype)  # type: ignore[arg-type]

    @property
    def description(self) -> dict[str, Any]:
        """The arguments that build this model again, as caches and processors store them."""
        return {"id": self.id, "revision": self.revision}

    @property
    def _source(self) -> dict[str, Any]:
        """A checkpoint names its vision models, so no code of theirs may run."""
        return {"revision": self.revision, "trust_remote_code": False, **hub_options()}

    def _load(self, config: PreTrainedConfig) -> PreTrainedModel:
        raise NotImplementedError

    def _from_pretrained(self, auto_class: Any, config: PreTrainedConfig) -> PreTrainedModel:
        """Unused weights, such as a classifier's, are expected. Missing ones would be random, and are refused."""
        options = {"dtype": torch.float32, "use_safetensors": True, "output_loading_info": True}
        model, info = auto_class.from_pretrained(self.id, config=config, **self._source, **options)
        missing = {name for name in info["missing_keys"] if not name.startswith("pooler.")}
        if missing:
            raise ValueError(f"it lacks {len(missing)} weights, such as {min(missing)}")
        if info["missing_keys"]:  # A ViT that was trained as a classifier has no pooler.
            model.pooler = None
        return model

    @contextmanager
    def _running(self) -> Iterator[None]:
        dtype = self.float_dtype
        with torch.inference_mode(), torch.autocast(self.device.type, dtype, enabled=dtype != torch.float32):
            yield


@lru_cache(maxsize=_MOST_SHARED)
def _shared(kind: Any, id: str, revision: str | None, device: torch.device, dtype: torch.dtype) -> Any:
    return kind(id, revision, device=device, dtype=dtype)


class FrozenModel(PinnedModel):
    """A vision model and its image processor.

    Args:
        id: A Hub id or a folder.
        revision: A branch, tag or commit.
        preprocessing: Settings that replace those of the model's own image processor.
        device: Where the model runs.
        dtype: The precision of its matrix products.
    """

    def __init__(
        self,
        id: str,
        revision: str | None = None,
        preprocessing: Mapping[str, Any] | None = None,
        *,
        device: str | torch.device = "cpu",
        dtype: torch.dtype = torch.float32,
    ) -> None:
        super().__init__(id, revision, device=device, dtype=dtype)
        self.preprocessing = dict(preprocessing or {})
        with loading(id):
            stock = AutoImageProcessor.from_pretrained(id, **self._source)
            self.image_processor = type(stock).from_dict(stock.to_dict() | self.preprocessing)

    @property
    def description(self) -> dict[str, Any]:
        """The arguments that build this model again, as caches and processors store them."""
        return super().description | {"preprocessing": self.preprocessing}

    def _run(self, photos: Sequence[Image], **inputs: Any) -> Any:
        if inputs or len(photos) > 1:
            with self._running():
                return self.model(**self._pixels(photos), **inputs)
        return self._see(photos[0], self.model)

    def _see(self, photo: Image, network: Callable[..., Any]) -> Any:
        """What `network` makes of one photo's pixels. It gives a dict of tensors, and may get other photos too."""

        def run(**pixels: Any) -> Any:
            with self._running():
                return network(**pixels)

        return batched((self, network), run, self._pixels([photo]))

    def _pixels(self, photos: Sequence[Image], **options: Any) -> Any:
        photos = [self._reduced(not_too_thin(photo)) for photo in photos]
        inputs = self.image_processor(photos, return_tensors="pt", input_data_format="channels_last", **options)
        return inputs.to(self.device)

    def _reduced(self, photo: Image) -> Image:
        """Average a large photo down toward the size that is wanted. Image processors take ten times as long."""
        settings = self.image_processor.to_dict()
        sides = [side for side in dict(settings.get("size") or {}).values() if side]
        if not (sides and settings.get("do_resize")):
            return photo
        factor = min(photo.size) // (_REDUCING_GAP * max(sides))
        return photo.reduce(factor) if factor > 1 else photo


def pinned(model_id: str, revision: str | None) -> str | None:
    """A Hub model's commit, or a digest of the weights in a folder."""
    if not Path(model_id).is_dir():
        return extract_commit_hash(cached_file(model_id, "config.json", revision=revision, **hub_options()), None)
    digest = hashlib.sha256()
    for path in sorted(Path(model_id).glob("*.safetensors")):
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    if revision not in (None, found := digest.hexdigest()[:16]):
        raise ValueError(f"its weights are no longer those of the revision {revision}")
    return found


def load_tokenizer(model_id: str, revision: str | None) -> Any:
    """A Hub model's tokenizer. Where its files are missing, `transformers` makes one that knows no word."""
    with loading(model_id, "tokenizer"):
        tokenizer = AutoTokenizer.from_pretrained(model_id, revision=revision, trust_remote_code=False, **hub_options())
    if not set(tokenizer.get_vocab()) - set(tokenizer.all_special_tokens) - {"▁"}:
        remedy = "copy them there" if Path(model_id).is_dir() else f"when online, run `hf download {model_id}`"
        raise InputError(f"{model_id}: its tokenizer's files are missing; {remedy}")
    return tokenizer


def not_too_thin(photo: Image) -> Image:
    """Squash a strip, which image processors would scale to no height or to an enormous width."""
    longest = _MAX_ASPECT * min(photo.size)
    return (
        photo if max(photo.size) <= longest else photo.resize((min(photo.width, longest), min(photo.height, longest)))
    )


@contextmanager
def loading(model_id: str, kind: str = "vision model") -> Iterator[None]:
    """Name the model in any failure, and hold back the library's report on the weights that go unused."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        with only_slow_bars():
            yield
    except InputError:
        raise
    except (OSError, ValueError, ImportError, RuntimeError, SafetensorError) as error:
        for folder in [Path(model_id), *_cached_copies(model_id)]:
            check_files(folder)
        cause = str(error).strip().partition("\n")[0] if Path(model_id).is_dir() else hub_failure(error, hub_options())
        raise InputError(f"{model_id}: can't load this {kind}: {cause}") from error
    finally:
        logging.set_verbosity(verbosity)


def _cached_copies(model_id: str) -> list[Path]:
    cache = Path(hub_options().get("cache_dir") or constants.HF_HUB_CACHE).expanduser()
    return list((cache / f"models--{model_id.replace('/', '--')}").glob("snapshots/*"))
