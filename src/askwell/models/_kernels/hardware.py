"""The choice of precision. torch emulates bf16 where the hardware lacks it, many times slower than float32."""

import torch
from accelerate.state import AcceleratorState


def cpu_has_bf16() -> bool:
    """Whether the processor, x86 or Arm, has bf16 instructions."""
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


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
