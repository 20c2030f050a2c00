"""Covariate adjustment: the complete criterion (Shpitser et al. 2010) and Pearl's back-door criterion.

Each forbids some variables, and asks for d-separation once some edges out of the treatments are gone.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from causal_verifiers.axioms.budget import Budget
from causal_verifiers.axioms.separation import connected_to
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.graph.causal_graph import CausalGraph, as_names

Criterion = Literal["adjustment", "backdoor"]


def causal_nodes(graph: CausalGraph, x: Collection[str], y: Collection[str]) -> set[str]:
    """The variables after the first on the directed paths from `x` to `y` that meet `x` only once."""
    return graph.descendants(x) & graph.ancestors(y, avoiding=set(x))


def _forbidden_and_cut(
    graph: CausalGraph, x: Collection[str], y: Collection[str], criterion: Criterion
) -> tuple[set[str], set[str]]:
    """What may not be adjusted for, and the variables whose edges from the treatments are cut."""
    if criterion == "backdoor":
        affected = graph.descendants(x)
        return affected.difference(x), affected
    treatments = set(x)
    causes = graph.ancestors(y, avoiding=treatments)
    first = [child for name in x for child in graph.children[name] if child in causes]
    return graph.descendants(first, avoiding=treatments), causes


class AdjustmentSets(Separators):
    """The valid adjustment sets. `graph` is the given graph without the edges that the criterion cuts."""

    def __init__(
        self,
        graph: CausalGraph,
        x: Iterable[str],
        y: Iterable[str],
        criterion: Criterion = "adjustment",
        budget: Budget | None = None,
    ) -> None:
        x, y = as_names(x), as_names(y)
        self.forbidden, cut_before = _forbidden_and_cut(graph, x, y, criterion)
        self.causal = causal_nodes(graph, x, y) if criterion == "backdoor" else self.forbidden & cut_before
        rest = graph.without([(a, b) for a in x for b in graph.children[a] if b in cut_before])
        super().__init__(rest, x, y, self.forbidden, budget)


def is_valid_adjustment(
    graph: CausalGraph,
    x: Iterable[str],
    y: Iterable[str],
    adjust: Iterable[str],
    criterion: Criterion = "adjustment",
) -> bool:
    """Whether `adjust` is observed and meets the criterion. Needs a DAG, and `x` apart from `y`."""
    x, y, members = as_names(x), as_names(y), {adjust} if isinstance(adjust, str) else set(adjust)
    forbidden, cut_before = _forbidden_and_cut(graph, x, y, criterion)
    return (
        members <= graph.parents.keys()
        and members.isdisjoint((*x, *y, *graph.latent))
        and members.isdisjoint(forbidden)
        and connected_to(graph, x, members, set(y), not_first=cut_before).isdisjoint(y)
    )


def find_adjustment(
    graph: CausalGraph, x: Iterable[str], y: Iterable[str], criterion: Criterion = "adjustment"
) -> list[str] | None:
    """A minimal valid set, or None if no set is valid."""
    found = AdjustmentSets(graph, x, y, criterion).minimal()
    return None if found is None else sorted(found)


def minimal_adjustment_sets(
    graph: CausalGraph, x: Iterable[str], y: Iterable[str], criterion: Criterion = "adjustment"
) -> Iterator[list[str]]:
    """Each minimal valid set once, lazily. There can be exponentially many: the caller stops."""
    return map(sorted, AdjustmentSets(graph, x, y, criterion, Budget(math.inf)).all_minimal())
