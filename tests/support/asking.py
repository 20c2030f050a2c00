"""Put a graph query to a graph, and re-check the certificate that comes back."""

import json

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from tests.support.certificates import check


def graph_of(text, latent=()):
    """A graph from edges such as "A->B A<->C"."""
    edges = text.split()
    return CausalGraph(
        [edge.split("->") for edge in edges if "<->" not in edge],
        bidirected=[edge.split("<->") for edge in edges if "<->" in edge],
        latent=latent,
    )


def find(graph, query):
    return query.solve(Problem(graph, query))


def answer(graph, query):
    finding = find(graph, query)
    proof = finding.prove()
    assert proof.explanation.endswith(".")
    assert query.describe()
    check(graph.to_json(), json.loads(json.dumps(proof.certificate)))
    return finding.answer


def holds(graph, query):
    return {"yes": True, "no": False}[answer(graph, query)]


def explanation(graph, query):
    return find(graph, query).prove().explanation


def accepts(graph, query, given):
    return query.accepts(Problem(graph, query), find(graph, query).answer, given)
