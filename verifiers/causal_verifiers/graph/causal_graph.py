"""A graph of directed and bidirected edges, some of whose variables may be unobserved."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, filterfalse

from causal_verifiers.errors import Invalid

Edge = tuple[str, str]

_NOBODY: list[str] = []
_NONE: tuple[()] = ()  # tested by identity, since an array has no truth value


class CausalGraph:
    """An immutable causal graph. A bidirected edge stands for an unnamed hidden common cause.

    Nodes and edges keep the order in which they were given, so results are deterministic.
    Cycles are allowed here; a criterion that needs a DAG calls `require_acyclic`.
    """

    _order: tuple[str, ...] = ()  # topological, once it has been asked for

    def __init__(
        self,
        edges: Iterable[Edge] = (),
        *,
        nodes: Iterable[str] = _NONE,
        bidirected: Iterable[Edge] = _NONE,
        latent: Iterable[str] = _NONE,
    ) -> None:
        self.edges: tuple[Edge, ...] = tuple(dict.fromkeys(map(tuple, edges)))  # type: ignore[arg-type]
        self.bidirected: tuple[Edge, ...] = () if bidirected is _NONE else _unordered(bidirected)
        hidden = () if latent is _NONE else as_names(latent)
        self.latent = frozenset(hidden)
        parents: dict[str, list[str]] = {}
        children: dict[str, list[str]] = {}
        for name in () if nodes is _NONE else as_names(nodes):
            parents[name], children[name] = [], []
        for a, b in self.edges:
            if a in children:
                children[a].append(b)
            else:
                parents[a], children[a] = [], [b]
            if b in parents:
                parents[b].append(a)
            else:
                parents[b], children[b] = [a], []
        if self.bidirected or hidden:
            for name in filterfalse(parents.__contains__, chain(*self.bidirected, hidden)):
                parents[name], children[name] = [], []
        self.nodes: tuple[str, ...] = tuple(parents)
        self.parents, self.children = parents, children
        # Across bidirected edges. The variables that have none share one empty list.
        self.siblings: dict[str, list[str]] = dict.fromkeys(parents, _NOBODY)
        if self.bidirected:
            self.siblings.update({name: [] for name in chain.from_iterable(self.bidirected)})
            for a, b in self.bidirected:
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
        return tuple(filterfalse(self.latent.__contains__, self.nodes))

    def ancestors(self, names: Iterable[str], avoiding: Container[str] = ()) -> set[str]:
        """The named variables, and all with a directed path to one of them that skips `avoiding`."""
        return reach(self.parents, names, avoiding)

    def descendants(self, names: Iterable[str], avoiding: Container[str] = ()) -> set[str]:
        """The named variables, and all with a directed path from one of them that skips `avoiding`."""
        return reach(self.children, names, avoiding)

    def amended(
        self,
        *,
        edges: Iterable[tuple[str, str]] = (),
        without: Iterable[tuple[str, str]] = (),
        latent: Iterable[str] = (),
    ) -> CausalGraph:
        """The graph with more directed edges, without some, and with more variables hidden."""
        removed = set(without)
        return CausalGraph(
            [*(edge for edge in self.edges if edge not in removed), *edges],
            nodes=self.nodes,
            bidirected=self.bidirected,
            latent=[*self.latent, *latent],
        )

    def without(self, edges: Iterable[Edge]) -> CausalGraph:
        """The graph without some of its directed edges. It shares the lists that do not change."""
        removed = set(edges)
        if not removed:
            return self
        rest = object.__new__(CausalGraph)
        rest.nodes, rest.latent = self.nodes, self.latent
        rest.bidirected, rest.siblings = self.bidirected, self.siblings
        rest.edges = tuple(filterfalse(removed.__contains__, self.edges))
        rest.parents, rest.children = self.parents.copy(), self.children.copy()
        for a in {a for a, _ in removed}:
            rest.children[a] = [b for b in self.children[a] if (a, b) not in removed]
        for b in {b for _, b in removed}:
            rest.parents[b] = [a for a in self.parents[b] if (a, b) not in removed]
        return rest

    def cut(self, *, into: Collection[str] = (), out_of: Collection[str] = ()) -> CausalGraph:
        """The graph without the arrowheads into `into` and the directed edges out of `out_of`."""
        heads = set(into)
        entering = [(parent, name) for name in heads for parent in self.parents.get(name, ())]
        leaving = [(name, child) for name in out_of for child in self.children.get(name, ())]
        rest = self.without(entering + leaving)
        confounded = [edge for edge in self.bidirected if heads.isdisjoint(edge)]
        if len(confounded) == len(self.bidirected):
            return rest
        return CausalGraph(rest.edges, nodes=self.nodes, bidirected=confounded, latent=self.latent)

    @property
    def topological_order(self) -> tuple[str, ...]:
        """Causes before their effects. Raises `Invalid`, naming a cycle, if there is no such order."""
        self.require_acyclic()
        return self._order

    def require_acyclic(self) -> None:
        """Raises `Invalid`, naming a cycle, unless the directed edges form a DAG."""
        if self._order:
            return
        children = self.children
        waiting: dict[str, int] = {}  # for how many parents
        order: list[str] = []
        for name, parents in self.parents.items():
            if parents:
                waiting[name] = len(parents)
            else:
                order.append(name)
        for name in order:
            for child in children[name]:
                count = waiting[child] = waiting[child] - 1
                if not count:
                    order.append(child)
        if len(order) < len(self.nodes):
            cycle = self._cycle_among({name: count for name, count in waiting.items() if count})
            raise Invalid(
                f"This question needs a graph without cycles, but it has {' -> '.join(cycle)}.",
                {"cycle": cycle},
            )
        self._order = tuple(order)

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


def _unordered(edges: Iterable[Edge]) -> tuple[Edge, ...]:
    pairs = tuple({(a, b) if a < b else (b, a): None for a, b in edges})
    for a, b in pairs:
        if a == b:
            raise Invalid(f"A bidirected edge needs two variables, but joins {a} to itself.")
    return pairs


def as_names(names: Iterable[str]) -> tuple[str, ...]:
    """Names without repeats. A bare string is one name, not a sequence of letters."""
    if isinstance(names, str):
        return (names,)
    listed = tuple(names)
    return listed if len(listed) < 2 else tuple(dict.fromkeys(listed))


def reach(
    neighbours: Mapping[str, Sequence[str]], starts: Iterable[str], avoiding: Container[str] = ()
) -> set[str]:
    """The starts, and everything that can be reached from them without entering `avoiding`."""
    seen = {starts} if isinstance(starts, str) else set(starts)
    pending = list(seen)
    for name in pending:
        for neighbour in neighbours[name]:
            if neighbour not in seen and neighbour not in avoiding:
                seen.add(neighbour)
                pending.append(neighbour)
    return seen
