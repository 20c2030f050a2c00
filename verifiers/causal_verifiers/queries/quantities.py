"""Questions about numbers: probabilities, effects and counterfactuals."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from causal_verifiers.premises import Assignment
from causal_verifiers.queries.base import Finding, Name, Names, Query

if TYPE_CHECKING:
    from causal_verifiers.problem import Problem


@dataclass(frozen=True)
class Quantity(Query):
    def describe(self) -> str:
        return repr(self)

    def solve(self, problem: Problem) -> Finding:
        raise NotImplementedError


@dataclass(frozen=True)
class Chance(Quantity):
    """The probability of an event, perhaps given observations and under an intervention."""

    kind = "chance"
    event: Assignment
    given: Assignment = field(default_factory=dict)
    do: Assignment = field(default_factory=dict)


@dataclass(frozen=True)
class Effect(Quantity):
    """The average, treated, controlled direct, natural direct or natural indirect effect of x on y."""

    kind = "effect"
    x: Name
    y: Name
    effect: Literal["ate", "ett", "cde", "nde", "nie"] = "ate"
    treated: str | None = None
    control: str | None = None
    outcome: str | None = None
    mediators: Names = ()
    held: Assignment = field(default_factory=dict)
    given: Assignment = field(default_factory=dict)


@dataclass(frozen=True)
class World:
    """`event` under do(`do`), with the `carried` variables at the values they take under do(`natural`)."""

    event: Assignment
    do: Assignment = field(default_factory=dict)
    natural: Assignment = field(default_factory=dict)
    carried: Names = ()


@dataclass(frozen=True)
class CounterfactualChance(Quantity):
    """The probability that events in several hypothetical worlds all hold, given what was observed."""

    kind = "counterfactual_chance"
    worlds: tuple[World, ...]
    observed: Assignment = field(default_factory=dict)


@dataclass(frozen=True)
class ProbabilityOfCausation(Quantity):
    """The probability that x is necessary for y, sufficient for it or both, or a bound on it."""

    kind = "probability_of_causation"
    x: Name
    y: Name
    measure: Literal["necessity", "sufficiency", "both"]
    treated: str | None = None
    outcome: str | None = None
    bound: Literal["lower", "upper"] | None = None
    monotonic: bool = False


@dataclass(frozen=True)
class Difference(Quantity):
    """One number less another."""

    kind = "difference"
    left: Query
    right: Query


@dataclass(frozen=True)
class Compare(Quantity):
    """Whether a number is above, below or equal to a threshold."""

    kind = "compare"
    quantity: Query
    relation: Literal[">", "<", ">=", "<=", "=", "!="]
    threshold: float = 0.0


@dataclass(frozen=True)
class WouldHold(Quantity):
    """Whether an event would hold under an intervention, given equations and what was observed."""

    kind = "would_hold"
    event: Assignment
    do: Assignment = field(default_factory=dict)
    observed: Assignment = field(default_factory=dict)
