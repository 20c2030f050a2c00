"""Questions about Markov equivalence, and about the DAGs that fit stated independences."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from causal_verifiers.answers import NO, NONE_EXISTS, YES, Answer, Form, WrittenNumber
from causal_verifiers.axioms.equivalence import (
    covered_edges,
    distinguishing_independence,
    equivalent_dags,
    has_hidden_variables,
    skeleton,
    v_structures,
    with_reversed,
)
from causal_verifiers.axioms.equivalence_class import class_size, pattern_of
from causal_verifiers.axioms.fitting_dags import fitting_dags, in_words, perfect_map
from causal_verifiers.axioms.implications import implications, is_testable_implication
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Independence
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding, Proof, Query
from causal_verifiers.queries.equivalence_proofs import (
    disagreement,
    edges_in_words,
    proof_of_agreement,
    proof_of_break,
    proof_of_class,
    proof_of_difference,
    proof_of_equivalence,
)

FAITHFUL = "The variables form a DAG with no hidden common causes, and every independence is a d-separation."
ONLY_INDEPENDENCES = "Only independences among the observed variables are considered, not other constraints."


@dataclass(frozen=True)
class MarkovEquivalent(Query):
    """Does another graph imply the same independences as this one?"""

    kind = "markov_equivalent"
    other: CausalGraph

    def describe(self) -> str:
        return f"Is the graph Markov equivalent to {edges_in_words(self.other)}?"

    def variables(self) -> Iterator[str]:
        yield from self.other.observed

    def solve(self, problem: Problem) -> Finding:
        hidden = problem.graph.latent | self.other.latent
        observed = [name for name in problem.graph.nodes if name not in hidden]
        first, second = (
            CausalGraph(
                graph.edges,
                nodes=observed,
                bidirected=graph.bidirected,
                latent=[name for name in graph.nodes if name in hidden],
            )
            if hidden or graph.nodes != problem.graph.nodes
            else graph
            for graph in (problem.graph, self.other)
        )
        first.require_acyclic()
        second.require_acyclic()
        assumptions = _hidden_variable_assumptions(first) or _hidden_variable_assumptions(second)
        if absent := [name for name in observed if name not in self.other]:
            assumptions += (f"The second graph has no edge at {', '.join(absent)}, which it does not name.",)
        if difference := distinguishing_independence(first, second):
            return Finding(NO, lambda: proof_of_difference(difference), assumptions)
        return Finding(YES, lambda: proof_of_equivalence(first, second), assumptions)


@dataclass(frozen=True)
class FindEquivalentGraph(Query):
    """Find another DAG that is Markov equivalent to this one."""

    kind = "find_equivalent_graph"

    @property
    def form(self) -> Form:
        return Form.GRAPH

    def describe(self) -> str:
        return "Which other DAG is Markov equivalent to the graph?"

    def solve(self, problem: Problem) -> Finding:
        dag = _plain_dag(problem.graph)
        edge = next(covered_edges(dag), None)
        if edge is None:
            return Finding(NONE_EXISTS, lambda: proof_of_class(dag, "No other DAG is equivalent."))
        other = with_reversed(dag, edge)
        explanation = (
            f"Reverse {edge[0]} -> {edge[1]}. Its ends have the same other parents, so no v-structure or "
            f"cycle is made or lost: {edges_in_words(other)}."
        )
        return Finding(other, lambda: Proof(explanation, {"kind": "covered_edge", "edge": list(edge)}))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        if not isinstance(given, CausalGraph):
            return given == expected
        dag = problem.graph
        if has_hidden_variables(given) or any(name not in dag for name in given.nodes):
            return False
        try:
            given.require_acyclic()
        except Invalid:
            return False
        return (
            set(given.edges) != set(dag.edges)
            and skeleton(given) == skeleton(dag)
            and v_structures(given) == v_structures(dag)
        )


@dataclass(frozen=True)
class CountEquivalent(Query):
    """How many DAGs are in the Markov equivalence class, the graph itself included?"""

    kind = "count_equivalent"

    @property
    def form(self) -> Form:
        return Form.NUMBER

    def describe(self) -> str:
        return "How many DAGs are in the Markov equivalence class?"

    def solve(self, problem: Problem) -> Finding:
        dag = _member_of_class(problem)
        size = class_size(pattern_of(dag))
        summary = f"The class has {size} {'DAG' if size == 1 else 'DAGs'}."
        return Finding(size, lambda: proof_of_class(dag, summary), _fit_assumptions(problem))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return (given.value if isinstance(given, WrittenNumber) else given) == expected


@dataclass(frozen=True)
class FindEquivalenceClass(Query):
    """Find the CPDAG of the stated independences or of the graph; an undirected edge is given both ways."""

    kind = "find_equivalence_class"

    @property
    def form(self) -> Form:
        return Form.GRAPH

    def describe(self) -> str:
        return "What is the Markov equivalence class (CPDAG)?"

    def solve(self, problem: Problem) -> Finding:
        dag = _member_of_class(problem)
        pattern = pattern_of(dag)
        edges = [*pattern.directed, *_both_ways(pattern.undirected)]
        return Finding(
            CausalGraph(edges, nodes=dag.nodes),
            lambda: proof_of_class(dag, "Equivalent DAGs share their adjacencies and v-structures."),
            _fit_assumptions(problem),
        )

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        # A CPDAG has no bidirected edge, so in a reply one can only stand for an undirected edge.
        return (
            isinstance(given, CausalGraph)
            and isinstance(expected, CausalGraph)
            and all(name in expected for name in given.nodes)
            and {*given.edges, *_both_ways(given.bidirected)} == set(expected.edges)
        )


@dataclass(frozen=True)
class Implications(Query):
    """List the testable independences that the graph implies, each as [x, y, *given]."""

    kind = "implications"

    @property
    def form(self) -> Form:
        return Form.INDEPENDENCES

    def describe(self) -> str:
        return "Which testable independences does the graph imply?"

    def solve(self, problem: Problem) -> Finding:
        problem.graph.require_acyclic()
        found = list(implications(problem.graph))
        rows = [[it.x, it.y, *it.given] for it in found]

        def prove() -> Proof:
            explanation = (
                f"{'; '.join(map(in_words, found))}. No other pair of observed variables can be separated."
                if found
                else "No two observed variables can be separated, so the graph implies no independence."
            )
            return Proof(explanation, {"kind": "implications", "independences": rows})

        return Finding(rows, prove, _hidden_variable_assumptions(problem.graph))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        """Any true list with a statement for each separable pair: that, and no less, fixes the rest."""
        if not isinstance(given, list):
            return given == NONE_EXISTS and expected == []
        statements = [
            Independence(row[0], row[1], tuple(row[2:])) for row in given if isinstance(row, list) and row[1:]
        ]
        return (
            len(statements) == len(given)
            and all(is_testable_implication(problem.graph, it) for it in dict.fromkeys(statements))
            and isinstance(expected, list)
            and len({frozenset((it.x, it.y)) for it in statements}) == len(expected)
        )


@dataclass(frozen=True)
class InEveryFit(Query):
    """Does a yes/no claim hold in the DAGs that fit the stated independences, or the graph's class?"""

    kind = "in_every_fit"
    claim: Query
    hypothesis: bool = False  # answer no, rather than undetermined, when only some fits break the claim

    def describe(self) -> str:
        return f"In every DAG that fits: {self.claim.describe()}"

    def variables(self) -> Iterator[str]:
        return self.claim.variables()

    def solve(self, problem: Problem) -> Finding:
        if self.claim.form is not Form.YES_NO:
            raise Invalid("Only a yes/no claim can be checked in every DAG that fits.")
        without_statements = replace(problem, query=self.claim, independences=(), all_independences=False)
        assumptions = _fit_assumptions(problem)
        examples: dict[bool, tuple[CausalGraph, Finding]] = {}
        count = 0
        for dag in _fits(problem, focus=tuple(self.variables())):
            count += 1
            finding = self.claim.solve(replace(without_statements, graph=dag))
            examples.setdefault(finding.answer == YES, (dag, finding))
            if self.hypothesis and False in examples:
                return Finding(NO, lambda: proof_of_break(*examples[False]), assumptions)
            if len(examples) == 2:
                raise disagreement(examples[True][0], examples[False][0])
        ((dag, finding),) = examples.values()
        return Finding(
            finding.answer,
            lambda: proof_of_agreement(dag, finding, count),
            assumptions + finding.assumptions,
        )


