"""The class of DAGs that are Markov equivalent to one: its pattern (CPDAG) and its size."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import factorial

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.graph.causal_graph import CausalGraph, Edge, reach

MAX_COUNTING_STEPS = 2_000_000

Neighbours = dict[str, list[str]]


@dataclass(frozen=True)
class Pattern:
    """The edges that point the same way in every member of a class, and those that do not. Both sorted."""

    directed: tuple[Edge, ...]
    undirected: tuple[Edge, ...]


def pattern_of(dag: CausalGraph) -> Pattern:
    """The CPDAG, by Chickering's (1995) labelling of edges as compelled or reversible."""
    rank = {name: index for index, name in enumerate(dag.topological_order)}
    compelled: dict[str, set[str]] = {name: set() for name in rank}
    for name in rank:
        if parents := set(dag.parents[name]):
            last = max(parents, key=rank.__getitem__)
            reversible = compelled[last] <= parents <= {last, *dag.parents[last]}
            compelled[name] = compelled[last] if reversible else parents
    return Pattern(
        tuple(sorted((a, b) for a, b in dag.edges if a in compelled[b])),
        tuple(sorted((min(a, b), max(a, b)) for a, b in dag.edges if a not in compelled[b])),
    )


def class_size(pattern: Pattern) -> int:
    """How many DAGs the class has, without listing them. Raises `Invalid` past the limit."""
    return _Orientations().count(list(pattern.undirected))


class _Orientations:
    """Counts the acyclic orientations of a chordal graph that have no v-structure (He, Jia and Yu 2015).

    Each has one source in each component, and the choice of source leaves smaller chordal components.
    The recursion is no deeper than the largest clique, which the limit on steps keeps near 200.
    """

    def __init__(self) -> None:
        self._known: dict[frozenset[str], int] = {}
        self._steps = 0

    def count(self, edges: list[Edge]) -> int:
        total = 1
        for component in _components(edges):
            names = frozenset(component)
            if names not in self._known:
                self._known[names] = self._count_connected(component)
            total *= self._known[names]
        return total

    def _count_connected(self, component: Neighbours) -> int:
        size, ends = len(component), sum(map(len, component.values()))
        if ends == 2 * (size - 1):
            return size
        if ends == size * (size - 1):
            return factorial(size)
        total = 0
        for source in component:
            total += self.count(self._left_undirected(component, source))
        return total

    def _left_undirected(self, component: Neighbours, source: str) -> list[Edge]:
        """The edges still free once those of `source` point away from it and no v-structure may form."""
        depth = {source: 0}
        order = [source]
        for name in order:
            for neighbour in component[name]:
                if neighbour not in depth:
                    depth[neighbour] = depth[name] + 1
                    order.append(neighbour)
        adjacent = {name: set(others) for name, others in component.items()}
        free = {a: {b for b in others if depth[a] == depth[b]} for a, others in component.items()}
        directed = [(a, b) for a, others in component.items() for b in others if depth[a] < depth[b]]
        for a, b in directed:
            for c in free[b] - adjacent[a]:
                free[b].remove(c)
                free[c].remove(b)
                directed.append((b, c))
        self._steps += sum(map(len, component.values()))
        if self._steps > MAX_COUNTING_STEPS:
            raise PastLimit(f"The class is too intricate to count in {MAX_COUNTING_STEPS:,} steps.")
        return [(a, b) for a, others in component.items() for b in others if a < b and b in free[a]]


def _components(edges: list[Edge]) -> Iterator[Neighbours]:
    neighbours = CausalGraph(bidirected=edges).siblings
    seen: set[str] = set()
    for name in neighbours:
        if name not in seen:
            members = reach(neighbours, [name])
            seen |= members
            yield {member: neighbours[member] for member in sorted(members)}
