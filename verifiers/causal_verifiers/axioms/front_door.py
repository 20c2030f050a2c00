"""Pearl's front-door criterion, for the mediators as a set.

The mediators must (1) intercept every directed path from x to y, (2) have no open back-door path from
x, and (3) have every back-door path to y blocked by x. A union of sets that meet (2) and (3) meets them
too, so there is one largest such set, and it meets (1) if any does. Every search here rests on that.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from causal_verifiers.axioms.separation import connected_to, open_path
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


def largest_front_door(
    graph: CausalGraph, x: Collection[str], y: Collection[str], among: Iterable[str]
) -> list[str] | None:
    """The front-door set that holds every other one drawn from `among`, or None if there is none."""
    members = set(among).difference(graph.latent, y, connected_to(graph.cut(out_of=x), x, ()))
    # Dropping a member restores its outgoing edges, which can open a back-door path for another.
    while exposed := members & connected_to(graph.cut(out_of=members), y, x):
        members -= exposed
    return sorted(members) if graph.descendants(x, avoiding=members).isdisjoint(y) else None


def find_front_door(graph: CausalGraph, x: Collection[str], y: Collection[str]) -> list[str] | None:
    """A minimal front-door set, or None. It is empty where `x` does not cause `y`."""
    members = largest_front_door(graph, x, y, graph.ancestors(y))
    if members is None:
        return None
    for name in tuple(members):
        if name in members:
            smaller = largest_front_door(graph, x, y, (other for other in members if other != name))
            members = members if smaller is None else smaller
    return members
