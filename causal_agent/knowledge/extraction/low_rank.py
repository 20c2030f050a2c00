"""A frozen linear map plus a change that is learnt (Hu et al. 2021). This module needs torch."""

from typing import Any

import torch
from torch import Tensor, nn

from causal_agent.knowledge.extraction.integers import frozen_linear


class LowRank(nn.Module):  # type: ignore[misc]
    def __init__(self, linear: Any, peaks: Tensor, rank: int) -> None:
        super().__init__()
        outputs, inputs = linear.weight.shape
        self.frozen = frozen_linear(linear.weight, linear.bias, peaks)
        self.transposed = frozen_linear(linear.weight.T, torch.zeros(inputs), torch.ones(outputs))
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, states: Tensor) -> Tensor:
        return _Product.apply(states.flatten(0, -2), self.down, self.up, self).unflatten(0, states.shape[:-1])


class _Product(torch.autograd.Function):  # type: ignore[misc]
    """Written out, so that the gradient too goes through the frozen map in integers."""

    @staticmethod
    def forward(context: Any, rows: Tensor, down: Tensor, up: Tensor, maps: LowRank) -> Tensor:
        narrow = rows @ down.T
        context.save_for_backward(rows, narrow, down, up)
        context.transposed = maps.transposed
        return maps.frozen(rows).addmm_(narrow, up.T)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:
        rows, narrow, down, up = context.saved_tensors
        at_narrow = gradient @ up
        at_rows = (
            context.transposed(gradient).addmm_(at_narrow, down) if context.needs_input_grad[0] else None
        )
        return at_rows, at_narrow.T @ rows, (narrow.T @ gradient).T, None
