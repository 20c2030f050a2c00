"""Graphs to test on: seeded random ones, every small DAG, and two that are large."""

from itertools import combinations, pairwise, product

from causal_verifiers.graph.causal_graph import CausalGraph
from tests.support.brute_force import below


def random_graph(rng, size, density=0.4, bidirected=0.15, latent=0.0):
    """An acyclic mixed graph on A, B, ..., whose causal order is not that of the names."""
    names = [chr(ord("A") + index) for index in range(size)]
    pairs = list(combinations(rng.sample(names, size), 2))
    return CausalGraph(
        [pair for pair in pairs if rng.random() < density],
        nodes=names,
        bidirected=[pair for pair in pairs if rng.random() < bidirected],
        latent=[name for name in names if rng.random() < latent],
    )


def all_dags(size):
    names = "ABCDE"[:size]
    for choice in product(*([(), ((a, b),), ((b, a),)] for a, b in combinations(names, 2))):
        graph = CausalGraph([edge for edges in choice for edge in edges], nodes=list(names))
        if not any(a in below(graph, b) for a, b in graph.edges):
            yield graph


def chain(size):
    return CausalGraph(pairwise(f"v{index}" for index in range(size)))


def layered(depth):
    """Layers of two between `start` and `end`, with 2**depth directed paths."""
    layers = [["start"], *([f"a{index}", f"b{index}"] for index in range(depth)), ["end"]]
    return CausalGraph(edge for upper, lower in pairwise(layers) for edge in product(upper, lower))
