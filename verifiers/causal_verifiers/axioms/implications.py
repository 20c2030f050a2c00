"""The independences by which data could refute a graph."""

from collections.abc import Iterator
from itertools import combinations

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.separation import separated
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Independence

MAX_VARIABLES = 100


def implications(graph: CausalGraph) -> Iterator[Independence]:
    """For each pair of observed variables that observed ones can separate, one minimal separator."""
    if len(graph.nodes) > MAX_VARIABLES:
        raise PastLimit(
            f"Implications are listed for up to {MAX_VARIABLES} variables; the graph has {len(graph.nodes)}."
        )
    for x, y in combinations(sorted(graph.observed), 2):
        given = Separators(graph, (x,), (y,)).minimal()
        if given is not None:
            yield Independence(x, y, tuple(sorted(given)))


def is_testable_implication(graph: CausalGraph, statement: Independence) -> bool:
    """Whether the independence is well formed, names only observed variables and holds in the graph."""
    x, y, given = statement.x, statement.y, statement.given
    return (
        x != y
        and x not in given
        and y not in given
        and all(name in graph and name not in graph.latent for name in (x, y, *given))
        and separated(graph, (x,), (y,), given)
    )
