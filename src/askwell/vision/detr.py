"""Loads a DETR checkpoint that names a timm ResNet into the ResNet that `transformers` has itself."""

import re
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn.utils.fusion import fuse_conv_bn_weights
from transformers import MODEL_FOR_OBJECT_DETECTION_MAPPING, PreTrainedConfig, PreTrainedModel, ResNetConfig
from transformers.utils import SAFE_WEIGHTS_NAME, cached_file

from askwell.models.frozen.access import hub_options

_DEPTHS = {"resnet50": [3, 4, 6, 3], "resnet101": [3, 4, 23, 3]}
_BATCH_NORM_EPSILON = 1e-5
_PREFIX = "conv_encoder.model."
_RENAMES = {
    r"^conv1": "embedder.embedder.convolution",
    r"^bn1": "embedder.embedder.normalization",
    r"^layer(\d)\.": lambda match: f"encoder.stages.{int(match[1]) - 1}.layers.",
    r"\.conv(\d)": lambda match: f".layer.{int(match[1]) - 1}.convolution",
    r"\.bn(\d)": lambda match: f".layer.{int(match[1]) - 1}.normalization",
    r"downsample\.0": "shortcut.convolution",
    r"downsample\.1": "shortcut.normalization",
}


def has_timm_resnet(config: PreTrainedConfig) -> bool:
    """Whether `load_detr` can stand in for timm. The dilated variants have no counterpart."""
    if config.model_type != "detr" or config.dilation:
        return False
    return config.backbone_config.model_type == "timm_backbone" and config.backbone_config.backbone in _DEPTHS


def load_detr(model_id: str, revision: str | None, config: PreTrainedConfig) -> PreTrainedModel:
    """The same network with the same weights, under the names that `ResNetBackbone` gives them."""
    config.backbone_config = ResNetConfig(depths=_DEPTHS[config.backbone_config.backbone])
    weights = load_file(str(cached_file(model_id, SAFE_WEIGHTS_NAME, revision=revision, **hub_options())))
    renamed = {rename_weight(name): value for name, value in weights.items() if "num_batches_tracked" not in name}
    model_class: Any = MODEL_FOR_OBJECT_DETECTION_MAPPING[type(config)]
    model, info = model_class.from_pretrained(
        None, config=config, state_dict=renamed, dtype=torch.float32, output_loading_info=True
    )
    if missing := info["missing_keys"]:
        raise ValueError(f"it lacks {len(missing)} weights, such as {min(missing)}")
    fold_batch_norms(model)
    return model


def rename_weight(name: str) -> str:
    """The `transformers` name of a weight in timm's ResNet. Other names stay as they are."""
    before, prefix, inside = name.partition(_PREFIX)
    for pattern, replacement in _RENAMES.items():
        inside = re.sub(pattern, replacement, inside)  # type: ignore[call-overload]
    return before + prefix + inside


def fold_batch_norms(model: torch.nn.Module) -> None:
    """Merge each frozen batch norm into the convolution before it, which saves a pass over every feature map."""
    layers: list[Any] = [module for module in model.modules() if hasattr(module, "convolution")]
    for layer in layers:
        convolution, norm = layer.convolution, layer.normalization
        convolution.weight, convolution.bias = fuse_conv_bn_weights(
            convolution.weight, None, norm.running_mean, norm.running_var, _BATCH_NORM_EPSILON, norm.weight, norm.bias
        )
        layer.normalization = torch.nn.Identity()
