"""A checked piece of reasoning."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from causal_verifiers.queries.base import Proof

# What a right answer earns. A wrong or missing one earns 0.
SOUND_REWARD = 1.0
BARE_REWARD = 0.5
FLAWED_REWARD = 0.25


@dataclass(frozen=True)
class Step:
    """A sentence or line of the completion, verbatim, and whether every claim found in it is true."""

    text: str
    holds: bool
    prove: Callable[[], Proof] = field(repr=False, compare=False)

    @property
    def explanation(self) -> str:
        return self._proof.explanation

    @property
    def certificate(self) -> dict[str, object]:
        return self._proof.certificate

    @cached_property
    def _proof(self) -> Proof:
        return self.prove()

    def to_json(self, *, explain: bool = False) -> dict[str, object]:
        fields: dict[str, object] = {"text": self.text, "holds": self.holds}
        return (
            fields | {"explanation": self.explanation, "certificate": self.certificate} if explain else fields
        )


@dataclass(frozen=True)
class Reasoning:
    """The steps of a completion. `decisive` says that its true claims settle the question."""

    steps: tuple[Step, ...] = ()
    decisive: bool = False

    @property
    def reward(self) -> float:
        """What a right answer earns with this reasoning."""
        if not all(step.holds for step in self.steps):
            return FLAWED_REWARD
        return SOUND_REWARD if self.decisive else BARE_REWARD
