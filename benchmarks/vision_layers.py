"""What each replaced layer of `models/_kernels/vision_layers.py`, and DETR's folded batch norms, save on one thread.

python benchmarks/vision_layers.py --output results/benchmarks/vision_layers.json
"""

import argparse
import copy
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

import torch
from torch import nn
from transformers import AutoConfig, SiglipVisionModel

from askwell.metrics.results import write_result
from askwell.models._kernels import vision_layers
from askwell.models._kernels.hardware import cpu_name
from askwell.vision import IMAGE_TEXT_MODEL, detr
from askwell.vision.detector import DEFAULT_DETECTOR, revision_of

ROUNDS = 2


def changed(model: nn.Module, applies: Callable[[Any], bool], make: Callable[[Any], nn.Module]) -> nn.Module:
    """A copy of `model` with one kind of layer replaced."""
    model = copy.deepcopy(model)
    for name, layer in list(model.named_modules()):
        if applies(layer):
            model.set_submodule(name, make(layer))
    return model


def seconds(models: dict[str, nn.Module], pixels: torch.Tensor, dtype: torch.dtype) -> dict[str, float]:
    """Each model's least CPU time. They take turns, and the first round only warms them up."""
    times: dict[str, list[float]] = {name: [] for name in models}
    for _ in range(ROUNDS + 1):
        for name, model in models.items():
            with torch.inference_mode(), torch.autocast("cpu", dtype, enabled=dtype != torch.float32):
                start = time.process_time()
                model(pixels)
                times[name].append(time.process_time() - start)
    return {name: round(min(values[1:]), 4) for name, values in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--output", help="also write a result file")
    settings = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    revision = revision_of(DEFAULT_DETECTOR, None)
    with patch.object(detr, "fold_batch_norms"):
        stock = detr.load_detr(
            DEFAULT_DETECTOR, revision, AutoConfig.from_pretrained(DEFAULT_DETECTOR, revision=revision)
        )
    detr.fold_batch_norms(folded := copy.deepcopy(stock))
    for model in (stock, folded):
        model.to(memory_format=torch.channels_last)
    fused = changed(folded, vision_layers._is_folded_bottleneck, vision_layers._FusedBottleneck)
    tower = SiglipVisionModel.from_pretrained(IMAGE_TEXT_MODEL["id"], revision=IMAGE_TEXT_MODEL["revision"])
    metrics = {}
    for dtype in (torch.float32, torch.bfloat16):
        detectors = {"stock": stock, "folded": folded} | ({"folded, fused": fused} if dtype == torch.float32 else {})
        packed = changed(tower, lambda x: type(x) is nn.Linear, partial(vision_layers.PackedLinear, dtype=dtype))
        name = str(dtype).removeprefix("torch.")
        metrics[f"DETR, {name}"] = seconds(detectors, torch.randn(1, 3, 400, 533), dtype)
        metrics[f"SigLIP 2, {name}"] = seconds({"stock": tower, "packed": packed}, torch.randn(1, 3, 224, 224), dtype)
    print(metrics)
    if settings.output:
        write_result(settings.output, "benchmark", {"processor": cpu_name(), "torch": torch.__version__}, metrics)


if __name__ == "__main__":
    main()
