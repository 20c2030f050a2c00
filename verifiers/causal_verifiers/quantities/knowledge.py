"""All that a problem says about numbers, as one source of probabilities."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Equation
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.amounts import CERTAIN, Amount, product
from causal_verifiers.quantities.network import Network
from causal_verifiers.quantities.polynomial import ONE, Unknown, Value, variable
from causal_verifiers.quantities.probability_rules import Deriver
from causal_verifiers.quantities.stated import Stated
from causal_verifiers.quantities.terms import NOTHING, Term, one

# With more variables than this, full tables are multiplied out before any search for a shorter working.
_FEW_VARIABLES = 4


class Knowledge:
    """Raises `Invalid` if the graph has a cycle, or the probabilities or equations contradict themselves."""

    def __init__(self, problem: Problem) -> None:
        self.equations: dict[str, Equation] = {}
        for equation in problem.equations:
            if self.equations.setdefault(equation.variable, equation) != equation:
                raise Invalid(f"{equation.variable} has two different equations.")
        self.graph = _with_equations(problem.graph, self.equations) if self.equations else problem.graph
        self.stated = Stated(self.graph, problem.values, problem.probabilities)
        for name, equation in self.equations.items():
            for assignment in ({name: equation.value}, *equation.when):
                self.stated.checked(assignment)
            if len(self.stated.values_of(name)) != 2:
                raise Invalid(f"{name} has an equation, so it needs exactly two values.")
        self.assumptions: list[str] = []  # those that the answer has come to rest on
        self._deriver = Deriver(self.stated)
        self._network = Network(self.stated)
        self._found: dict[Term, Amount | None] = {}
        self._missing: dict[Term, Amount] = {}

    @cached_property
    def measured_graph(self) -> CausalGraph:
        """The graph, in which an unobserved variable counts as observed if its probabilities are stated."""
        if self.graph.latent.isdisjoint(self.stated.mentioned):
            return self.graph
        graph, hidden = self.graph, sorted(self.graph.latent - self.stated.mentioned)
        return CausalGraph(graph.edges, nodes=graph.nodes, bidirected=graph.bidirected, latent=hidden)

    def find(self, term: Term) -> Amount | None:
        """The term's value, if the stated probabilities fix it."""
        if term not in self._found:
            found = self.stated.look_up(term)
            if not found and len(self.stated.mentioned) > _FEW_VARIABLES:
                found = self._network.infer(term)
            self._found[term] = found or self._deriver.derive(term)
        return self._found[term]

    def chance(self, term: Term) -> Amount:
        """The term's value, in terms of unknowns if need be."""
        if not term.event:
            return CERTAIN
        if found := self.find(term):
            return found
        if len(term.event) == 1:
            return self._unknown(self.stated.simplest(term))
        return product([self.chance(link) for link in self.chain(term)]).called(term, "the chain rule")

    def chain(self, term: Term) -> Iterator[Term]:
        """The factors of a joint probability, each variable given those before it."""
        earlier, values = NOTHING, dict(term.event)
        for name in self.stated.ordered(values):
            yield term.of(one(name, values[name])).also_given(earlier)
            earlier |= one(name, values[name])

    def _unknown(self, term: Term) -> Amount:
        """The values without a figure share what the others leave, each taking a part of the remainder."""
        if term not in self._missing:
            ((name, _),) = term.event
            row = [term.of(one(name, value)) for value in reversed(self.stated.values_of(name))]
            left: Value = ONE
            lacking = []
            for each in row:
                if found := self.find(each):
                    left -= found.value
                else:
                    lacking.append(each)
            # To state a probability under a condition is to say that the condition can happen.
            interior = all(
                any(
                    each.event | each.given <= other.given and each.do == other.do
                    for other in self.stated.figures
                )
                for each in lacking
            )
            for each in lacking:
                share = left if each is lacking[-1] else left * variable(Unknown((each,), interior=interior))
                self._missing[each] = Amount("missing", share, name=each)
                left -= share
        return self._missing.get(term) or self.chance(term)


def _with_equations(graph: CausalGraph, equations: Mapping[str, Equation]) -> CausalGraph:
    """An equation is its variable's whole mechanism, so what it names replaces the variable's causes."""
    rest = graph.cut(into=equations)
    named = [
        (cause, name) for name, equation in equations.items() for case in equation.when for cause in case
    ]
    return CausalGraph(
        [*rest.edges, *named], nodes=graph.nodes, bidirected=rest.bidirected, latent=graph.latent
    )
