"""Whether bf16 is worth using. torch emulates it where the hardware lacks it, many times slower than float32."""

import torch


def cpu_has_bf16() -> bool:
    """Whether the processor, x86 or Arm, has bf16 instructions."""
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


def has_bf16() -> bool:
    """Whether the device that training uses has them."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return not torch.accelerator.is_available() and cpu_has_bf16()
