"""A path through a causal graph, with the direction of each step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Arrow = Literal["->", "<-", "<->"]
MIRRORED: dict[Arrow, Arrow] = {"->": "<-", "<-": "->", "<->": "<->"}


@dataclass(frozen=True)
class Path:
    """`arrows[i]` joins `nodes[i]` to `nodes[i + 1]`."""

    nodes: tuple[str, ...]
    arrows: tuple[Arrow, ...]

    def __str__(self) -> str:
        steps = zip(self.arrows, self.nodes[1:], strict=True)
        return self.nodes[0] + "".join(f" {arrow} {node}" for arrow, node in steps)

    def reversed(self) -> Path:
        return Path(self.nodes[::-1], tuple(MIRRORED[arrow] for arrow in self.arrows[::-1]))

    def is_collider(self, index: int) -> bool:
        """Whether two arrowheads meet at the inner node `nodes[index]`."""
        return self.arrows[index - 1] != "<-" and self.arrows[index] != "->"
