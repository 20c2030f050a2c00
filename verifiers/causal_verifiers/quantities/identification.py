"""Nonparametric identification of P(y | do(x), given): the complete ID and IDC algorithms.

This is Tian and Pearl's form of ID, which needs no recursion. Q[S] is the distribution of S when every
other variable is set. The effect is a sum of products of Q[D], one for each district D among the causes
of y that remain once x is cut out. Each Q[D] is reached from the observed distribution by turns of two
steps: keep the ancestors of D, then keep the district of D. Where they stall there is a hedge
(Shpitser and Pearl 2006), and no formula exists.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

from causal_verifiers.axioms.adjustment import find_adjustment, is_valid_adjustment
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.do_calculus import check_rule
from causal_verifiers.axioms.front_door import FrontDoorSets
from causal_verifiers.axioms.projection import project
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph, reach
from causal_verifiers.quantities.formula import (
    Formula,
    Term,
    free_symbols,
    probability,
    product_of,
    sum_over,
    symbols_for,
    variables_of,
)
from causal_verifiers.quantities.simplification import Quotient, conditional, sum_out, with_primes

MAX_ANCESTORS = 200  # the general algorithm takes cubic time


@dataclass(frozen=True)
class Hedge:
    """Why P(outcome | do(treatment)) has no formula, in the latent projection.

    `inner` lies within `outer`, and only `outer` meets the treatment. Bidirected edges connect each.
    In each, every member has a directed path to one of `roots`, which reach the outcome without passing
    through the treatment. For a conditional effect, every condition has joined the treatment (where
    rule 2 allows it) or the outcome.
    """

    treatment: tuple[str, ...]
    outcome: tuple[str, ...]
    outer: tuple[str, ...]
    inner: tuple[str, ...]
    roots: tuple[str, ...]


def find_hedge(
    graph: CausalGraph, x: Collection[str], y: Collection[str], given: Collection[str] = ()
) -> Hedge | None:
    """None exactly when the effect is identifiable. Builds no formula, and takes polynomial time.

    The three sets are disjoint. Raises `Invalid` for a cycle or an unobserved member.
    """
    graph, actions, conditions = _reduce(graph, x, y, given)
    return _hedge(graph, actions, conditions.union(y))


def identify(
    graph: CausalGraph, x: Collection[str], y: Collection[str], given: Collection[str] = ()
) -> Formula | Hedge:
    """P(y | do(x), given) as a formula over observed variables, or the hedge that rules one out.

    The formula's free symbols are plain ones of `x`, `y` and `given`. It is the adjustment formula if
    there is an adjustment set, and failing that the front-door formula if there is a front-door set.
    Raises `Invalid` as `find_hedge` does, and for a formula past the limits on size.
    """
    graph, actions, conditions = _reduce(graph, x, y, given)
    targets = conditions.union(y)
    if hedge := _hedge(graph, actions, targets):
        return hedge
    actions &= graph.cut(into=actions).ancestors(targets)  # rule 3 deletes the rest
    formula = _textbook_formula(graph, sorted(actions), sorted(y), sorted(conditions))
    asked = {*x, *y, *given}
    if formula is None:
        joint = _joint_effect(graph, actions, targets)
        formula = (joint / sum_out(graph, y, joint) if conditions else joint).formula()
        # The value is the same at every level of any other free variable, so average over those.
        if spare := variables_of(free_symbols(formula)) - asked:
            formula = sum_over(spare, product_of([probability(spare), formula]))
    return with_primes(formula, asked)


def adjustment_formula(
    x: Collection[str], y: Collection[str], adjust: Collection[str], given: Collection[str] = ()
) -> Formula:
    """The sum over `adjust` of P(y | x, given, adjust) P(adjust | given)."""
    outcome = Term(symbols_for(y), symbols_for(x) + symbols_for(given) + symbols_for(adjust))
    return sum_over(adjust, product_of([outcome, probability(adjust, given)])) if adjust else outcome


def front_door_formula(x: Collection[str], y: Collection[str], mediators: Collection[str]) -> Formula:
    """The effect of `x` on the mediators, chained to their effect on `y` adjusted for `x`."""
    if not mediators:
        return probability(y)
    chained = product_of([probability(mediators, x), adjustment_formula(mediators, y, x)])
    return with_primes(sum_over(mediators, chained), [*x, *y])


def _reduce(
    graph: CausalGraph, x: Collection[str], y: Collection[str], given: Collection[str]
) -> tuple[CausalGraph, set[str], set[str]]:
    """The projected graph, and the actions and conditions once rule 2 has turned all it can to actions."""
    graph.require_acyclic()
    if hidden := sorted(graph.latent & {*x, *y, *given}):
        raise Invalid(f"Identification is about observed variables, but {hidden[0]} is unobserved.")
    graph = project(graph)
    actions, conditions = set(x), set(given)
    # One pass is enough: moving one condition does not change whether another can move.
    for name in sorted(given):
        if check_rule(graph, 2, y, [name], actions, conditions - {name}).holds:
            conditions.remove(name)
            actions.add(name)
    return graph, actions, conditions


def _hedge(graph: CausalGraph, x: set[str], y: set[str]) -> Hedge | None:
    if not any(graph.siblings[name] for name in x):  # a hedge joins a treatment to a hidden cause
        return None
    relevant = graph.ancestors(y)
    confounded = {name for name in graph.ancestors(y, avoiding=x) if graph.siblings[name]}
    for district in _districts(graph, confounded):
        stalled = _narrowing(graph, district, relevant)[-1]
        if stalled != district:
            roots = {name for name in district if district.isdisjoint(graph.children[name])}
            return Hedge(*(tuple(sorted(names)) for names in (x, y, stalled, district, roots)))
    return None


def _districts(graph: CausalGraph, among: set[str]) -> list[set[str]]:
    """The parts of `among` that bidirected edges connect."""
    outside, found = set(graph.nodes) - among, []
    for name in graph.topological_order:
        if name not in outside:
            found.append(reach(graph.siblings, [name], outside))
            outside |= found[-1]
    return found


def _narrowing(graph: CausalGraph, district: set[str], relevant: set[str]) -> list[set[str]]:
    """Ever smaller sets around `district`: its district, its ancestors in that, and so on by turns."""
    steps = [reach(graph.siblings, district, _Outside(relevant))]
    while (ancestors := graph.ancestors(district, _Outside(steps[-1]))) != steps[-1]:
        steps += ancestors, reach(graph.siblings, district, _Outside(ancestors))
    return steps


@dataclass(frozen=True)
class _Outside:
    """The complement of a set, at no cost to build."""

    names: set[str]

    def __contains__(self, name: object) -> bool:
        return name not in self.names


def _textbook_formula(graph: CausalGraph, x: list[str], y: list[str], given: list[str]) -> Formula | None:
    if not x:
        return conditional(graph, y, given)
    if not given:
        if (adjust := find_adjustment(graph, x, y)) is not None:
            return adjustment_formula(x, y, adjust)
        mediators = FrontDoorSets(graph, x, y).minimal()
        return None if mediators is None else front_door_formula(x, y, mediators)
    affected = graph.descendants(x)
    covariates = graph.ancestors([*x, *y, *given]).difference(affected, y, given)
    if not affected.isdisjoint(given) or not is_valid_adjustment(graph, x, y, [*given, *covariates]):
        return None
    for name in sorted(covariates):
        if is_valid_adjustment(graph, x, y, [*given, *covariates - {name}]):
            covariates.remove(name)
    return adjustment_formula(x, y, covariates, given)


def _joint_effect(graph: CausalGraph, x: set[str], y: set[str]) -> Quotient:
    """P(y | do(x)), which has no hedge."""
    relevant, causes = graph.ancestors(y), graph.ancestors(y, avoiding=x)
    if len(relevant) > MAX_ANCESTORS:
        raise PastLimit(
            f"The effect is identifiable, but not by adjustment or the front door. Its formula is built for "
            f"up to {MAX_ANCESTORS} ancestors of the outcome, which is the limit."
        )
    order = [name for name in graph.topological_order if name in relevant]
    whole = Quotient()
    for district in _districts(graph, causes):
        steps = _narrowing(graph, district, relevant)
        q = Quotient(
            tuple(_given_its_past(graph, order[: i + 1]) for i, v in enumerate(order) if v in steps[0])
        )
        for current, ancestors, smaller in zip(steps[::2], steps[1::2], steps[2::2], strict=False):
            q = sum_out(graph, current - ancestors, q)
            q = _district_factor(graph, q, [name for name in order if name in ancestors], smaller)
        whole *= q
    return sum_out(graph, causes - y, whole)


def _given_its_past(graph: CausalGraph, order: list[str]) -> Term:
    """P(the last variable | those before it), which needs only its district and that district's parents."""
    district = reach(graph.siblings, order[-1:], _Outside(set(order)))
    blanket = district.union(*(graph.parents[name] for name in district))
    return conditional(graph, order[-1:], blanket - {order[-1]})


def _district_factor(graph: CausalGraph, q: Quotient, order: list[str], district: set[str]) -> Quotient:
    """Q[district] from q = Q[order]: the product of each member's probability given those before it."""
    factor, start = Quotient(), 0
    # The quotients of neighbours in the order telescope, so take each run at once.
    for inside, run in groupby(order, district.__contains__):
        end = start + len(list(run))
        if inside:
            factor *= sum_out(graph, order[end:], q)
            if start:
                factor /= sum_out(graph, order[start:], q)
        start = end
    return factor
