"""Random connected graphs over the placeholders V0, V1, ..., and random picks from them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.tasks.dials import Dials

MAX_NODES = 60
PLACEHOLDERS = tuple(f"V{index}" for index in range(MAX_NODES))
POSITION = {name: index for index, name in enumerate(PLACEHOLDERS)}

Item = TypeVar("Item")


def pick(rng: Random, items: Sequence[Item]) -> Item:
    """Like `Random.choice`, in half the time."""
    return items[int(rng.random() * len(items))]


def draw(rng: Random, items: Iterable[Item], count: int) -> list[Item]:
    """Like `Random.sample`, in half the time."""
    pool, random = list(items), rng.random
    return [pool.pop(int(random() * left)) for left in range(len(pool), len(pool) - count, -1)]


def pick_some(rng: Random, items: Sequence[str], most: int) -> tuple[str, ...]:
    """Up to `most` different items, perhaps none."""
    count = int(rng.random() * (most + 1)) if items else 0
    if count < 2:
        return (pick(rng, items),) if count else ()
    return tuple(dict.fromkeys([pick(rng, items) for _ in range(count)]))


def without(graph: CausalGraph, *names: str) -> list[str]:
    return [name for name in graph.nodes if name not in names]


def causal_pairs(graph: CausalGraph) -> list[Edge]:
    """Each variable with each of its descendants."""
    below = {name: graph.descendants(graph.children[name]) for name in graph.nodes}
    return [(x, y) for x in graph.nodes for y in graph.nodes if y in below[x]]


def random_graph(rng: Random, size: int, dials: Dials, hidden_causes: bool) -> CausalGraph:
    """Nodes and edges are listed along the chain, outwards in the tree, or in the DAG's causal order."""
    if dials.shape == "dag":
        links = _dag_links(rng, size, dials.branching)
    else:
        links = [(b - 1 if dials.shape == "chain" else int(rng.random() * b), b) for b in range(1, size)]
        links = [(b, a) if rng.random() < dials.flips else (a, b) for a, b in links]
    nodes = PLACEHOLDERS[:size]
    confounded: list[Edge] = []
    if hidden_causes:
        confounded = rng.sample(list(combinations(nodes, 2)), rng.randint(1, size // 2))
    return CausalGraph([(nodes[a], nodes[b]) for a, b in links], nodes=nodes, bidirected=confounded)


def _dag_links(rng: Random, size: int, branching: float) -> list[tuple[int, int]]:
    """A random tree, to connect the variables, and then random further edges."""
    random = rng.random
    joined = draw(rng, range(size), size)
    links = set()
    for index in range(1, size):
        a, b = joined[index], joined[int(random() * index)]
        links.add((a, b) if a < b else (b, a))
    wanted = min(int(branching * size + random()), size * (size - 1) // 2)
    while len(links) < wanted:
        a, b = int(random() * size), int(random() * size)
        if a != b:
            links.add((a, b) if a < b else (b, a))
    return sorted(links)
