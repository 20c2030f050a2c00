"""The probabilities of necessity and sufficiency, and their bounds (Tian and Pearl 2000)."""

from __future__ import annotations

from typing import Literal

from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.quantities.amounts import (
    CERTAIN,
    IMPOSSIBLE,
    Amount,
    Estimate,
    as_probability,
    bounds,
    difference,
    extreme,
    open_value,
    total,
)
from causal_verifiers.quantities.counterfactuals import Counterfactual, probability_across, probability_of
from causal_verifiers.quantities.effects import Contrast, no_effect
from causal_verifiers.quantities.interventions import blocked
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.polynomial import range_of
from causal_verifiers.quantities.terms import NOTHING, Setting, Term, one
from causal_verifiers.quantities.worlds import World

Measure = Literal["necessity", "sufficiency", "both"]
Side = Literal["lower", "upper"]

# Two figures rounded to whole percents can differ by this much without disagreeing.
_TOLERANCE = 0.01


class Causation:
    """Whether x = treated is what makes y = outcome. Both variables have two values."""

    def __init__(self, knowledge: Knowledge, contrast: Contrast, measure: Measure) -> None:
        self._knowledge, self._contrast, self._measure = knowledge, contrast, measure
        x, y = contrast.x, contrast.y
        for name in (x, y):
            if len(knowledge.stated.values_of(name)) != 2:
                raise Invalid(f"Necessity and sufficiency need {name} to have exactly two values.")
        other = next(value for value in knowledge.stated.values_of(y) if value != contrast.outcome)
        self._cause, self._no_cause = one(x, contrast.treated), one(x, contrast.control)
        self._effect, self._no_effect = one(y, contrast.outcome), one(y, other)

    def probability(self, side: Side | None, monotonic: bool) -> Estimate:
        x, y = self._contrast.x, self._contrast.y
        if y not in self._knowledge.graph.descendants([x]):
            return no_effect(f"No directed path leads from {x} to {y}")
        if self._knowledge.equations:
            found = probability_across(self._knowledge, self._definition())
            if found[0].known:
                return found
        if monotonic:
            return [self._monotonic()]
        if side:
            return [self._bound(side)]
        low, high = self._bound("lower"), self._bound("upper")
        if not low.known or not high.known:
            floor, ceiling = range_of(low.value).low, range_of(high.value).high
            return [Amount("missing", floor + open_value([low, high]) * (ceiling - floor))]
        gap = high - low
        if range_of(gap.value).low < -_TOLERANCE:
            raise Invalid(f"The observed and the interventional probabilities of {y} contradict each other.")
        if range_of(gap.value).low <= 0:
            return [low]
        message = f"No one shows {y} under both values of {x}, so the probabilities give only bounds."
        within = blocked("a share from 0 to 1", lambda: Undetermined(message, {"kind": "tian_pearl_bounds"}))
        return [total([low, gap * within])]

    def _definition(self) -> Counterfactual:
        with_cause = World(dict(self._effect), dict(self._cause))
        without = World(dict(self._no_effect), dict(self._no_cause))
        if self._measure == "necessity":
            return Counterfactual([without], dict(self._cause | self._effect))
        if self._measure == "sufficiency":
            return Counterfactual([with_cause], dict(self._no_cause | self._no_effect))
        return Counterfactual([with_cause, without], {})

    def _monotonic(self) -> Amount:
        """Where the cause never prevents the effect, each probability equals its lower bound."""
        x, y = self._contrast.x, self._contrast.y
        gain = difference(*(self._estimate(self._effect, do) for do in (self._cause, self._no_cause)))
        if bounds(gain).high < -_TOLERANCE:
            raise Invalid(f"{x} is said never to prevent {y}, but it lowers the chance of {y}.")
        self._knowledge.assumptions.append(f"{x} never prevents {y} (monotonicity).")
        amount = as_probability(gain[0]) if self._measure == "both" else self._bound("lower")
        return amount.called(None, "monotonicity")

    def _bound(self, side: Side) -> Amount:
        if self._measure == "both":
            amount = self._bound_on_both(side)
        elif self._measure == "necessity":
            amount = self._bound_on_necessity(
                side, self._cause, self._effect, self._no_cause, self._no_effect
            )
        else:  # sufficiency is the necessity of the cause's absence for the effect's
            amount = self._bound_on_necessity(
                side, self._no_cause, self._no_effect, self._cause, self._effect
            )
        return amount.called(f"the {side} bound", "the Tian-Pearl formula")

    def _bound_on_necessity(
        self, side: Side, cause: Setting, effect: Setting, no_cause: Setting, no_effect: Setting
    ) -> Amount:
        whole = self._chance(cause | effect)
        if side == "lower":
            excess = self._chance(effect) - self._chance(effect, no_cause)
        else:
            excess = self._chance(no_effect, no_cause) - self._chance(no_cause | no_effect)
        if not (excess.known and whole.known) and self._unconfounded():
            # The share of people who had the cause cancels, so it need not be stated.
            whole = self._chance(effect, cause)
            without = self._chance(effect if side == "lower" else no_effect, no_cause)
            excess = whole - without if side == "lower" else without
        if not whole.value:
            raise Invalid(f"{Term(cause | effect)} is 0, so there is no such case to ask about.")
        return as_probability(excess / whole)

    def _bound_on_both(self, side: Side) -> Amount:
        treated, control = (self._chance(self._effect, do) for do in (self._cause, self._no_cause))
        parts = [IMPOSSIBLE, treated - control] if side == "lower" else [treated, CERTAIN - control]
        if not self._unconfounded():
            if side == "lower":
                overall = self._chance(self._effect)
                observed = [overall - control, treated - overall]
            else:
                agree = total(
                    [self._chance(self._cause | self._effect), self._chance(self._no_cause | self._no_effect)]
                )
                observed = [agree, total([treated - control, CERTAIN - agree])]
            # With experiments alone, the bounds are those that the experiments give.
            if not self._knowledge.stated.has_actions or all(each.known for each in observed):
                parts += observed
        return extreme("max" if side == "lower" else "min", *parts)

    def _unconfounded(self) -> bool:
        return not self._knowledge.stated.simplest(Term(self._effect, NOTHING, self._cause)).do

    def _estimate(self, event: Setting, do: Setting) -> Estimate:
        return probability_of(self._knowledge, Term(event, NOTHING, do))

    def _chance(self, event: Setting, do: Setting = NOTHING) -> Amount:
        return self._estimate(event, do)[0]
