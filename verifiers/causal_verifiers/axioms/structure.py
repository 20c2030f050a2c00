"""A variable's relatives, and the unshielded triples of a graph."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Literal

from causal_verifiers.axioms.budget import Budget
from causal_verifiers.graph.causal_graph import CausalGraph, reach
from causal_verifiers.graph.path import Arrow, Path

Relation = Literal["parents", "children", "ancestors", "descendants", "neighbours", "markov_blanket"]
Shape = Literal["chain", "fork", "v_structure"]

_ARROWS: dict[Shape, tuple[Arrow, Arrow]] = {
    "chain": ("->", "->"),
    "fork": ("<-", "->"),
    "v_structure": ("->", "<-"),
}


def relatives(graph: CausalGraph, name: str, relation: Relation) -> set[str]:
    """A variable is its own ancestor or descendant only on a cycle."""
    match relation:
        case "parents":
            return set(graph.parents[name])
        case "children":
            return set(graph.children[name])
        case "ancestors":
            return graph.ancestors(graph.parents[name])
        case "descendants":
            return graph.descendants(graph.children[name])
        case "neighbours":
            return {*graph.parents[name], *graph.children[name], *graph.siblings[name]}
        case "markov_blanket":
            # All that a path of colliders reaches: in a DAG, parents, children and their other parents.
            graph.require_acyclic()
            districts = reach(graph.siblings, (name, *graph.children[name]))
            return districts.union(*(graph.parents[member] for member in districts)) - {name}


def triples(graph: CausalGraph, shape: Shape) -> Iterator[Path]:
    """The paths of two directed edges in this shape whose ends no directed edge joins."""
    return (Path(names, _ARROWS[shape]) for names in names_of_triples(graph, shape))


def names_of_triples(graph: CausalGraph, shape: Shape) -> Iterator[tuple[str, str, str]]:
    budget = Budget()
    joined = set(graph.edges)
    for middle in graph.nodes:
        parents, children = graph.parents[middle], graph.children[middle]
        side = children if shape == "fork" else parents
        for a, b in product(parents, children) if shape == "chain" else combinations(side, 2):
            budget.spend()
            if (a, b) not in joined and (b, a) not in joined:
                yield a, middle, b
