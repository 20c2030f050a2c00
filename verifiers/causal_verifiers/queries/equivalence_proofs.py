"""Explanations and certificates for the questions about equivalence."""

from dataclasses import replace

from causal_verifiers.axioms.equivalence import (
    has_hidden_variables,
    skeleton,
    v_structures,
)
from causal_verifiers.axioms.equivalence_class import Pattern, pattern_of
from causal_verifiers.axioms.fitting_dags import in_words
from causal_verifiers.errors import Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Independence
from causal_verifiers.queries.base import Finding, Proof
from causal_verifiers.queries.sets import in_brief


def edges_in_words(graph: CausalGraph) -> str:
    edges = [f"{a} -> {b}" for a, b in graph.edges] + [f"{a} <-> {b}" for a, b in graph.bidirected]
    return in_brief(edges) if edges else "no edges"


def _pattern_in_words(pattern: Pattern) -> str:
    fixed = ", ".join(f"{a} -> {b}" for a, b in pattern.directed) or "none"
    free = ", ".join(f"{a} - {b}" for a, b in pattern.undirected) or "none"
    return f"Edges that point the same way in every member: {fixed}. Edges that vary: {free}."


def proof_of_class(dag: CausalGraph, summary: str) -> Proof:
    pattern = pattern_of(dag)
    return Proof(
        f"{summary} {_pattern_in_words(pattern)}",
        {
            "kind": "equivalence_class",
            "member": dag.to_json(),
            "directed": [list(edge) for edge in pattern.directed],
            "undirected": [list(edge) for edge in pattern.undirected],
        },
    )


def proof_of_difference(difference: Independence) -> Proof:
    holds_in, fails_in = ("first", "second") if difference.holds else ("second", "first")
    return Proof(
        f"{in_words(replace(difference, holds=True))} in the {holds_in} graph, but not in the {fails_in}.",
        {
            "kind": "distinguishing_independence",
            "x": difference.x,
            "y": difference.y,
            "given": list(difference.given),
            "holds_in": holds_in,
        },
    )


def proof_of_equivalence(first: CausalGraph, second: CausalGraph) -> Proof:
    if has_hidden_variables(first) or has_hidden_variables(second):
        return Proof(
            "The graphs agree on every pair of observed variables, given every set of the others.",
            {"kind": "same_independences", "variables": sorted(first.observed)},
        )
    triples = sorted(v_structures(first))
    listed = ", ".join(f"{a} -> {collider} <- {b}" for a, collider, b in triples) or "none"
    return Proof(
        f"The graphs join the same pairs of variables, and have the same v-structures ({listed}).",
        {
            "kind": "same_skeleton_and_v_structures",
            "skeleton": [list(pair) for pair in sorted(skeleton(first))],
            "v_structures": [list(triple) for triple in triples],
        },
    )


def proof_of_break(dag: CausalGraph, finding: Finding) -> Proof:
    proof = finding.prove()
    return Proof(
        f"It does not follow: it fails in a DAG that fits ({edges_in_words(dag)}). {proof.explanation}",
        {"kind": "breaking_dag", "graph": dag.to_json(), "proof": proof.certificate},
    )


def proof_of_agreement(dag: CausalGraph, finding: Finding, count: int) -> Proof:
    proof = finding.prove()
    fits = "Only one DAG fits:" if count == 1 else f"All {count} DAGs that fit agree. One of them has"
    return Proof(
        f"{fits} {edges_in_words(dag)}. {proof.explanation}",
        {"kind": "all_fits_agree", "count": count, "graph": dag.to_json(), "proof": proof.certificate},
    )


def disagreement(holds_in: CausalGraph, fails_in: CausalGraph) -> Undetermined:
    return Undetermined(
        f"The DAGs that fit disagree: the answer is yes in one ({edges_in_words(holds_in)}) and no in "
        f"another ({edges_in_words(fails_in)}).",
        {"kind": "fits_disagree", "holds_in": holds_in.to_json(), "fails_in": fails_in.to_json()},
    )
