"""Routes that share no vertex, and the cut that shows there are no more (Menger's theorem)."""

from collections.abc import Collection, Container, Hashable, Mapping, Sequence
from typing import TypeVar

from causal_verifiers.axioms.budget import Budget

Vertex = TypeVar("Vertex", bound=Hashable)


def disjoint_routes(
    neighbours: Mapping[Vertex, Sequence[Vertex]],
    sources: Collection[Vertex],
    sinks: Container[Vertex],
    scarce: Container[Vertex],
    budget: Budget,
) -> tuple[dict[Vertex, dict[Vertex, int]], set[Vertex]]:
    """A greatest flow in which each `scarce` vertex carries one unit, and a least cut of such vertices.

    `flow[b][a]` is what goes from a to b. Every route from a source to a sink must meet a scarce vertex.
    """
    flow: dict[Vertex, dict[Vertex, int]] = {}
    load: dict[Vertex, int] = {}
    while True:
        # Each vertex is split into its entrance (False) and its exit (True).
        trail: dict[tuple[Vertex, bool], tuple[Vertex, bool] | None] = {(v, False): None for v in sources}
        pending = list(trail)
        for state in pending:
            vertex, at_exit = state
            if at_exit and vertex in sinks:
                break
            if at_exit:
                steps = [(other, False) for other in neighbours[vertex]]
                may_cross = bool(load.get(vertex))
            else:
                steps = [(other, True) for other, units in flow.get(vertex, {}).items() if units]
                may_cross = vertex not in scarce or not load.get(vertex)
            if may_cross:
                steps.append((vertex, not at_exit))
            for step in steps:
                if step not in trail:
                    trail[step] = state
                    pending.append(step)
        else:
            return flow, {vertex for vertex, _ in trail if (vertex, True) not in trail}
        budget.spend(len(trail))
        while before := trail[state]:
            (start, from_exit), end = before, state[0]
            if start == end:
                load[start] = load.get(start, 0) + (-1 if from_exit else 1)
            elif from_exit:
                into = flow.setdefault(end, {})
                into[start] = into.get(start, 0) + 1
            else:
                flow[start][end] -= 1
            state = before
