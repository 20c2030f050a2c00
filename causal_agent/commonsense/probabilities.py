"""Causal strength from probabilities: the measures of Suppes, Eells and Good."""

from dataclasses import dataclass
from math import inf, log

from causal_agent.commonsense.events import CannotJudge


@dataclass(frozen=True)
class Chances:
    """P(C), P(E | C) and P(E | not C). Each measure is positive when C makes E likelier.

    They measure association, and are causal only if nothing confounds C and E.
    """

    cause: float
    effect_with_cause: float
    effect_without_cause: float

    def __post_init__(self) -> None:
        if not 0 < self.cause < 1:
            raise CannotJudge(f"P(C) must be above 0 and below 1, not {self.cause}.")
        for name, chance in (("P(E|C)", self.effect_with_cause), ("P(E|not C)", self.effect_without_cause)):
            if not 0 <= chance <= 1:
                raise CannotJudge(f"{name} must be from 0 to 1, not {chance}.")

    @property
    def eells(self) -> float:
        """P(E|C) - P(E|not C)"""
        return self.effect_with_cause - self.effect_without_cause

    @property
    def suppes(self) -> float:
        """P(E|C) - P(E)"""
        return (1 - self.cause) * self.eells

    @property
    def good(self) -> float | None:
        """ln[P(not E|not C) / P(not E|C)]. Infinite if E is certain on one side, and None if on both."""
        spared_without, spared_with = 1 - self.effect_without_cause, 1 - self.effect_with_cause
        if not spared_with:
            return inf if spared_without else None
        return log(spared_without / spared_with) if spared_without else -inf
