"""Questions about d-separation."""

from __future__ import annotations

from dataclasses import dataclass

from causal_verifiers.answers import NO, YES, Answer, Form
from causal_verifiers.axioms.separation import open_path, separated
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries import evidence, sets
from causal_verifiers.queries.base import Finding, Names, Proof, Query
from causal_verifiers.queries.sets import Want, named


@dataclass(frozen=True)
class DSeparated(Query):
    """Are x and y d-separated, and so independent, given these variables?"""

    kind = "d_separated"
    x: Names
    y: Names
    given: Names = ()

    def describe(self) -> str:
        return f"Are {named(self.x)} and {named(self.y)} d-separated {evidence.given_phrase(self.given)}?"

    def solve(self, problem: Problem) -> Finding:
        graph, x, y, given = problem.graph, self.x, self.y, self.given
        sets.require_disjoint(x, y, given)
        graph.require_acyclic()
        if separated(graph, x, y, given):
            return Finding(YES, lambda: _separation_proof(graph, x, y, given))

        def prove() -> Proof:
            path = open_path(graph, x, y, given)
            assert path
            text = f"The path {evidence.why_blocked(graph, path, given)}."
            return Proof(text, evidence.path_certificate(path, "open", given))

        return Finding(NO, prove)


@dataclass(frozen=True)
class FindSeparator(Query):
    """A set of observed variables that d-separates x and y."""

    kind = "find_separator"
    x: Names
    y: Names
    want: Want = "any"

    @property
    def form(self) -> Form:
        return sets.form_of(self.want)

    def describe(self) -> str:
        return f"Find {sets.WANTED[self.want]} that {self._purpose}."

    def solve(self, problem: Problem) -> Finding:
        graph, x, y = problem.graph, self.x, self.y
        sets.require_disjoint(x, y)
        graph.require_acyclic()
        family = Separators(graph, x, y)
        answer = sets.pick_sets(family, self.want)

        def for_set(members: frozenset[str]) -> Proof:
            return _separation_proof(graph, x, y, tuple(sorted(members)))

        def for_none() -> Proof:
            return evidence.unblockable_proof(family, "path")

        return Finding(answer, lambda: sets.prove_sets(answer, self.want, self._purpose, for_set, for_none))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return sets.accepts_sets(Separators(problem.graph, self.x, self.y), self.want, expected, given)

    @property
    def _purpose(self) -> str:
        return f"d-separates {named(self.x)} and {named(self.y)}"


def _separation_proof(graph: CausalGraph, x: Names, y: Names, given: Names) -> Proof:
    noun = f"path between {named(x)} and {named(y)}"
    return Proof(
        evidence.why_all_blocked(graph, evidence.readable_paths(graph, x, y), given, noun),
        evidence.separation_certificate(graph, x, y, given),
    )
