"""Chooses an estimator from what the verifiers can prove about the graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from causal_agent.estimation.adjustment import adjusted_effect
from causal_agent.estimation.dataset import Dataset
from causal_agent.estimation.dose import adjusted_curve, adjusted_slope
from causal_agent.estimation.fit import Fit
from causal_agent.estimation.front_door import front_door_effect, front_door_slope
from causal_agent.estimation.instrument import instrumented_effect
from causal_agent.estimation.target import Sample, Target
from causal_verifiers import CausalGraph, Problem, solve
from causal_verifiers.axioms.adjustment import AdjustmentSets
from causal_verifiers.axioms.front_door import FrontDoorSets
from causal_verifiers.axioms.instruments import find_conditioning_set, instruments
from causal_verifiers.axioms.optimal_adjustment import optimal_adjustment
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.quantities.formula import Formula, all_symbols, variables_of
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.quantities.identification import Hedge, adjustment_formula, front_door_formula, identify
from causal_verifiers.queries.identification import Identifiable


@dataclass(frozen=True)
class Method:
    """`uses` are the variables that it needs besides the question's own."""

    name: str
    description: str
    formula: str
    uses: Sequence[str]
    fit: Callable[[Sample], Fit]


def choose_method(graph: CausalGraph, target: Target, data: Dataset) -> Method:
    """Raises `Undetermined` if the effect is not identified, and `Invalid` if no estimator fits it."""
    graph.require_acyclic()
    x, y, given = target.treatments, [target.outcome], list(target.given)
    if method := _adjustment(graph, target, data):
        return method
    formula = identify(graph, x, y, given)
    if isinstance(formula, Hedge):
        if method := _instrument(graph, target, data):
            return method
        proof = solve(Problem(graph, Identifiable(tuple(x), tuple(y), tuple(given))))
        raise Undetermined(
            f"No amount of these data gives this effect. {proof.explanation}", proof.certificate
        )
    if target.on_treated:
        raise Invalid("The effect on the treated is estimated only by adjustment, and no set is valid here.")
    return _front_door(graph, target, data) or _by_formula(graph, formula, target, data)


def _adjustment(graph: CausalGraph, target: Target, data: Dataset) -> Method | None:
    x, y, given = target.treatments, [target.outcome], set(target.given)
    adjust: list[str] | None = _adjustment_set(graph, target, data) if x else []
    if adjust is None:
        return None
    estimator, how = adjusted_effect, "doubly robust weighting (AIPW)"
    if target.slope_of:
        estimator, how = adjusted_slope, "double machine learning"
    elif not all(data[name].is_discrete for name in x):
        if len(x) > 1 or target.on_treated:
            raise Invalid("For a continuous treatment, only its own average effect is estimated.")
        estimator, how = adjusted_curve, "double machine learning of a spline"
    formula = write_formula(adjustment_formula(x, y, adjust, given))
    if target.on_treated:
        formula = f"E[{y[0]} | treated] - E[E[{y[0]} | {', '.join(['untreated', *adjust])}] | treated]"
    return Method(
        "adjustment",
        f"adjusting for {', '.join(adjust)}, with {how}"
        if adjust
        else "direct comparison, since there is nothing to adjust for",
        formula,
        adjust,
        lambda sample: estimator(sample.within(target.given), adjust),
    )


def _adjustment_set(graph: CausalGraph, target: Target, data: Dataset) -> list[str] | None:
    """The most precise valid set, unless a minimal one leaves more rows. It goes with the group's own."""
    given = set(target.given)
    sets = AdjustmentSets(graph, target.treatments, [target.outcome])
    if not given.isdisjoint(graph.descendants(target.treatments)):
        return None
    found = [optimal_adjustment(graph, sets), sets.minimal(), sets.between(given, sets.candidates)]
    valid = [sorted(it - given) for it in found if it is not None and sets.works({*it, *given})]

    def rows_left(names: list[str]) -> int:
        readable = data.faults.keys().isdisjoint(names)
        return int(data.complete([*names, target.outcome]).sum()) if readable else -1

    return max(valid, key=rows_left, default=None)


def _front_door(graph: CausalGraph, target: Target, data: Dataset) -> Method | None:
    x, y = target.treatments, [target.outcome]
    if len(x) > 1 or target.given or not (target.slope_of or data[x[0]].is_discrete):
        return None
    if not (mediators := sorted(FrontDoorSets(graph, x, y).minimal() or ())):
        return None
    estimator = front_door_slope if target.slope_of else front_door_effect
    return Method(
        "front_door",
        f"the front door, through {', '.join(mediators)}",
        write_formula(front_door_formula(x, y, mediators)),
        mediators,
        lambda sample: estimator(sample, mediators),
    )


def _by_formula(graph: CausalGraph, formula: Formula, target: Target, data: Dataset) -> Method:
    text, names = write_formula(formula), sorted(variables_of(all_symbols(formula)))
    # A continuous outcome enters only through its mean, which is not enough to condition on its effects.
    may_be_continuous = {target.outcome} - graph.ancestors(target.given)
    if continuous := [it for it in names if not data[it].is_discrete and it not in may_be_continuous]:
        raise Invalid(
            f"The effect is identified, as {text}, but that formula is estimated only for discrete "
            f"variables. Put the values of {', '.join(continuous)} into a few groups."
        )
    if name := target.slope_of:
        raise Invalid(
            f'The effect is identified, but not as a slope. Compare two values: "{name} = 2 versus 1".'
        )
    from causal_agent.estimation.formula import formula_effect  # pgmpy takes seconds to load

    description = "the identified formula, evaluated on the data's frequencies"
    return Method("formula", description, text, names, lambda sample: formula_effect(sample, formula))


def _instrument(graph: CausalGraph, target: Target, data: Dataset) -> Method | None:
    x, y = target.treatments[0], target.outcome
    two_values = len(target.arms) == 2 and len(data[x].levels) == 2
    if len(target.treatments) > 1 or target.given or target.on_treated or not (target.slope_of or two_values):
        return None
    conditions = (find_conditioning_set(graph, name, x, y) for name in graph.observed)
    given = min((it for it in conditions if it is not None), key=len, default=None)
    if given is None:
        return None
    found = instruments(graph, x, y, given)
    shift = found[0] if len(found) == 1 else f"E[{x} | {', '.join(found)}]"
    bar = f" | {', '.join(given)}" if given else ""
    return Method(
        "instrument",
        f"two-stage least squares, instrumented by {', '.join(found)}{bar.replace('|', 'given', 1)}",
        f"Cov({y}, {shift}{bar}) / Cov({x}, {shift}{bar})",
        [*found, *given],
        lambda sample: instrumented_effect(sample, found, given),
    )
