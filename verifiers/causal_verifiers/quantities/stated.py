"""The probabilities that a problem states: checked, and indexed for look-up."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property

from causal_verifiers.axioms.projection import project
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import BINARY, Probability
from causal_verifiers.quantities.amounts import CERTAIN, IMPOSSIBLE, Amount, as_probability, exact, total
from causal_verifiers.quantities.consistency import contradiction, require_jointly_possible, rounding
from causal_verifiers.quantities.terms import (
    Setting,
    Term,
    Variables,
    clash,
    names_in,
    setting,
    simplify,
)

BY_GRAPH = "the graph"
_LARGE_GRAPH, _FEW = 200, 20  # variables

Row = tuple[Variables, Setting, Setting]  # the distribution of some variables, given conditions and actions


class Stated:
    """Raises `Invalid` if a probability is out of range or contradicts the others."""

    def __init__(
        self, graph: CausalGraph, values: Mapping[str, tuple[str, ...]], probabilities: Iterable[Probability]
    ) -> None:
        self.graph = graph
        self.values = values
        self.position = {name: index for index, name in enumerate(graph.topological_order)}
        self.figures: dict[Term, Fraction] = {}
        for probability in probabilities:
            self._add(probability)
        self._rows: dict[Row, dict[Term, Fraction]] = {}
        for term, value in self.figures.items():
            self._rows.setdefault((names_in(term.event), term.given, term.do), {})[term] = value
        # Which variables each statement is about, and which it is conditional on.
        self.shapes: list[tuple[Variables, Variables]] = list(
            dict.fromkeys((names_in(term.event), names_in(term.given | term.do)) for term in self.figures)
        )
        self.mentioned: Variables = frozenset().union(*(event | given for event, given in self.shapes))
        self.has_joint = any(len(event) > 1 for event, _ in self.shapes)
        self.has_actions = any(term.do for term in self.figures)
        # One table to a variable, given earlier variables only: such tables cannot constrain each other.
        self.one_way = (
            not self.has_joint
            and len({event for event, _ in self.shapes}) == len(self.shapes)
            and all(
                self.position[condition] < self.position[name]
                for (name,), given in self.shapes
                for condition in given
            )
        )
        self._require_consistent()

    def values_of(self, name: str) -> tuple[str, ...]:
        return self.values.get(name, BINARY)

    def checked(self, assignment: Mapping[str, str]) -> Setting:
        """The assignment as a setting. Raises `Invalid` for an unknown variable or value."""
        for name, value in assignment.items():
            if name not in self.position:
                raise Invalid(f"{name} is not a variable of the graph.")
            if value not in self.values.get(name, BINARY):
                raise Invalid(
                    f"{name} has no value {value}; its values are {', '.join(self.values_of(name))}."
                )
        return setting(assignment)

    def ordered(self, names: Iterable[str]) -> list[str]:
        """Causes before their effects."""
        return sorted(names, key=self.position.__getitem__)

    def simplest(self, term: Term) -> Term:
        """The term's simplest equivalent in the graph."""
        outlined = len(self.position) > _LARGE_GRAPH and term.variables <= self.mentioned
        return simplify(self._outline if outlined else self.graph, term)

    @cached_property
    def _outline(self) -> CausalGraph:
        """A large graph is walked once for this, instead of once for each term."""
        return project(self.graph, onto=self.mentioned) if len(self.mentioned) <= _FEW else self.graph

    def look_up(self, term: Term) -> Amount | None:
        """The term if it is stated, is the complement of what is stated, or equals such in the graph."""
        if found := self.read(term):
            return found
        simplest, conditions = self.simplest(term), term.given | term.do
        equivalents = self.equivalents.get((names_in(term.event), simplest.given, simplest.do), [])
        # Rounded or sampled figures can differ where the graph says they agree: take the nearest one.
        for given, do in sorted(equivalents, key=lambda other: len((other[0] | other[1]) ^ conditions)):
            if found := self.read(Term(term.event, given, do)):
                return found.called(term, BY_GRAPH)
        return None

    @cached_property
    def equivalents(self) -> dict[Row, list[tuple[Setting, Setting]]]:
        """The stated conditions and actions, under their simplest equivalent in the graph."""
        index: dict[Row, list[tuple[Setting, Setting]]] = {}
        for (names, given, do), row in self._rows.items():
            simplest = self.simplest(next(iter(row)))
            index.setdefault((names, simplest.given, simplest.do), []).append((given, do))
        return index

    def read(self, term: Term) -> Amount | None:
        """The term if it is stated under exactly these conditions, itself or as a complement."""
        row = self._rows.get((names_in(term.event), term.given, term.do))
        if row is None:
            return None
        if term in row:
            return Amount("stated", row[term], name=term)
        taken = total([Amount("stated", value, name=other) for other, value in row.items()])
        if len(row) + 1 < self._size(names_in(term.event)) and taken.value != 1:
            return None
        rest = CERTAIN - taken
        return (as_probability(rest) if len(row) > 1 else rest).called(term, "the complement")

    def _size(self, names: Variables) -> int:
        return math.prod(len(self.values_of(name)) for name in names)

    def _add(self, probability: Probability) -> None:
        event, given, do = map(self.checked, (probability.event, probability.given, probability.do))
        term = Term(event, given, do)
        if not 0 <= probability.value <= 1:
            raise Invalid(
                f"{term} is given as {probability.value:g}, but a probability lies between 0 and 1."
            )
        value = exact(probability.value)
        if not event or len(term.variables) < len(event) + len(given) + len(do):
            reduced = without_repeats(term)
            if isinstance(reduced, Amount):
                if reduced.value != value:
                    raise contradiction({term: value})
                return
            term = reduced
        earlier = self.figures.setdefault(term, value)
        if earlier is not value and earlier != value:
            # 0.33 and 0.333 are one number printed twice; 0.33 and 0.34 are not.
            if abs(earlier - value) > max(rounding(earlier), rounding(value)):
                raise Invalid(f"{term} is given as both {float(earlier):g} and {float(value):g}.")
            self.figures[term] = min(earlier, value, key=rounding)

    def _require_consistent(self) -> None:
        for (names, _, _), row in self._rows.items():
            if len(row) > 1:
                excess = sum(map(float, row.values())) - 1
                complete = len(row) == self._size(names)
                if (abs(excess) if complete else excess) > sum(map(rounding, row.values())):
                    raise contradiction(row, f", since they add up to {excess + 1:g}")
        if not self.one_way:
            for do in dict.fromkeys(term.do for term in self.figures):
                together = {term: value for term, value in self.figures.items() if term.do == do}
                require_jointly_possible(together, self.values_of)


def without_repeats(term: Term) -> Term | Amount:
    """The term with each variable once, or its value if the conditions settle the event."""
    if clash(term.given, term.do):
        raise Invalid(f"{term} is conditional on something that its own intervention rules out.")
    conditions = term.given | term.do
    if clash(term.event, conditions):
        return IMPOSSIBLE.called(term, "its own conditions")
    if term.event <= conditions:
        return CERTAIN.called(term, "its own conditions")
    return Term(term.event - conditions, term.given - term.do, term.do)
