"""Matrix products in 8-bit integers, which an x86 CPU does more than twice as fast as in floats."""

import torch
from torch import Tensor, nn

# A weight gets 7 bits: a CPU without VNNI adds two products in 16 bits, which more would overflow.
_LARGEST_INPUT, _LARGEST_WEIGHT, _ZERO = 127, 63, 128
_TINY = 1e-20


def frozen_linear(weight: Tensor, bias: Tensor, peaks: Tensor) -> nn.Module:
    """In integers where torch has the kernels for it."""
    if torch.cpu.get_capabilities().get("avx2"):
        return IntegerLinear(weight, bias, peaks)
    linear = nn.Linear(*reversed(weight.shape), device="meta")
    linear.load_state_dict({"weight": weight, "bias": bias}, assign=True)
    return linear.requires_grad_(False)


class IntegerLinear(nn.Module):  # type: ignore[misc]
    """A frozen linear map. Each token is scaled by itself, so its result does not depend on its batch.

    `peaks` are the largest values to expect of each input. A few inputs of an encoder are far larger than
    the rest, and would leave them no precision, so the weights take half of that on (Xiao et al. 2023).
    """

    def __init__(self, weight: Tensor, bias: Tensor, peaks: Tensor) -> None:
        super().__init__()
        self._shrink, self._bias = peaks.rsqrt(), bias
        weight = weight / self._shrink
        self._steps = weight.abs().amax(1).clamp(min=_TINY) / _LARGEST_WEIGHT
        whole = (weight / self._steps[:, None]).round()
        self._packed = torch.ops.onednn.qlinear_prepack(whole.to(torch.int8).contiguous(), None)
        self._offsets = -_ZERO * whole.sum(1) * self._steps
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2) * self._shrink
        steps = rows.abs().amax(1, keepdim=True).clamp_(min=_TINY) / _LARGEST_INPUT
        whole = rows.mul_(1 / steps).add_(_ZERO + 0.5).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 0, self._packed, self._steps, self._zeros, self._offsets,
            1.0, 0, torch.float32, "none", [], "",  # the output: unscaled floats, and no further step
        )  # fmt: skip
        return product.mul_(steps).add_(self._bias).unflatten(0, states.shape[:-1])
