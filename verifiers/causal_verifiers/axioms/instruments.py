"""Instrumental variables for the total effect of x on y (Pearl, Causality, section 7.4.5).

Z is an instrument given W if x affects neither Z nor W, Z depends on x given W (relevance), and Z is
independent of y given W once the arrows into x are cut (exclusion and exogeneity).
"""

from collections.abc import Callable, Collection
from itertools import combinations

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.separation import connected_to, open_path, separated
from causal_verifiers.graph.causal_graph import CausalGraph, reach
from causal_verifiers.graph.path import Path

MAX_CONDITIONING_SETS = 2**15


def leak(graph: CausalGraph, instrument: str, x: str, y: str, given: Collection[str]) -> Path | None:
    """An open path from the instrument to `y` that does not enter `x`, or None."""
    return open_path(graph.cut(into=[x]), [instrument], [y], given)


def instruments(graph: CausalGraph, x: str, y: str, given: Collection[str] = ()) -> list[str]:
    """Every instrument given these variables, in linear time."""
    unusable = _unusable(graph, x, y)
    if not unusable.isdisjoint(given):
        return []
    leaking = connected_to(graph.cut(into=[x]), [y], given)
    return sorted(connected_to(graph, [x], given).difference(unusable, given, leaking))


def is_instrument(graph: CausalGraph, instrument: str, x: str, y: str, given: Collection[str] = ()) -> bool:
    """Whether the instrument is valid given these variables. It and they must be observed."""
    return (
        instrument not in given
        and _unusable(graph, x, y).isdisjoint([instrument, *given])
        and not separated(graph, [instrument], [x], given)
        and separated(graph.cut(into=[x]), [instrument], [y], given)
    )


def find_conditioning_set(graph: CausalGraph, instrument: str, x: str, y: str) -> list[str] | None:
    """A set given which the instrument is valid, or None.

    The separator nearest to `y` settles most cases in linear time. The rest need a collider opened,
    which is NP-hard in general (van der Zander, Textor and Liśkiewicz 2015): they are searched, and
    `PastLimit` is raised after `MAX_CONDITIONING_SETS` sets.
    """
    unusable = _unusable(graph, x, y)
    if instrument in unusable:
        return None
    cut = graph.cut(into=[x])

    def works(given: Collection[str]) -> bool:
        return separated(cut, [instrument], [y], given) and not separated(graph, [instrument], [x], given)

    if works(()):
        return []
    ancestral = cut.ancestors([instrument, y]) - unusable - {instrument}
    if not separated(cut, [instrument], [y], ancestral):
        return None
    nearest = ancestral & connected_to(cut, [y], ancestral)
    if works(nearest):
        for name in sorted(nearest):
            if works(nearest - {name}):
                nearest.remove(name)
        return sorted(nearest)
    return _search(graph, instrument, x, y, works)


def _unusable(graph: CausalGraph, x: str, y: str) -> set[str]:
    return graph.descendants([x]) | graph.latent | {y}


def _search(
    graph: CausalGraph, instrument: str, x: str, y: str, works: Callable[[Collection[str]], bool]
) -> list[str] | None:
    # An open path from the instrument to x passes through neither y nor an effect of x.
    neighbours = {
        name: graph.parents[name] + graph.children[name] + graph.siblings[name] for name in graph.nodes
    }
    affected = graph.descendants([x])
    if instrument not in reach(neighbours, [x], avoiding=affected | {y}):
        return None
    pool = sorted(reach(neighbours, [x], avoiding=affected) - _unusable(graph, x, y) - {instrument})
    subsets = (subset for size in range(1, len(pool) + 1) for subset in combinations(pool, size))
    for tried, subset in enumerate(subsets):
        if tried == MAX_CONDITIONING_SETS:
            raise PastLimit(
                f"None of the {MAX_CONDITIONING_SETS:,} smallest conditioning sets makes {instrument} an "
                "instrument, and that is the limit of the search."
            )
        if works(subset):
            return list(subset)
    return None
