"""Graphs to test on: seeded random ones, every small DAG, and two that are large."""

import random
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


def random_questions(seed, count, sizes=(5, 6, 7)):
    """A mixed graph with hidden variables, one or two treatments, one or two outcomes, and the rest."""
    rng = random.Random(seed)
    for _ in range(count):
        graph = random_graph(rng, rng.choice(sizes), rng.uniform(0.2, 0.55), rng.choice((0, 0.1, 0.2)), 0.15)
        names = rng.sample(graph.nodes, len(graph.nodes))
        x, y = ([names.pop() for _ in range(rng.choice((1, 1, 2)))] for _ in range(2))
        yield graph, tuple(x), tuple(y), names


def small_questions():
    """Every DAG of up to four variables. As every labelling occurs, one pair of ends stands for all."""
    return [(graph, ("A",), ("B",), graph.nodes[2:]) for size in (2, 3, 4) for graph in all_dags(size)]
