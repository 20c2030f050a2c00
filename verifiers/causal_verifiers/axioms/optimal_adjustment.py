"""The adjustment set with the least asymptotic variance.

Without hidden variables it is the parents of the causal nodes, less the forbidden variables (Henckel,
Perković and Maathuis 2022). With them, collider paths out of the causal nodes are followed too (Runge
2021), and there may be no set that is best for every distribution.
"""

from collections.abc import Set

from causal_verifiers.axioms.adjustment import AdjustmentSets
from causal_verifiers.axioms.separation import connected_to
from causal_verifiers.graph.causal_graph import CausalGraph


def optimal_adjustment(graph: CausalGraph, sets: AdjustmentSets) -> Set[str] | None:
    """The O-set, or None where it is not valid. Another set may still be, if an outcome is unaffected."""
    ancestors = graph.ancestors(sets.x + sets.y) & sets.candidates
    harmless = ancestors | (sets.candidates - connected_to(graph, sets.x, ancestors))
    hidden = graph.latent.difference(sets.x, sets.y)
    members: set[str] = set()
    # Unobserved variables are walked through, up and then down, which projects them out.
    pending = [(name, True) for name in sets.causal.union(sets.y)]
    seen = set(pending)
    for name, upwards in pending:
        below = graph.children[name] if name in hidden else []
        steps = [(other, False) for other in below + (graph.siblings[name] if upwards else [])]
        steps += [(other, True) for other in (graph.parents[name] if upwards else [])]
        for other, up in steps:
            if other not in hidden:
                if other not in (sets.candidates if up else harmless):
                    continue
                members.add(other)
                if up:  # a parent ends the path; a collider carries it on
                    continue
            step = (other, up or other not in hidden)
            if step not in seen:
                seen.add(step)
                pending.append(step)
    return members if sets.works(members) else None


def is_surely_optimal(graph: CausalGraph, sets: AdjustmentSets) -> bool:
    """Whether the O-set is known to be best: each outcome is affected, and nothing hidden is in the way."""
    hidden = graph.latent.difference(sets.x, sets.y)
    return sets.causal.issuperset(sets.y) and not any(
        name in hidden or graph.siblings[name] or not hidden.isdisjoint(graph.parents[name])
        for name in sets.causal
    )
