"""Whether one reading of a claim is true of a problem, and why."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, cast

from causal_verifiers.answers import YES
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.equivalence import has_hidden_variables, skeleton, v_structures
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.claims.claim import (
    Calculation,
    Feature,
    InGraph,
    Interval,
    Likeness,
    Membership,
    Reading,
    StatedValue,
)
from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Proof, Query
from causal_verifiers.queries.finding import find
from causal_verifiers.queries.sets import braces

_FLOAT_ERROR = Fraction(1, 10**9)


class Truth(NamedTuple):
    reading: Reading
    holds: bool
    prove: Callable[[], Proof]


def truth_of(reading: Reading, problem: Problem | None) -> Truth | None:
    """None where the premises do not settle it. Raises `PastLimit`."""
    if isinstance(reading, Calculation):
        return Truth(reading, reading.holds, lambda: _prove_calculation(reading))
    if isinstance(reading, Membership):
        holds = (reading.variable in reading.members) == reading.inside
        return Truth(reading, holds, lambda: _prove_membership(reading))
    if problem is None:
        return None
    if isinstance(reading, Likeness):
        return _compare(reading, problem)
    if isinstance(reading, InGraph):
        graph = _second_graph(problem) if reading.second else problem.graph
        cut = graph.cut(into=reading.cut_into, out_of=reading.cut_out_of)
        truth = truth_of(reading.query, replace(problem, graph=cut))
        return truth and truth._replace(reading=reading)
    query: Query = reading.quantity if isinstance(reading, StatedValue) else reading
    try:
        finding = find(replace(problem, query=query))
    except PastLimit:
        raise
    except Refusal:
        return None
    if not isinstance(reading, StatedValue):
        return Truth(reading, finding.answer == YES, finding.prove)
    if not isinstance(finding.answer, float):
        return None
    value = Fraction(finding.answer)
    return Truth(
        reading, reading.allowed.meets(Interval(value - _FLOAT_ERROR, value + _FLOAT_ERROR)), finding.prove
    )


def is_true(reading: Reading, problem: Problem) -> bool:
    try:
        truth = truth_of(reading, problem)
    except PastLimit:
        return False
    return truth is not None and truth.holds


def _second_graph(problem: Problem) -> CausalGraph:
    return cast(CausalGraph, Topic(problem).second_graph)


def _compare(claim: Likeness, problem: Problem) -> Truth | None:
    graphs = problem.graph, _second_graph(problem)
    if any(map(has_hidden_variables, graphs)):
        return None
    apart = sorted(_features(graphs[0], claim.features) ^ _features(graphs[1], claim.features))
    text = (
        f"Only one graph has {apart[0]}." if apart else f"Both have the same {' and '.join(claim.features)}."
    )
    proof = Proof(text, {"kind": "likeness", "features": list(claim.features), "in_one_graph_only": apart})
    return Truth(claim, claim.same != bool(apart), lambda: proof)


def _features(graph: CausalGraph, kinds: tuple[Feature, ...]) -> set[str]:
    written = {
        "skeleton": {f"{a} - {b}" for a, b in skeleton(graph)},
        "v-structures": {f"{a} -> {collider} <- {b}" for a, collider, b in v_structures(graph)},
    }
    return {feature for kind in kinds for feature in written[kind]}


def _prove_calculation(written: Calculation) -> Proof:
    value = float(written.value)
    if written.relation in "<>":
        side = "below" if written.relation == "<" else "above"
        text = f"{written.left} is {'' if written.holds else 'not '}{side} {written.right}."
    else:
        text = f"{written.left} comes to {value:.6g}{'' if written.holds else f', not {written.right}'}."
    sides = {"left": written.left, "relation": written.relation, "right": written.right}
    return Proof(text, {"kind": "arithmetic", **sides, "value": value})


def _prove_membership(claim: Membership) -> Proof:
    return Proof(
        f"The variables that are {claim.status} are {braces(claim.members)}.",
        {
            "kind": "membership",
            "status": claim.status,
            "variable": claim.variable,
            "members": list(claim.members),
        },
    )
