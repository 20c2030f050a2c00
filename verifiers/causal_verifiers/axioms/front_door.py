"""Pearl's front-door criterion, for the mediators as a set.

The mediators must (1) intercept every directed path from x to y, (2) have no open back-door path from
x, and (3) have every back-door path to y blocked by x. A union of sets that meet (2) and (3) meets them
too, so there is one largest such set, and it meets (1) if any does. Every search here rests on that.
"""

from collections.abc import Collection, Iterable, Iterator, Set
from copy import copy
from dataclasses import dataclass
from typing import Literal

from causal_verifiers.axioms.budget import MAX_STEPS
from causal_verifiers.axioms.separation import connected_to, open_path
from causal_verifiers.axioms.set_family import NOTHING, SetFamily
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path


@dataclass(frozen=True)
class FrontDoorFault:
    """A path that breaks one of the three conditions."""

    condition: Literal["bypass", "back_door_to_mediator", "back_door_to_outcome"]
    path: Path


def front_door_fault(
    graph: CausalGraph, x: Collection[str], y: Collection[str], mediators: Collection[str]
) -> FrontDoorFault | None:
    """The first condition that the mediators break, whether or not they are observed."""
    if path := open_path(graph.cut(into={*x, *mediators}), x, y, mediators):
        return FrontDoorFault("bypass", path)
    if path := open_path(graph.cut(out_of=x), x, mediators, ()):
        return FrontDoorFault("back_door_to_mediator", path)
    if path := open_path(graph.cut(out_of=mediators), mediators, y, x):
        return FrontDoorFault("back_door_to_outcome", path)
    return None


def is_front_door(
    graph: CausalGraph, x: Collection[str], y: Collection[str], mediators: Collection[str]
) -> bool:
    """Whether the mediators are observed, apart from `x` and `y`, and meet the criterion."""
    return graph.latent.union(x, y).isdisjoint(mediators) and front_door_fault(graph, x, y, mediators) is None


class FrontDoorSets(SetFamily):
    """The front-door sets for the effect of `x` on `y`. The empty set is one where there is no effect."""

    def __init__(self, graph: CausalGraph, x: Collection[str], y: Collection[str]) -> None:
        confounded = connected_to(graph.cut(out_of=x), x, ())
        size = len(graph.nodes) + len(graph.edges) + len(graph.bidirected)
        super().__init__(set(graph.observed).difference(y, confounded), size)
        self._graph, self._x, self._y = graph, x, y

    def usable(self, among: Iterable[str]) -> frozenset[str]:
        """The largest subset that meets conditions (2) and (3)."""
        members = self.candidates.intersection(among)
        # Dropping a member restores its outgoing edges, which can open a back-door path for another.
        while exposed := members & connected_to(self._graph.cut(out_of=members), self._y, self._x):
            members -= exposed
        return members

    def between(self, required: Set[str], permitted: Set[str]) -> Set[str] | None:
        members = self.usable(permitted)
        intercepts = self._graph.descendants(self._x, avoiding=members).isdisjoint(self._y)
        return members if intercepts and required <= members else None

    def maximal(self) -> Set[str] | None:
        return self.between(NOTHING, self.candidates)

    def minimal(self) -> Set[str] | None:
        family = self._among_causes()
        if self.cost * len(family.candidates) > MAX_STEPS:
            # Too many to try leaving out each. Those that the effect meets first are often enough.
            members = family.between(NOTHING, family.candidates)
            if members is None:
                return None
            before = self._graph.descendants(self._x, avoiding=members)
            first = frozenset(child for name in before for child in self._graph.children[name]) & members
            if self.between(NOTHING, first) is not None:
                family.candidates = first
        return SetFamily.minimal(family)

    def all_minimal(self) -> Iterator[Set[str]]:
        return SetFamily.all_minimal(self._among_causes())

    def _among_causes(self) -> SetFamily:
        """A minimal set holds only causes of `y`."""
        narrowed = copy(self)
        narrowed.candidates &= self._graph.ancestors(self._y)
        return narrowed
