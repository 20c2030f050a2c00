"""Questions about numbers: probabilities, effects and counterfactuals."""

from __future__ import annotations

import math
import operator
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, Literal

from causal_verifiers.answers import Answer, Form, WrittenNumber, yes_no
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.premises import Assignment
from causal_verifiers.quantities.amounts import Estimate, bounds, difference, exact
from causal_verifiers.quantities.causation import Causation
from causal_verifiers.quantities.counterfactuals import (
    Counterfactual,
    probability_across,
    probability_of,
)
from causal_verifiers.quantities.effects import Contrast, natural_effect, total_effect
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.terms import Term, setting, write_setting
from causal_verifiers.quantities.working import Working, why_open, write_number, write_range
from causal_verifiers.quantities.worlds import World as World
from causal_verifiers.queries.base import Finding, Name, Names, Proof, Query
from causal_verifiers.queries.sets import require_disjoint
from causal_verifiers.queries.would_hold import WouldHold as WouldHold

if TYPE_CHECKING:
    from causal_verifiers.problem import Problem

_EFFECTS = {
    "ate": "average effect",
    "ett": "effect on the treated",
    "cde": "controlled direct effect",
    "nde": "natural direct effect",
    "nie": "natural indirect effect",
}
_RELATIONS = {
    ">": ("above", operator.gt),
    "<": ("below", operator.lt),
    ">=": ("at least", operator.ge),
    "<=": ("at most", operator.le),
    "=": ("equal to", operator.eq),
    "!=": ("different from", operator.ne),
}


@dataclass(frozen=True)
class Quantity(Query):
    """A question whose answer is a number."""

    @property
    def form(self) -> Form:
        return Form.NUMBER

    @abstractmethod
    def phrase(self) -> str:
        """The number, as a noun phrase."""

    @abstractmethod
    def estimate(self, knowledge: Knowledge) -> Estimate:
        """The number, or what bounds it."""

    def describe(self) -> str:
        return f"What is {self.phrase()}?"

    def solve(self, problem: Problem) -> Finding:
        knowledge = Knowledge(problem)
        amounts = self.estimate(knowledge)
        if not amounts[0].known:
            raise why_open(amounts, self.phrase())

        def prove() -> Proof:
            working = Working(amounts[0], self.phrase())
            return Proof(working.explanation(), working.certificate())

        return Finding(float(bounds(amounts).low), prove, tuple(knowledge.assumptions))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        if isinstance(given, float) and math.isfinite(given):
            given = WrittenNumber(exact(given))
        return isinstance(given, WrittenNumber) and isinstance(expected, float) and given.matches(expected)


def _numeric(query: Query) -> Quantity:
    if not isinstance(query, Quantity):
        raise Invalid(f'"{query.describe()}" does not ask for a probability or an effect.')
    return query


@dataclass(frozen=True)
class Chance(Quantity):
    """The probability of an event, perhaps given observations and under an intervention."""

    kind: ClassVar[str] = "chance"
    event: Assignment
    given: Assignment = field(default_factory=dict)
    do: Assignment = field(default_factory=dict)

    def phrase(self) -> str:
        return str(Term(setting(self.event), setting(self.given), setting(self.do)))

    def variables(self) -> Iterator[str]:
        return iter([*self.event, *self.given, *self.do])

    def estimate(self, knowledge: Knowledge) -> Estimate:
        return probability_of(
            knowledge, Term(*map(knowledge.stated.checked, (self.event, self.given, self.do)))
        )


def _contrast(
    knowledge: Knowledge, x: str, y: str, treated: str | None, control: str | None, outcome: str | None
) -> Contrast:
    """Fills in the defaults: the last value is the treatment and the outcome, the first the control."""
    levels = knowledge.stated.values_of(x)
    if len(levels) < 2:
        raise Invalid(f"{x} needs at least two values to have an effect.")
    if treated is None:
        treated = next(level for level in reversed(levels) if level != control)
    if control is None:
        control = next(level for level in levels if level != treated)
    if outcome is None:
        outcome = knowledge.stated.values_of(y)[-1]
    knowledge.stated.checked({x: treated, y: outcome})
    knowledge.stated.checked({x: control})
    return Contrast(x, y, treated, control, outcome, {})


