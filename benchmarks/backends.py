"""Compare runtimes on SigLIP 2's image tower, which is of the kind that takes most of a photo's time.

    pip install onnx onnxscript onnxruntime openvino
    python benchmarks/backends.py data/photos [--output results/benchmarks/backends.json]

Each gets one thread. Times are CPU seconds: to prepare the loaded model, and the median for one photo. `cosine` is the
mean likeness of the patch states to those of the stock model in float32.
"""

import argparse
import copy
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoImageProcessor, SiglipVisionModel

from askwell.data.photos import find_photos, load_photo
from askwell.metrics.results import write_result
from askwell.models._kernels.hardware import cpu_name
from askwell.models._kernels.int8 import quantize
from askwell.models._kernels.vision_layers import tune_for_cpu
from askwell.models.frozen.defaults import IMAGE_TEXT_MODEL

Runner = Callable[[Tensor], Any]
EXAMPLE = torch.zeros(1, 3, 224, 224)


class Patches(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tower = SiglipVisionModel.from_pretrained(
            IMAGE_TEXT_MODEL["id"], revision=IMAGE_TEXT_MODEL["revision"], dtype=torch.float32
        )
        self.tower.use_head = False

    def forward(self, pixels: Tensor) -> Tensor:
        return self.tower(pixel_values=pixels).last_hidden_state


def tuned(dtype: torch.dtype, model: nn.Module, _: Path) -> Runner:
    tune_for_cpu(model := copy.deepcopy(model), dtype)
    return torch.autocast("cpu", dtype, enabled=dtype != torch.float32)(model)


def int8(model: nn.Module, _: Path) -> Runner:
    quantize(model := copy.deepcopy(model))
    tune_for_cpu(model, torch.float32)
    return model


def torch_dynamic(model: nn.Module, _: Path) -> Runner:
    return torch.ao.quantization.quantize_dynamic(model, {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig})


@cache
def exported(model: nn.Module, folder: Path) -> Path:
    torch.onnx.export(model, (EXAMPLE,), path := folder / "tower.onnx", input_names=["pixels"], dynamo=False)
    return path


def onnx_runtime(quantized: bool, model: nn.Module, folder: Path) -> Runner:
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    path, options = exported(model, folder), onnxruntime.SessionOptions()
    if quantized:
        quantize_dynamic(path, path := folder / "int8.onnx", op_types_to_quantize=["MatMul"], per_channel=True)
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return lambda pixels: session.run(None, {"pixels": pixels.numpy()})[0]


def open_vino(precision: str, model: nn.Module, folder: Path) -> Runner:
    import openvino

    settings = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": precision}
    compiled = openvino.Core().compile_model(exported(model, folder), "CPU", settings)
    return lambda pixels: compiled(pixels.numpy())[0]


RUNTIMES: dict[str, Callable[[nn.Module, Path], Runner]] = {
    "stock, float32": lambda model, _: model,
    "askwell, float32": partial(tuned, torch.float32),
    "askwell, bfloat16": partial(tuned, torch.bfloat16),
    "askwell, int8": int8,
    "torch.ao, int8": torch_dynamic,
    "ONNX Runtime, float32": partial(onnx_runtime, False),
    "ONNX Runtime, int8": partial(onnx_runtime, True),
    "OpenVINO, float32": partial(open_vino, "f32"),
    "OpenVINO, bfloat16": partial(open_vino, "bf16"),
}


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--photos", type=int, default=7)
    parser.add_argument("--output", help="also write a result file")
    settings = parser.parse_args()
    torch.set_num_threads(1)
    processor = AutoImageProcessor.from_pretrained(IMAGE_TEXT_MODEL["id"], revision=IMAGE_TEXT_MODEL["revision"])
    paths = islice(find_photos(settings.folder).values(), settings.photos)
    photos = [processor(load_photo(path), return_tensors="pt").pixel_values for path in paths]
    model, metrics = Patches().eval(), {}
    wanted = torch.cat([model(pixels) for pixels in photos])
    with tempfile.TemporaryDirectory() as folder:
        for name, prepare in RUNTIMES.items():
            preparing, run = timed(prepare, model, Path(folder))
            seconds, states = zip(*(timed(run, pixels) for pixels in photos), strict=True)
            cosine = torch.cosine_similarity(torch.cat([torch.as_tensor(x).float() for x in states]), wanted, dim=-1)
            metrics[name] = {
                "preparing": preparing,
                "seconds": statistics.median(seconds),
                "cosine": cosine.mean().item(),
            }
            print(name, {key: round(value, 4) for key, value in metrics[name].items()}, flush=True)
    if settings.output:
        protocol = vars(settings) | {
            "processor": cpu_name(),
            "torch": torch.__version__,
        }
        write_result(settings.output, "benchmark", protocol, metrics)


if __name__ == "__main__":
    main()
