"""The choice of precision. torch emulates bf16 where the hardware lacks it, many times slower than float32."""

import platform
from functools import cache
from pathlib import Path
from typing import Any

import torch
from accelerate.state import AcceleratorState


def cpu_has(feature: str) -> bool:
    """Whether the processor has an instruction set, such as `avx512_vnni`."""
    return bool(_capabilities().get(feature))


def cpu_name() -> str:
    """The processor's make and model, as far as they are known."""
    return _capabilities().get("cpu_name") or platform.machine()


@cache
def _capabilities() -> dict[str, Any]:
    """Older releases of torch can't say. Linux can, and elsewhere the portable kernels then run."""
    if hasattr(torch.cpu, "get_capabilities"):
        return dict(torch.cpu.get_capabilities())
    lines = info.read_text(encoding="utf-8").splitlines() if (info := Path("/proc/cpuinfo")).exists() else []
    fields = {name.strip(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    flags = fields.get("flags", fields.get("Features", "")).split()
    return dict.fromkeys(flags, True) | {"cpu_name": fields.get("model name")}


def cpu_has_bf16() -> bool:
    """Whether the processor, x86 or Arm, has bf16 instructions."""
    return any(map(cpu_has, ("avx512_bf16", "amx_bf16", "bf16")))


def has_bf16() -> bool:
    """Whether the device that training uses has them."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return not torch.accelerator.is_available() and cpu_has_bf16()


def fast_dtype() -> torch.dtype:
    """The precision in which training runs a frozen model."""
    return torch.bfloat16 if has_bf16() else torch.float32


def reset_accelerate() -> None:
    """Let a second run in this process have its own precision, as `Trainer` does. Accelerate has no public way."""
    if reset := getattr(AcceleratorState, "_reset_state", None):
        reset()