@dataclass(frozen=True)
class Effect(Quantity):
    """The average, treated, controlled direct, natural direct or natural indirect effect of x on y."""

    kind: ClassVar[str] = "effect"
    x: Name
    y: Name
    effect: Literal["ate", "ett", "cde", "nde", "nie"] = "ate"
    treated: str | None = None
    control: str | None = None
    outcome: str | None = None
    mediators: Names = ()
    held: Assignment = field(default_factory=dict)
    given: Assignment = field(default_factory=dict)

    def phrase(self) -> str:
        x = self.x if self.treated is None else f"{self.x}={self.treated}"
        y = self.y if self.outcome is None else f"{self.y}={self.outcome}"
        text = f"the {_EFFECTS[self.effect]} of {x}"
        text += f" on {y}" if self.control is None else f" rather than {self.control} on {y}"
        if self.mediators and not self.held:
            text += f" {'through' if self.effect == 'nie' else 'apart from'} {', '.join(self.mediators)}"
        text += f" holding {write_setting(setting(self.held))}" if self.held else ""
        return text + (f" where {write_setting(setting(self.given))}" if self.given else "")

    def variables(self) -> Iterator[str]:
        return iter([self.x, self.y, *self.mediators, *self.held, *self.given])

    def estimate(self, knowledge: Knowledge) -> Estimate:
        require_disjoint([self.x], [self.y], [*self.mediators, *self.held])
        contrast = _contrast(knowledge, self.x, self.y, self.treated, self.control, self.outcome)
        knowledge.stated.checked(self.held)
        knowledge.stated.checked(self.given)
        group = dict(self.given)
        if self.effect == "ett" and group.setdefault(self.x, contrast.treated) != contrast.treated:
            raise Invalid(f"The treated have {self.x}={contrast.treated}, not {self.x}={group[self.x]}.")
        if group:
            contrast = replace(contrast, group=group)
        if self.effect in ("nde", "nie"):
            if self.held:
                raise Invalid("A natural effect holds no mediator at a fixed value; a controlled one does.")
            return natural_effect(knowledge, contrast, self.mediators, direct=self.effect == "nde")
        if self.effect == "cde":
            return self._controlled(knowledge, contrast)
        return total_effect(knowledge, contrast, self.held)

    def _controlled(self, knowledge: Knowledge, contrast: Contrast) -> Estimate:
        graph = knowledge.graph
        between = (graph.descendants([self.x]) & graph.ancestors([self.y])) - {self.x, self.y}
        named = between.intersection(self.mediators) if self.mediators or self.held else between
        loose = knowledge.stated.ordered(named - self.held.keys())
        if loose and self.y in graph.descendants([self.x], avoiding={*self.held, *loose}):
            raise Undetermined(f"A controlled direct effect depends on where {', '.join(loose)} is held.")
        # With no path left, any levels give the same effect.
        anywhere = {name: knowledge.stated.values_of(name)[0] for name in loose}
        return total_effect(knowledge, contrast, self.held | anywhere)


@dataclass(frozen=True)
class CounterfactualChance(Quantity):
    """The probability that events in several hypothetical worlds all hold, given what was observed."""

    kind: ClassVar[str] = "counterfactual_chance"
    worlds: tuple[World, ...]
    observed: Assignment = field(default_factory=dict)

    def phrase(self) -> str:
        return str(Counterfactual(self.worlds, self.observed))

    def variables(self) -> Iterator[str]:
        return iter([*(name for world in self.worlds for name in world.variables()), *self.observed])

    def estimate(self, knowledge: Knowledge) -> Estimate:
        knowledge.stated.checked(self.observed)
        for world in self.worlds:
            for assignment in (world.event, world.do, world.natural):
                knowledge.stated.checked(assignment)
            if both := sorted(world.do.keys() & world.carried):
                raise Invalid(f"{both[0]} cannot be both set and carried over from another world.")
        return probability_across(knowledge, Counterfactual(self.worlds, self.observed))


@dataclass(frozen=True)
class ProbabilityOfCausation(Quantity):
    """The probability that x is necessary for y, sufficient for it or both, or a bound on it."""

    kind: ClassVar[str] = "probability_of_causation"
    x: Name
    y: Name
    measure: Literal["necessity", "sufficiency", "both"]
    treated: str | None = None
    outcome: str | None = None
    bound: Literal["lower", "upper"] | None = None
    monotonic: bool = False

    def phrase(self) -> str:
        measure = "necessity and sufficiency" if self.measure == "both" else self.measure
        x = self.x if self.treated is None else f"{self.x}={self.treated}"
        y = self.y if self.outcome is None else f"{self.y}={self.outcome}"
        text = f"the probability of {measure} of {x} for {y}"
        return f"the {self.bound} bound on {text}" if self.bound else text

    def estimate(self, knowledge: Knowledge) -> Estimate:
        require_disjoint([self.x], [self.y])
        contrast = _contrast(knowledge, self.x, self.y, self.treated, None, self.outcome)
        return Causation(knowledge, contrast, self.measure).probability(self.bound, self.monotonic)


