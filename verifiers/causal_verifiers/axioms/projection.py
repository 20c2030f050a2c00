"""Latent projection: the graph over the observed variables that has the same causal content."""

from collections.abc import Set
from itertools import combinations, product

from causal_verifiers.graph.causal_graph import CausalGraph, Edge

_NONE: frozenset[int] = frozenset()


def project(graph: CausalGraph, onto: Set[str] | None = None) -> CausalGraph:
    """The graph without its unobserved variables, or all but those in `onto` (Verma and Pearl).

    A directed path through unobserved variables becomes an edge, and a hidden common cause a
    bidirected edge. Separations and identifiable effects among the observed variables are kept.
    """
    kept = graph.observed if onto is None else tuple(filter(onto.__contains__, graph.nodes))
    if len(kept) == len(graph.nodes) and not graph.latent:
        return graph
    position = {name: index for index, name in enumerate(kept)}
    # The places of the kept variables at which the directed paths from each variable first surface.
    surfaces = {name: frozenset([index]) for name, index in position.items()}
    surface_of, children, parents = surfaces.__getitem__, graph.children, graph.parents
    for name in reversed(graph.topological_order) if len(kept) < len(graph.nodes) else ():
        if name not in position:
            below = children[name]
            surfaces[name] = surfaces[below[0]] if len(below) == 1 else _NONE.union(*map(surface_of, below))

    def ends(name: str) -> list[str]:
        return [kept[index] for index in sorted(surfaces[name])]

    edges = [(a, end) for a, b in graph.edges if a in position for end in ends(b)]
    confounded: list[Edge] = []
    for name in graph.nodes:
        if len(surfaces[name]) > 1 and all(parent in position for parent in parents[name]):
            confounded += combinations(ends(name), 2)
    for a, b in graph.bidirected:
        confounded += (pair for pair in product(ends(a), ends(b)) if pair[0] != pair[1])
    return CausalGraph(edges, nodes=kept, bidirected=confounded)
