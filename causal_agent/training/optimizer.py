"""Muon (Jordan et al. 2024) for the layers' matrices, and Adam for the other weights.

`torch.optim.Muon` is not used because it computes in bfloat16 even on hardware that only emulates it.
"""

from collections import defaultdict
from typing import Any

import torch

from causal_agent.training.hardware import fastest_precision

MOMENTUM = 0.95
WEIGHT_DECAY = 0.05
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


class Optimizer:
    def __init__(self, model: Any) -> None:
        layers = [module for module in model.modules() if not isinstance(module, torch.nn.Embedding)]
        of_layers = {weight for layer in layers for weight in layer.parameters(recurse=False)}
        of_layers.discard(model.get_input_embeddings().weight)  # the output layer shares it
        self._weights = [weight for weight in model.parameters() if weight.requires_grad]
        by_shape: dict[torch.Size, list[torch.Tensor]] = defaultdict(list)
        others: list[torch.Tensor] = []
        for weight in self._weights:
            (by_shape[weight.shape] if weight.ndim == 2 and weight in of_layers else others).append(weight)
        self._groups = list(by_shape.values())
        self._momenta = [torch.zeros_like(torch.stack(group)) for group in self._groups]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)

    def step(self, rate: float) -> None:
        """Applies the gradients, and clears them."""
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for group, momentum in zip(self._groups, self._momenta, strict=True):
            gradients = torch.stack([weight.grad for weight in group])
            momentum.lerp_(gradients, 1 - MOMENTUM)
            updates = _orthogonal(gradients.lerp_(momentum, MOMENTUM))
            as_large_as_adams = 0.2 * max(group[0].shape) ** 0.5
            for weight, update in zip(group, updates, strict=True):
                weight.data.mul_(1 - rate * WEIGHT_DECAY).sub_(update, alpha=rate * as_large_as_adams)
        for weight in self._weights:
            weight.grad = None

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        for momentum, saved in zip(self._momenta, state["momenta"], strict=True):
            momentum.copy_(saved)
        self._adam.load_state_dict(state["adam"])


def _orthogonal(matrices: torch.Tensor) -> torch.Tensor:
    """Each matrix with its singular values brought near 1."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if is_tall else matrices
    x = x / x.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    a, b, c = _NEWTON_SCHULZ
    with fastest_precision(x.device):
        for _ in range(5):
            gram = x @ x.mT
            x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.mT if is_tall else x
