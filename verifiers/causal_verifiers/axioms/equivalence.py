"""Markov equivalence: whether two graphs imply the same independences.

Two DAGs do so exactly when they have the same adjacencies and v-structures (Verma and Pearl 1990), and
then a sequence of covered-edge reversals turns one into the other (Chickering 1995).
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.separation import connected_to
from causal_verifiers.axioms.structure import names_of_triples
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.premises import Independence

MAX_EXHAUSTIVE_VARIABLES = 12  # where every conditioning set is tried
MAX_MEMBER_EDGES = 1_200_000  # summed over the members listed; a complete DAG of 8 variables needs 1.13M


def has_hidden_variables(graph: CausalGraph) -> bool:
    return bool(graph.latent or graph.bidirected)


def skeleton(graph: CausalGraph) -> set[Edge]:
    """The adjacent pairs, each in alphabetical order."""
    return {(a, b) if a < b else (b, a) for a, b in graph.edges}


def v_structures(graph: CausalGraph) -> set[tuple[str, str, str]]:
    """Each (a, collider, b) whose ends, in alphabetical order, are not adjacent."""
    return {names if names[0] < names[2] else names[::-1] for names in names_of_triples(graph, "v_structure")}


def independences(graph: CausalGraph, names: Sequence[str]) -> Iterator[Independence]:
    """Every independence of two of `names` given others of them, smallest conditioning sets first."""
    if len(names) > MAX_EXHAUSTIVE_VARIABLES:
        raise PastLimit(
            f"This question needs every conditioning set to be tried, which is limited to "
            f"{MAX_EXHAUSTIVE_VARIABLES} variables; it has {len(names)}."
        )
    ordered, adjacent = sorted(names), skeleton(graph)
    apart = {x: [y for y in ordered if x < y and (x, y) not in adjacent] for x in ordered}
    for size in range(len(ordered) - 1):
        for given in combinations(ordered, size):
            for x in ordered:
                if x not in given and (others := [y for y in apart[x] if y not in given]):
                    connected = connected_to(graph, (x,), given)
                    yield from (Independence(x, y, given) for y in others if y not in connected)


def distinguishing_independence(first: CausalGraph, second: CausalGraph) -> Independence | None:
    """An independence that holds in just one of the graphs, or None if they are equivalent.

    Its `holds` is its truth in `first`. The graphs are acyclic and have the same observed variables.
    """
    if has_hidden_variables(first) or has_hidden_variables(second):
        in_first, in_second = (set(independences(graph, first.observed)) for graph in (first, second))
        if in_first == in_second:
            return None
        found = min(in_first ^ in_second, key=lambda it: (len(it.given), it.x, it.y, it.given))
        return Independence(found.x, found.y, found.given, holds=found in in_first)
    if pairs := skeleton(first) ^ skeleton(second):
        x, y = min(pairs)
        holds = (x, y) not in skeleton(first)
    elif colliders := v_structures(first) ^ v_structures(second):
        x, collider, y = min(colliders)
        holds = {x, y} <= set(first.parents[collider])
    else:
        return None
    graph = first if holds else second
    later = max(x, y, key=graph.topological_order.index)
    return Independence(x, y, tuple(sorted(graph.parents[later])), holds)


def covered_edges(dag: CausalGraph) -> Iterator[Edge]:
    """The edges whose ends have the same other parents: those that can be reversed on their own."""
    for a, b in dag.edges:
        if len(dag.parents[b]) == len(dag.parents[a]) + 1 and {a, *dag.parents[a]} == set(dag.parents[b]):
            yield a, b


def with_reversed(dag: CausalGraph, edge: Edge) -> CausalGraph:
    return CausalGraph((other[::-1] if other == edge else other for other in dag.edges), nodes=dag.nodes)


def equivalent_dags(dag: CausalGraph) -> Iterator[CausalGraph]:
    """The DAG and all that are equivalent to it, nearest first. Raises `Invalid` past the limit."""
    # A member is a bit mask of the edges that it reverses.
    place = {ends: index for index, edge in enumerate(dag.edges) for ends in (edge, edge[::-1])}
    most = MAX_MEMBER_EDGES // max(1, len(dag.edges))
    seen, pending = {0}, deque([0])
    for _ in range(most):
        mask = pending.popleft()
        bits = zip(dag.edges, reversed(f"{mask:0{len(dag.edges)}b}"), strict=False)
        edges = [edge[::-1] if bit == "1" else edge for edge, bit in bits]
        member = CausalGraph(edges, nodes=dag.nodes) if mask else dag
        yield member
        for edge in covered_edges(member):
            if len(seen) <= most and (neighbour := mask ^ (1 << place[edge])) not in seen:
                seen.add(neighbour)
                pending.append(neighbour)
        if not pending:
            return
    raise PastLimit(
        f"Too many DAGs are equivalent to check them all: the limit is {MAX_MEMBER_EDGES:,} edges in total."
    )