@dataclass(frozen=True)
class Difference(Quantity):
    """One probability or effect less another."""

    kind: ClassVar[str] = "difference"
    left: Query
    right: Query

    def phrase(self) -> str:
        right = _numeric(self.right).phrase()
        right = f"({right})" if isinstance(self.right, Difference) else right
        return f"{_numeric(self.left).phrase()} - {right}"

    def variables(self) -> Iterator[str]:
        return iter([*self.left.variables(), *self.right.variables()])

    def estimate(self, knowledge: Knowledge) -> Estimate:
        return difference(_numeric(self.left).estimate(knowledge), _numeric(self.right).estimate(knowledge))


@dataclass(frozen=True)
class Ratio(Quantity):
    """One probability or effect divided by another."""

    kind: ClassVar[str] = "ratio"
    left: Query
    right: Query

    def phrase(self) -> str:
        parts = (_numeric(self.left), _numeric(self.right))
        return " / ".join(it.phrase() if isinstance(it, Chance) else f"({it.phrase()})" for it in parts)

    def variables(self) -> Iterator[str]:
        return iter([*self.left.variables(), *self.right.variables()])

    def estimate(self, knowledge: Knowledge) -> Estimate:
        known = []
        for part in (_numeric(self.left), _numeric(self.right)):
            amounts = part.estimate(knowledge)
            if not amounts[0].known:
                raise why_open(amounts, part.phrase())
            known.append(amounts[0])
        if not known[1].value:
            raise Invalid(f"The ratio is not defined, since {_numeric(self.right).phrase()} is 0.")
        return [known[0] / known[1]]


@dataclass(frozen=True)
class Compare(Query):
    """Whether a probability or an effect is above, below or equal to a threshold."""

    kind: ClassVar[str] = "compare"
    quantity: Query
    relation: Literal[">", "<", ">=", "<=", "=", "!="]
    threshold: float = 0.0

    def describe(self) -> str:
        return f"Is {_numeric(self.quantity).phrase()} {_RELATIONS[self.relation][0]} {self.threshold:g}?"

    def variables(self) -> Iterator[str]:
        return self.quantity.variables()

    def solve(self, problem: Problem) -> Finding:
        if not math.isfinite(self.threshold):
            raise Invalid(f"A threshold must be a finite number, not {self.threshold}.")
        quantity, knowledge = _numeric(self.quantity), Knowledge(problem)
        amounts = quantity.estimate(knowledge)
        span, threshold = bounds(amounts), exact(self.threshold)
        words, holds = _RELATIONS[self.relation]
        # The relation can change only at the threshold, so a few points stand for the whole range.
        points = [span.low]
        if span.low != span.high:
            points = [(span.low + span.high) / 2] if span.open else [span.low, span.high]
            if span.low < threshold < span.high:
                points = [span.low, threshold, span.high]
        verdict = holds(points[0], threshold)
        if any(holds(point, threshold) != verdict for point in points[1:]):
            raise why_open(amounts, quantity.phrase())

        def prove() -> Proof:
            working = Working(min(amounts, key=lambda each: bounds([each]) != span), quantity.phrase())
            verdict_text = f"{'' if verdict else 'not '}{words} {write_number(threshold)}"
            ending = f"That is {verdict_text}."
            if span.low != span.high:
                ending = f"In any case it lies {write_range(span)}, so it is {verdict_text}."
            comparison = {
                "bounds": [float(span.low), float(span.high)],
                "relation": self.relation,
                "threshold": self.threshold,
            }
            return Proof(f"{working.explanation()} {ending}", working.certificate() | comparison)

        return Finding(yes_no(verdict), prove, tuple(knowledge.assumptions))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        """A question about a named effect also takes the effect's value."""
        if isinstance(self.quantity, Effect) and isinstance(given, WrittenNumber | float):
            span = bounds(self.quantity.estimate(Knowledge(problem)))
            return span.low == span.high and self.quantity.accepts(problem, float(span.low), given)
        return given == expected
