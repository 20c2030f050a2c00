"""d-separation (m-separation where there are bidirected edges), in linear time."""

from collections.abc import Collection, Container, Iterable

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Arrow, Path

# A node, and whether the walk entered it through an arrowhead.
State = tuple[str, bool]
Trail = dict[State, tuple[State, Arrow] | None]
_Moves = tuple[tuple[dict[str, list[str]], bool, Arrow], ...]  # where to, whether through a head, and how
_NOBODY: list[str] = []


def open_walks(
    graph: CausalGraph,
    sources: Collection[str],
    given: Collection[str],
    until: Collection[str] = (),
    *,
    backdoor: bool = False,
) -> Trail:
    """Every state that an open path from `sources` reaches, with the step that first reached it.

    The search is breadth first and stops at the first node in `until`, which is then the last state.
    A shortest open walk repeats no node, so the steps back from that state form a path.
    With `backdoor`, only the paths that begin with an arrowhead at their source count.
    """
    starts, blocked, goals = set(sources), set(given), set(until)
    open_colliders = graph.ancestors(blocked) if blocked else blocked
    down: _Moves = ((graph.children, True, "->"),)
    up: _Moves = ((graph.parents, False, "<-"),)
    if graph.bidirected:
        up += ((graph.siblings, True, "<->"),)
    either_way = down + up
    trail: Trail = {(name, False): None for name in sources}
    pending = list(trail)
    for state in pending:
        name, through_head = state
        if name in blocked:
            moves = up if through_head else ()
        elif through_head:
            moves = either_way if name in open_colliders else down
        else:
            moves = up if backdoor and name in starts else either_way
        for neighbours, head, arrow in moves:
            for neighbour in neighbours[name]:
                step = (neighbour, head)
                if step not in trail and neighbour not in starts:
                    trail[step] = (state, arrow)
                    if neighbour in goals:
                        return trail
                    pending.append(step)
    return trail


def connected_to(
    graph: CausalGraph,
    sources: Collection[str],
    given: Collection[str],
    until: Container[str] = (),
    not_first: Container[str] = (),
) -> set[str]:
    """The sources, and every variable that an open path from them reaches, up to the first in `until`.

    This is quicker than `open_walks`, since it keeps no trail and need not find paths: a walk passes a
    collider by going down to a given descendant and back (Shachter's Bayes-ball).
    No walk begins with a directed edge into `not_first`.
    """
    parents, children, siblings = graph.parents, graph.children, graph.siblings
    blocked, by_tail, by_head = set(given), set(sources), set(sources)
    starts = set(sources) if not_first else ()
    tails, heads = list(sources), list[str]()
    while tails or heads:
        if tails:
            name = tails.pop()
            if name in until:
                break
            if name in blocked:
                continue
            up, down = parents[name], children[name]
            if not_first and name in starts:
                down = [child for child in down if child not in not_first]
            if graph.bidirected:
                down = down + siblings[name]
        else:
            name = heads.pop()
            if name in until:
                break
            up, down = (parents[name], siblings[name]) if name in blocked else (_NOBODY, children[name])
        for other in up:
            if other not in by_tail:
                by_tail.add(other)
                tails.append(other)
        for other in down:
            if other not in by_head:
                by_head.add(other)
                heads.append(other)
    by_tail |= by_head
    return by_tail


def open_path(
    graph: CausalGraph,
    x: Collection[str],
    y: Collection[str],
    given: Collection[str],
    *,
    backdoor: bool = False,
) -> Path | None:
    """A shortest open path from `x` to `y`, or None. The sets are disjoint and the graph acyclic."""
    if not x:
        return None
    trail = open_walks(graph, x, given, until=y, backdoor=backdoor)
    state = next(reversed(trail))
    if state[0] not in y:
        return None
    nodes: list[str] = [state[0]]
    arrows: list[Arrow] = []
    while step := trail[state]:
        state, arrow = step
        nodes.append(state[0])
        arrows.append(arrow)
    return Path(tuple(reversed(nodes)), tuple(reversed(arrows)))


def separated(graph: CausalGraph, x: Iterable[str], y: Iterable[str], given: Iterable[str]) -> bool:
    """Whether `given` blocks every path between `x` and `y`."""
    ends = set(y)
    return ends.isdisjoint(connected_to(graph, tuple(x), tuple(given), until=ends))
