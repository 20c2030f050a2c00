"""Latent projection: the graph over the observed variables that has the same causal content."""

from itertools import combinations, product

from causal_verifiers.graph.causal_graph import CausalGraph, Edge


def project(graph: CausalGraph) -> CausalGraph:
    """The graph without its unobserved variables (Verma and Pearl's latent projection).

    A directed path through unobserved variables becomes an edge, and a hidden common cause a
    bidirected edge. Separations and identifiable effects among the observed variables are kept.
    """
    if not graph.latent:
        return graph
    position = {name: index for index, name in enumerate(graph.nodes)}
    # The observed variables at which the directed paths from each variable first surface.
    surfaces = {name: [name] for name in graph.observed}
    for name in reversed(graph.topological_order):
        if name in graph.latent:
            reached = {end for child in graph.children[name] for end in surfaces[child]}
            surfaces[name] = sorted(reached, key=position.__getitem__)
    edges = [(a, end) for a, b in graph.edges if a not in graph.latent for end in surfaces[b]]
    confounded: list[Edge] = []
    for name in graph.nodes:
        if name in graph.latent and graph.latent.isdisjoint(graph.parents[name]):
            confounded += combinations(surfaces[name], 2)
    for a, b in graph.bidirected:
        confounded += (pair for pair in product(surfaces[a], surfaces[b]) if pair[0] != pair[1])
    return CausalGraph(edges, nodes=graph.observed, bidirected=confounded)
