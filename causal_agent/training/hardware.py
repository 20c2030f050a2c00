"""Where and how a model runs."""

import torch
import transformers


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def quieten_transformers() -> None:
    """It would draw bars for a file of 4 MB, and ask for GPU kernels on a CPU."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def fastest_precision(device: torch.device) -> torch.autocast:
    """Multiplies in bfloat16 where the hardware has it. Emulated, it is far slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
