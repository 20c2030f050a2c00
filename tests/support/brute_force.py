"""The criteria by their definitions, path by path. Exponential, and independent of the solvers.

A path is a pair (nodes, arrows). `x`, `y` and `given` are collections of names.
"""

from functools import lru_cache
from itertools import combinations


def subsets(names):
    names = sorted(names)
    return [frozenset(chosen) for size in range(len(names) + 1) for chosen in combinations(names, size)]


def minimal(sets):
    return [members for members in sets if not any(other < members for other in sets)]


def maximal(sets):
    return [members for members in sets if not any(other > members for other in sets)]


@lru_cache(maxsize=256)
def below(graph, name, avoiding=frozenset()):
    """The variable and its descendants."""
    found = {name}
    while more := {b for a, b in graph.edges if a in found and b not in avoiding} - found:
        found |= more
    return frozenset(found)


@lru_cache(maxsize=256)
def paths(graph, start, end):
    """Every path between two variables."""
    steps = [step for a, b in graph.edges for step in ((a, "->", b), (b, "<-", a))]
    steps += [step for a, b in graph.bidirected for step in ((a, "<->", b), (b, "<->", a))]
    walks = [((start,), ())]
    for nodes, arrows in walks:
        if nodes[-1] != end:
            walks += [
                ((*nodes, b), (*arrows, arrow)) for a, arrow, b in steps if a == nodes[-1] and b not in nodes
            ]
    return tuple(walk for walk in walks if walk[0][-1] == end)


def proper_paths(graph, x, y):
    """The paths from `x` to `y` that meet `x` only at their start."""
    return [path for a in x for b in y for path in paths(graph, a, b) if set(x).isdisjoint(path[0][1:])]


def colliders(path):
    nodes, arrows = path
    return {nodes[i] for i in range(1, len(arrows)) if arrows[i - 1][-1] == ">" and arrows[i][0] == "<"}


def is_directed(path):
    return set(path[1]) == {"->"}


def is_backdoor(path):
    return path[1][0][0] == "<"


def is_open(graph, path, given):
    meeting = colliders(path)
    return all(
        below(graph, name) & set(given) if name in meeting else name not in given for name in path[0][1:-1]
    )


def separated(graph, x, y, given):
    return not any(is_open(graph, path, given) for a in x for b in y for path in paths(graph, a, b))


def valid_adjustment(graph, x, y, adjust, criterion="adjustment"):
    proper = proper_paths(graph, x, y)
    if criterion == "backdoor":
        sources, to_block = x, filter(is_backdoor, proper)
    else:
        sources = {name for path in proper if is_directed(path) for name in path[0][1:]}
        to_block = (path for path in proper if not is_directed(path))
    forbidden = graph.latent.union(*(below(graph, name, frozenset(x)) for name in sources))
    return forbidden.isdisjoint(adjust) and not any(is_open(graph, path, adjust) for path in to_block)