def _states_independences(problem: Problem) -> bool:
    return bool(problem.independences) or problem.all_independences


def _plain_dag(graph: CausalGraph) -> CausalGraph:
    if has_hidden_variables(graph):
        raise Invalid(
            "Equivalence classes are computed for DAGs with no unobserved variables or bidirected edges. "
            "For this graph, ask whether it is equivalent to a given one, or for its testable implications."
        )
    graph.require_acyclic()
    return graph


def _fits(problem: Problem, focus: tuple[str, ...] = ()) -> Iterator[CausalGraph]:
    graph = _plain_dag(problem.graph)
    if graph.edges and not _states_independences(problem):
        return equivalent_dags(graph)
    return fitting_dags(graph, problem.independences, problem.all_independences, focus)


def _member_of_class(problem: Problem) -> CausalGraph:
    """A DAG of the one class that the problem describes."""
    graph = _plain_dag(problem.graph)
    if not _states_independences(problem):
        return graph
    if graph.edges:
        raise Invalid("An equivalence class is found from a graph or from independences, not from both.")
    if problem.all_independences:
        return perfect_map(graph.nodes, problem.independences)
    fits = _fits(problem)
    first = next(fits)
    for other in fits:
        if distinguishing_independence(first, other):
            raise Undetermined(
                f"DAGs of more than one class fit, such as ({edges_in_words(first)}) and "
                f"({edges_in_words(other)}). If no other independence holds, say so.",
                {"kind": "classes_differ", "graphs": [first.to_json(), other.to_json()]},
            )
    return first


def _fit_assumptions(problem: Problem) -> tuple[str, ...]:
    return (FAITHFUL,) if _states_independences(problem) else ()


def _hidden_variable_assumptions(graph: CausalGraph) -> tuple[str, ...]:
    return (ONLY_INDEPENDENCES,) if has_hidden_variables(graph) else ()


def _both_ways(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [edge for pair in pairs for edge in (pair, pair[::-1])]
