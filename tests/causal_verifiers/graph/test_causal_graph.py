import random
from itertools import combinations

from causal_verifiers import CausalGraph


def contents(graph):
    return graph.to_json(), graph.parents, graph.children, graph.siblings, graph.topological_order


def test_a_graph_without_edges_is_the_one_built_without_them_and_leaves_the_first_alone():
    rng, pairs = random.Random(0), list(combinations("ABCDEF", 2))
    for _ in range(100):
        edges, rest = rng.sample(pairs, 8), {"nodes": [*"ABCDEF"], "bidirected": rng.sample(pairs, 2)}
        graph, removed = CausalGraph(edges, **rest), rng.sample(pairs, 4)
        kept = [edge for edge in edges if edge not in removed]
        assert contents(graph.without(removed)) == contents(CausalGraph(kept, **rest))
        assert contents(graph) == contents(CausalGraph(edges, **rest))
