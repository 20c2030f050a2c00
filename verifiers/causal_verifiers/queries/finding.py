"""Answers a problem's query, whichever way its doubtful edges turn out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, product

from causal_verifiers.answers import Answer, plain
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding

MAX_DOUBTS = 8


def find(problem: Problem) -> Finding:
    """Raises `Undetermined` or `Invalid` where there is no answer."""
    graph = problem.graph
    for name in problem.query.variables():
        if name not in graph.parents:
            raise Invalid(f"The question names {name}, which is not in the graph.")
    if not problem.doubts:
        return problem.query.solve(problem)
    cases = [(case, case.query.solve(case)) for case in _completions(problem)]
    for _, finding in cases:
        if all(case.query.accepts(case, own.answer, finding.answer) for case, own in cases):
            return replace(
                finding, assumptions=(*finding.assumptions, "The doubtful edges make no difference.")
            )
    first, expected = cases[0]
    case, finding = next((c, f) for c, f in cases if not c.query.accepts(c, f.answer, expected.answer))
    added = [d for d in problem.doubts if _has(case.graph, d.source, d.target, d.arrow)]
    edges = ", ".join(f"{doubt.source} {doubt.arrow} {doubt.target}" for doubt in added)
    raise Undetermined(
        f"It depends on an edge that is in doubt. With {edges} the answer is {plain(finding.answer)}; "
        f"without, it is {plain(expected.answer)}.",
        {
            "kind": "disagreeing_graphs",
            "graphs": [first.graph.to_json(), case.graph.to_json()],
            "answers": [plain(expected.answer), plain(finding.answer)],
        },
    )


def accepts(problem: Problem, expected: Answer, given: Answer) -> bool:
    """Whether `given` is right, whichever way the doubtful edges turn out."""
    if not problem.doubts:
        return problem.query.accepts(problem, expected, given)
    return all(
        case.query.accepts(case, case.query.solve(case).answer, given) for case in _completions(problem)
    )


def _has(graph: CausalGraph, source: str, target: str, arrow: str) -> bool:
    return target in (graph.children if arrow == "->" else graph.siblings)[source]


def _completions(problem: Problem) -> Iterator[Problem]:
    """The problem with each subset of its doubtful edges, the empty one first."""
    graph = problem.graph
    if len(problem.doubts) > MAX_DOUBTS:
        raise Invalid(f"More than {MAX_DOUBTS} edges are in doubt, the limit.")
    for present in product((False, True), repeat=len(problem.doubts)):
        added = list(compress(problem.doubts, present))
        completed = CausalGraph(
            [*graph.edges, *((d.source, d.target) for d in added if d.arrow == "->")],
            nodes=[*graph.nodes, *(name for d in problem.doubts for name in (d.source, d.target))],
            bidirected=[*graph.bidirected, *((d.source, d.target) for d in added if d.arrow == "<->")],
            latent=graph.latent,
        )
        yield replace(problem, graph=completed, doubts=())
