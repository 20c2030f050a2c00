"""A graph of directed and bidirected edges, some of whose variables may be unobserved."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import cached_property

from causal_verifiers.errors import Invalid

Edge = tuple[str, str]


class CausalGraph:
    """An immutable causal graph. A bidirected edge stands for an unnamed hidden common cause.

    Nodes and edges keep the order in which they were given, so results are deterministic.
    Cycles are allowed here; a criterion that needs a DAG calls `require_acyclic`.
    """

    def __init__(
        self,
        edges: Iterable[Edge] = (),
        *,
        nodes: Iterable[str] = (),
        bidirected: Iterable[Edge] = (),
        latent: Iterable[str] = (),
    ) -> None:
        self.edges: tuple[Edge, ...] = tuple(dict.fromkeys((a, b) for a, b in edges))
        self.bidirected: tuple[Edge, ...] = tuple(
            dict.fromkeys((a, b) if a < b else (b, a) for a, b in bidirected)
        )
        hidden = as_names(latent)
        self.latent = frozenset(hidden)
        names = dict.fromkeys(as_names(nodes))
        for a, b in self.edges + self.bidirected:
            names[a] = names[b] = None
        names.update(dict.fromkeys(hidden))
        self.nodes: tuple[str, ...] = tuple(names)
        self.parents: dict[str, list[str]] = {name: [] for name in names}
        self.children: dict[str, list[str]] = {name: [] for name in names}
        self.siblings: dict[str, list[str]] = {name: [] for name in names}  # across bidirected edges
        for a, b in self.edges:
            self.children[a].append(b)
            self.parents[b].append(a)
        for a, b in self.bidirected:
            if a == b:
                raise Invalid(f"A bidirected edge needs two variables, but joins {a} to itself.")
            self.siblings[a].append(b)
            self.siblings[b].append(a)

    def __contains__(self, name: object) -> bool:
        return name in self.parents

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CausalGraph) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def __repr__(self) -> str:
        return f"CausalGraph({', '.join(f'{key}={value}' for key, value in self.to_json().items())})"

    @cached_property
    def _content(self) -> tuple[frozenset[object], ...]:
        return frozenset(self.nodes), frozenset(self.edges), frozenset(self.bidirected), self.latent

    @cached_property
    def observed(self) -> tuple[str, ...]:
        return tuple(name for name in self.nodes if name not in self.latent)

    def ancestors(self, names: Iterable[str], avoiding: Container[str] = ()) -> set[str]:
        """The named variables, and all with a directed path to one of them that skips `avoiding`."""
        return reach(self.parents, names, avoiding)

    def descendants(self, names: Iterable[str], avoiding: Container[str] = ()) -> set[str]:
        """The named variables, and all with a directed path from one of them that skips `avoiding`."""
        return reach(self.children, names, avoiding)

    def cut(self, *, into: Collection[str] = (), out_of: Collection[str] = ()) -> CausalGraph:
        """The graph without the arrowheads into `into` and the directed edges out of `out_of`."""
        heads, tails = set(into), set(out_of)
        return CausalGraph(
            (edge for edge in self.edges if edge[0] not in tails and edge[1] not in heads),
            nodes=self.nodes,
            bidirected=(edge for edge in self.bidirected if heads.isdisjoint(edge)),
            latent=self.latent,
        )

    @cached_property
    def topological_order(self) -> tuple[str, ...]:
        """Causes before their effects. Raises `Invalid`, naming a cycle, if there is no such order."""
        waiting = {name: len(parents) for name, parents in self.parents.items()}
        order = [name for name, count in waiting.items() if not count]
        for name in order:
            for child in self.children[name]:
                waiting[child] -= 1
                if not waiting[child]:
                    order.append(child)
        if len(order) < len(self.nodes):
            cycle = self._cycle_among({name: count for name, count in waiting.items() if count})
            raise Invalid(
                f"This question needs a graph without cycles, but it has {' -> '.join(cycle)}.",
                {"cycle": cycle},
            )
        return tuple(order)

    def require_acyclic(self) -> None:
        """Raises `Invalid`, naming a cycle, unless the directed edges form a DAG."""
        _ = self.topological_order

    def _cycle_among(self, stuck: Collection[str]) -> list[str]:
        trail: dict[str, int] = {}
        name = next(iter(stuck))
        while name not in trail:
            trail[name] = len(trail)
            name = next(parent for parent in self.parents[name] if parent in stuck)
        return [name, *reversed(list(trail)[trail[name] :])]

    def to_json(self) -> dict[str, object]:
        return {
            "nodes": list(self.nodes),
            "edges": [list(edge) for edge in self.edges],
            "bidirected": [list(edge) for edge in self.bidirected],
            "latent": sorted(self.latent),
        }


def as_names(names: Iterable[str]) -> tuple[str, ...]:
    """Names without repeats. A bare string is one name, not a sequence of letters."""
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(names))


def reach(
    neighbours: Mapping[str, Sequence[str]], starts: Iterable[str], avoiding: Container[str] = ()
) -> set[str]:
    """The starts, and everything that can be reached from them without entering `avoiding`."""
    pending = list(as_names(starts))
    seen = set(pending)
    for name in pending:
        for neighbour in neighbours[name]:
            if neighbour not in seen and neighbour not in avoiding:
                seen.add(neighbour)
                pending.append(neighbour)
    return seen
