"""Total, direct and indirect effects, each as a difference between two worlds."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from causal_verifiers.axioms.instruments import is_instrument
from causal_verifiers.premises import Assignment
from causal_verifiers.quantities.amounts import IMPOSSIBLE, Amount, Estimate, difference, estimate
from causal_verifiers.quantities.counterfactuals import (
    Counterfactual,
    by_cases,
    probability_across,
    ways_across,
)
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.polynomial import range_of
from causal_verifiers.quantities.terms import Term, one
from causal_verifiers.quantities.worlds import World


@dataclass(frozen=True)
class Contrast:
    """The change in the chance that y = outcome, as x goes from control to treated, in the `group`."""

    x: str
    y: str
    treated: str
    control: str
    outcome: str
    group: Assignment

    def world(self, level: str, held: Assignment | None = None) -> Counterfactual:
        return Counterfactual([World({self.y: self.outcome}, {self.x: level, **(held or {})})], self.group)

    def nested(self, level: str, mediators: tuple[str, ...], their_level: str) -> Counterfactual:
        world = World({self.y: self.outcome}, {self.x: level}, {self.x: their_level}, mediators)
        return Counterfactual([world], self.group)


def no_effect(why: str) -> Estimate:
    return [IMPOSSIBLE.called(None, why)]


def total_effect(knowledge: Knowledge, contrast: Contrast, held: Assignment | None = None) -> Estimate:
    """The total effect or, with other variables `held` by intervention, the controlled direct effect."""
    x, y = contrast.x, contrast.y
    if y not in knowledge.graph.descendants([x], avoiding=held or ()):
        return no_effect(_no_path(contrast, held or ()))
    if contrast.treated == contrast.control:
        return no_effect(f"Both sides set {x} to {contrast.treated}")
    treated, control = (contrast.world(level, held) for level in (contrast.treated, contrast.control))
    found = difference(probability_across(knowledge, treated), probability_across(knowledge, control))
    if not found[0].known and not held and not contrast.group and (ratio := _wald_ratio(knowledge, contrast)):
        return [ratio]
    return found


def natural_effect(
    knowledge: Knowledge, contrast: Contrast, mediators: Collection[str], direct: bool
) -> Estimate:
    """Pearl's natural direct or indirect effect. No mediators named means all of them."""
    graph, x, y = knowledge.graph, contrast.x, contrast.y
    between = (graph.descendants([x]) & graph.ancestors([y])) - {x, y}
    carried = between.intersection(mediators) if mediators else between
    if not carried:
        through = ", ".join(mediators) or "a mediator"
        return (
            total_effect(knowledge, contrast)
            if direct
            else no_effect(f"No directed path from {x} to {y} passes through {through}")
        )
    if y not in graph.descendants([x], avoiding=carried):
        return (
            no_effect(_no_path(contrast, knowledge.stated.ordered(carried)))
            if direct
            else total_effect(knowledge, contrast)
        )
    last = between.intersection(graph.parents[y])
    if last.isdisjoint(graph.descendants([x], avoiding=carried)):
        # Any set that cuts every indirect path gives the same effect, so take one that has numbers.
        numbered = between & knowledge.stated.mentioned
        cuts_all = last.isdisjoint(graph.descendants([x], avoiding=numbered))
        carried = numbered if cuts_all and not last <= numbered else last
    names = tuple(knowledge.stated.ordered(carried))
    treated, control = contrast.treated, contrast.control
    crossed = contrast.nested(treated, names, control) if direct else contrast.nested(control, names, treated)
    changed = probability_across(knowledge, crossed)
    # The baseline is also written over the mediators, so that missing numbers can cancel.
    baseline = contrast.world(control)
    mediated = by_cases(
        knowledge, contrast.nested(control, names, control).worlds, World(contrast.group), baseline
    )
    plain = ways_across(knowledge, baseline)
    return difference(changed, estimate(chain(mediated, plain)))


def _no_path(contrast: Contrast, blocked_at: Collection[str]) -> str:
    avoiding = f" without passing through {', '.join(blocked_at)}" if blocked_at else ""
    return f"No directed path leads from {contrast.x} to {contrast.y}{avoiding}"


def _wald_ratio(knowledge: Knowledge, contrast: Contrast) -> Amount | None:
    """An instrument's effect on y over its effect on x, if its inputs are stated and it is in range."""
    stated, x, y = knowledge.stated, contrast.x, contrast.y
    if len(stated.values_of(x)) != 2 or not {x, y} <= stated.mentioned:
        return None
    for instrument in stated.ordered(stated.mentioned - {x, y}):
        levels = [one(instrument, value) for value in stated.values_of(instrument)]
        if len(levels) != 2 or not is_instrument(knowledge.measured_graph, instrument, x, y):
            continue
        events = one(y, contrast.outcome), one(x, contrast.treated)
        inputs = [
            found for event in events for level in levels if (found := knowledge.find(Term(event, level)))
        ]
        if len(inputs) < 4 or inputs[2].value == inputs[3].value:
            continue
        ratio = (inputs[1] - inputs[0]) / (inputs[3] - inputs[2])
        if abs(range_of(ratio.value).low) <= 1:
            knowledge.assumptions.append(
                f"The effect of {x} on {y} is the same for everyone (linearity), "
                f"so the Wald ratio of the instrument {instrument} gives it."
            )
            return ratio.called(None, f"the Wald ratio of the instrument {instrument}")
    return None
