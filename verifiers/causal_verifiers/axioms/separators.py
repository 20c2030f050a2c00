"""Sets that d-separate: a minimal, a smallest and a maximal one, and all that are minimal.

A minimal separator holds only ancestors of the two ends, and among those, d-separation is plain
separation in the moral graph (van der Zander, Liśkiewicz and Textor 2019).
"""

from collections.abc import Collection, Container, Iterable, Iterator, Set
from functools import cached_property

from causal_verifiers.axioms.budget import Budget
from causal_verifiers.axioms.flow import disjoint_routes
from causal_verifiers.axioms.separation import connected_to, open_path, separated
from causal_verifiers.axioms.set_family import NOTHING, SetFamily
from causal_verifiers.graph.causal_graph import CausalGraph, reach
from causal_verifiers.graph.path import Path

Vertex = str | int  # a variable, or the hub that stands for a clique of the moral graph


class Separators(SetFamily):
    """The sets of observed variables, none of them `barred`, that separate `x` from `y`."""

    def __init__(
        self,
        graph: CausalGraph,
        x: Collection[str],
        y: Collection[str],
        barred: Collection[str] = (),
        budget: Budget | None = None,
    ) -> None:
        size = len(graph.nodes) + len(graph.edges) + len(graph.bidirected)
        super().__init__(set(graph.observed).difference(x, y, barred), size, budget)
        self.graph, self.x, self.y = graph, tuple(x), tuple(y)

    def between(self, required: Set[str], permitted: Set[str]) -> Set[str] | None:
        members = self.graph.ancestors((*self.x, *self.y, *required)) & permitted
        return members if separated(self.graph, self.x, self.y, members) else None

    def unblockable_path(self) -> Path | None:
        """A path that shows why no set works, if none does.

        No candidate is a non-collider on it, and each of its colliders is an ancestor of an end.
        """
        return open_path(self.graph, self.x, set(self.y), self._relevant & self.candidates)

    def minimal(self) -> Set[str] | None:
        return self._nearest(self.x)

    def is_minimal(self, members: Set[str]) -> bool:
        return all(self._spread(end, members)[1] == members for end in (self.x, self.y))

    def smallest(self) -> Set[str] | None:
        if self.minimal() is None:
            return None
        _, cut = disjoint_routes(self._moral(), self.x, set(self.y), self.candidates, self.budget)
        return {vertex for vertex in cut if isinstance(vertex, str)}

    def maximal(self) -> Set[str] | None:
        members = self.between(NOTHING, self.candidates)
        if members is None:
            return None
        while more := self._addable(members, self.x) or self._addable(members, self.y):
            self.budget.spend(self.cost)
            members = members | more
        return members

    def is_maximal(self, members: Set[str]) -> bool:
        return not (self._addable(members, self.x) or self._addable(members, self.y))

    def all_minimal(self) -> Iterator[Set[str]]:
        """Each minimal separator once, with polynomial delay (after Takata 2010)."""
        first = self.minimal()
        branches = [iter([] if first is None else [(first, NOTHING)])]
        while branches:
            if found := next(branches[-1], None):
                yield found[0]
                branches.append(self._beyond(*found))
            else:
                branches.pop()

    def _beyond(self, members: Set[str], kept: frozenset[str]) -> Iterator[tuple[Set[str], frozenset[str]]]:
        """The next separators towards `y` that hold `kept`: each passes one member and keeps the earlier."""
        for name in sorted(members - kept):
            self.budget.spend(self.cost)
            side, _ = self._spread(self.x, members)
            further = self._nearest([*side, name])
            if further is not None and kept <= further:
                yield further, kept
            kept |= {name}

    def _nearest(self, side: Iterable[str]) -> Set[str] | None:
        """The minimal separator nearest to `side`, a connected part of the moral graph around `x`."""
        reached, fence = self._spread(side, self.candidates)
        return self._spread(self.y, fence)[1] if reached.isdisjoint(self.y) else None

    def _addable(self, members: Set[str], end: Collection[str]) -> Set[str]:
        # By weak transitivity, a variable can join a separator just when it is separated from one end.
        return self.candidates - members - connected_to(self.graph, end, members)

    def _spread(self, starts: Iterable[str], stops: Container[str]) -> tuple[set[str], set[str]]:
        """What the starts reach in the moral graph before any of `stops`, and the stops that they meet."""
        children, unopened = self.graph.children, self._relevant.copy()
        pending = list(starts)
        seen, met = set(pending), set()
        for name in pending:
            for member in (name, *children[name]):
                if member in unopened:
                    district, clique = self._clique(member)
                    unopened.difference_update(district)
                    for other in clique:
                        if other in seen:
                            continue
                        if other in stops:
                            met.add(other)
                        else:
                            seen.add(other)
                            pending.append(other)
        return seen, met

    def _clique(self, name: str) -> tuple[Collection[str], list[str]]:
        """A variable's district, and its clique in the moral graph: the district and its parents."""
        graph = self.graph
        if not graph.siblings[name]:
            return (name,), [name, *graph.parents[name]]
        district = sorted(reach(graph.siblings, (name,), self._irrelevant))
        return district, [other for member in district for other in (member, *graph.parents[member])]

    @cached_property
    def _relevant(self) -> set[str]:
        return self.graph.ancestors(self.x + self.y)

    @cached_property
    def _irrelevant(self) -> set[str]:
        return set(self.graph.nodes) - self._relevant

    def _moral(self) -> dict[Vertex, list[Vertex]]:
        """Joining each clique through a hub keeps the size linear."""
        names = [name for name in self.graph.nodes if name in self._relevant]
        moral: dict[Vertex, list[Vertex]] = {name: [] for name in names}
        joined: set[str] = set()
        for hub, name in enumerate(names):
            if name not in joined:
                district, clique = self._clique(name)
                joined.update(district)
                moral[hub] = [*clique]
                for member in clique:
                    moral[member].append(hub)
        return moral
