"""Covariate adjustment: the complete criterion (Shpitser et al. 2010) and Pearl's back-door criterion.

Each forbids some variables, and asks for d-separation once some edges out of the treatments are gone.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from causal_verifiers.axioms.budget import Budget
from causal_verifiers.axioms.separators import Separators
from causal_verifiers.graph.causal_graph import CausalGraph, as_names

Criterion = Literal["adjustment", "backdoor"]


def causal_nodes(graph: CausalGraph, x: Collection[str], y: Collection[str]) -> set[str]:
    """The variables after the first on the directed paths from `x` to `y` that meet `x` only once."""
    return graph.descendants(x) & graph.ancestors(y, avoiding=set(x))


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
        treatments = set(x)
        self.causal = causal_nodes(graph, x, y)
        if criterion == "backdoor":
            self.forbidden = graph.descendants(x) - treatments
            cut_before = self.forbidden | treatments
        else:
            self.forbidden = graph.descendants(self.causal, avoiding=treatments)
            cut_before = self.causal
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
    return AdjustmentSets(graph, x, y, criterion).works(set(as_names(adjust)))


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
