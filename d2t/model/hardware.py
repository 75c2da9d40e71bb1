"""What the machine can do quickly."""

import torch


def has_bf16() -> bool:
    """Whether the GPU or, without one, the processor has bf16 instructions. Emulated, bf16 is slower than fp32."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_bf16") or features.get("amx_bf16"))
