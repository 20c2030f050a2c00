"""The tagger's network: a hub encoder with low-rank changes, and a head that points at spans.

Every token is asked two questions: does a cause start here, and does an effect? For each answer it points at
the six bounds of that relation. So one pass finds any number of relations, nested ones included.
"""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

ROLES = 2  # a cause starts here; an effect starts here
BOUNDS = 6  # the first and last tokens of the cause, the effect and the signal; token 0 means "no signal"
TAGS = 3  # inside a cause, an effect, a signal: only to guide training
EXITS = (3, 4, 5, 6, 7, 8)  # after so many layers, a sentence that is plainly not causal may be dropped
_WIDTH, _POINTER_WIDTH, _EXIT_WIDTH, _FARTHEST = 256, 32, 32, 12


class _Exit(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.cues = nn.Sequential(nn.Linear(encoder_width, _EXIT_WIDTH), nn.GELU(), nn.Linear(_EXIT_WIDTH, 1))
        nn.init.constant_(self.cues[-1].bias, -3.5)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """For each row, the logit that it is causal. One token's cue is enough."""
        return self.cues(states).squeeze(-1).masked_fill(~mask, -1e4).logsumexp(1)


class Head(nn.Module):  # type: ignore[misc]
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(encoder_width, _WIDTH), nn.GELU(), nn.Dropout(0.1))
        self.labels = nn.Linear(_WIDTH, ROLES + TAGS)
        self.queries = nn.Linear(_WIDTH, ROLES * BOUNDS * _POINTER_WIDTH)
        self.keys = nn.Linear(_WIDTH, BOUNDS * _POINTER_WIDTH)
        self.distances = nn.Parameter(torch.zeros(ROLES, BOUNDS, _POINTER_WIDTH, 2 * _FARTHEST + 1))
        self.exits = nn.ModuleDict({str(depth): _Exit(encoder_width) for depth in EXITS})
        nn.init.constant_(self.labels.bias[:ROLES], -4.0)

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Logits: starts [row, token, role], pointers [row, token, role, bound, token], tags."""
        rows, length = mask.shape
        hidden = self.trunk(states)
        queries = self.queries(hidden).view(rows, length, ROLES, BOUNDS, -1)
        keys = self.keys(hidden).view(rows, length, BOUNDS, -1)
        by_content = torch.einsum("nirbw,njbw->nirbj", queries, keys) / _POINTER_WIDTH**0.5
        steps = torch.arange(length) - torch.arange(length)[:, None]
        buckets = (steps.sign() * (2 * steps.abs().log1p()).ceil()).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        by_distance = torch.einsum("nirbw,rbwd->nirbd", queries, self.distances).gather(
            -1, buckets.long()[None, :, None, None].expand_as(by_content)
        )
        pointers = (by_content + by_distance).masked_fill(~mask[:, None, None, None], -1e4)
        starts, tags = self.labels(hidden).split([ROLES, TAGS], dim=-1)
        return starts, pointers, tags


def run_layers(layers: Any, states: Tensor, mask: Tensor) -> Tensor:
    for layer in layers:
        states = layer(states, mask[:, None, None])
    return states


def linear_maps(layers: Any) -> Iterator[tuple[str, Any]]:
    return ((name, module) for name, module in layers.named_modules() if isinstance(module, nn.Linear))
