"""Whether a causal effect can be had from observed probabilities, and by which formula."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import ClassVar

from causal_verifiers.answers import NO, NONE_EXISTS, YES, Answer, Form
from causal_verifiers.axioms.adjustment import is_valid_adjustment
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.formula import (
    Formula,
    SumOver,
    Symbol,
    Term,
    all_symbols,
    free_symbols,
    in_standard_order,
    probability,
    variables_of,
    walk,
)
from causal_verifiers.quantities.formula_equality import find_counter_model
from causal_verifiers.quantities.formula_reading import read_equation
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.quantities.identification import Hedge, adjustment_formula, find_hedge, identify
from causal_verifiers.queries.base import Finding, Names, Proof, Query
from causal_verifiers.queries.sets import braces, in_brief, require_disjoint

_ALWAYS_CHECKABLE = 12  # observed variables


@dataclass(frozen=True)
class Identifiable(Query):
    """Is P(y | do(x), given) determined by the observed distribution?"""

    kind: ClassVar[str] = "identifiable"
    x: Names
    y: Names
    given: Names = ()

    def describe(self) -> str:
        return f"Is {write_formula(_effect(self))} identifiable?"

    def solve(self, problem: Problem) -> Finding:
        require_disjoint(self.x, self.y, self.given)
        if hedge := find_hedge(problem.graph, self.x, self.y, self.given):
            return Finding(NO, lambda: _prove(self, hedge))
        return Finding(YES, lambda: self._prove_by_formula(problem.graph))

    def _prove_by_formula(self, graph: CausalGraph) -> Proof:
        try:
            return _prove(self, identify(graph, self.x, self.y, self.given))
        except PastLimit:
            return Proof(
                f"The graph has no hedge for {write_formula(_effect(self))}, so it is identifiable. "
                "Its formula is too large to write out.",
                {"kind": "no_hedge"},
            )


@dataclass(frozen=True)
class Estimand(Query):
    """Write P(y | do(x), given) in terms of observed probabilities."""

    kind: ClassVar[str] = "estimand"
    x: Names
    y: Names
    given: Names = ()

    @property
    def form(self) -> Form:
        return Form.FORMULA

    def describe(self) -> str:
        return f"Write {write_formula(_effect(self))} in terms of observed probabilities."

    def solve(self, problem: Problem) -> Finding:
        require_disjoint(self.x, self.y, self.given)
        found = identify(problem.graph, self.x, self.y, self.given)
        answer = NONE_EXISTS if isinstance(found, Hedge) else write_formula(found)
        return Finding(answer, lambda: _prove(self, found))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        """Any formula that equals the effect in this graph. Raises `PastLimit` if that cannot be checked."""
        return given == expected or self._fault(problem, given) is None

    def why_not(self, problem: Problem, given: Answer) -> Proof | None:
        """What is wrong with an answer, with a counter-model if it is an unequal formula. None if right."""
        prove = self._fault(problem, given)
        return prove() if prove else None

    def _fault(self, problem: Problem, given: Answer) -> Callable[[], Proof] | None:
        graph = problem.graph
        if hedge := find_hedge(graph, self.x, self.y, self.given):
            return None if given == NONE_EXISTS else lambda: _prove(self, hedge)
        if given == NONE_EXISTS or not isinstance(given, str):
            return Identifiable(self.x, self.y, self.given).solve(problem).prove
        try:
            return self._formula_fault(problem, *read_equation(given, graph.nodes))
        except Refusal as refusal:
            # On a small graph only a bloated formula passes a limit, and that is the reply's fault.
            if isinstance(refusal, PastLimit) and len(graph.observed) > _ALWAYS_CHECKABLE:
                raise
            return _stated(str(refusal), kind="unreadable_formula")

    def _formula_fault(
        self, problem: Problem, head: Term | None, formula: Formula
    ) -> Callable[[], Proof] | None:
        graph = problem.graph
        if any(isinstance(part, Term) and part.do for part in walk(formula)):
            return _stated("The formula still has a do() in it.", kind="intervention_left")
        if hidden := sorted(graph.latent & variables_of(all_symbols(formula))):
            return _stated(
                f"The formula uses {in_brief(hidden)}, which is unobserved.",
                kind="unobserved",
                variables=hidden,
            )
        effect = self._as_written(head, formula)
        if effect == _effect(self) and self._is_valid_adjustment_formula(graph, formula):
            return None
        counter = find_counter_model(graph, formula, effect, problem.values)
        if counter is None:
            return None

        def prove() -> Proof:
            clause, certificate = counter.report()
            return Proof(f"The formula does not equal {write_formula(effect)}: {clause}.", certificate)

        return prove

    def _as_written(self, head: Term | None, formula: Formula) -> Term:
        """The effect in the reply's own symbols, such as P(Y=1 | do(x*))."""
        effect = _effect(self)
        if head and in_standard_order(_plain(head)) == in_standard_order(effect):
            return head
        free = free_symbols(formula)

        def written(symbol: Symbol) -> Symbol:
            copies = [other for other in free if other.variable == symbol.variable]
            return copies[0] if len(copies) == 1 else symbol

        return _with_symbols(effect, written)

    def _is_valid_adjustment_formula(self, graph: CausalGraph, formula: Formula) -> bool:
        """The commonest right answer needs no evaluation, and so has no limit on the graph's size."""
        formula = in_standard_order(formula)
        adjust = variables_of(formula.symbols) if isinstance(formula, SumOver) else set()
        return (
            not self.given
            and formula == in_standard_order(adjustment_formula(self.x, self.y, adjust))
            and is_valid_adjustment(graph, self.x, self.y, adjust)
        )


def _effect(query: Identifiable | Estimand) -> Term:
    return probability(query.y, query.given, query.x)


def _with_symbols(term: Term, change: Callable[[Symbol], Symbol]) -> Term:
    return Term(*(tuple(map(change, symbols)) for symbols in (term.event, term.given, term.do)))


def _plain(term: Term) -> Term:
    return _with_symbols(term, lambda symbol: Symbol(symbol.variable))


def _stated(explanation: str, **certificate: object) -> Callable[[], Proof]:
    return lambda: Proof(explanation, certificate)


def _prove(query: Identifiable | Estimand, found: Formula | Hedge) -> Proof:
    effect = write_formula(_effect(query))
    if not isinstance(found, Hedge):
        formula = write_formula(found)
        return Proof(f"{effect} = {formula}.", {"kind": "estimand", "formula": formula})
    return Proof(
        f"{effect} is not identifiable, because the graph has a hedge. Hidden causes tie together "
        f"{braces(found.outer)}, which holds {in_brief(set(found.outer) & set(found.treatment))}, and also "
        f"its part {braces(found.inner)}, which does not; within each, every variable leads to "
        f"{braces(found.roots)}. So two models can agree on all that is observed and differ on this effect.",
        {"kind": "hedge", **{key: list(names) for key, names in asdict(found).items()}},
    )
