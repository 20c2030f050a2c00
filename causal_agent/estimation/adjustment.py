"""Adjustment for a discrete treatment, by augmented inverse probability weighting.

The estimate is right if either the outcome's regression or the treatment's is.
"""

from collections.abc import Sequence

import numpy as np

from causal_agent.estimation.column import Array
from causal_agent.estimation.fit import Fit
from causal_agent.estimation.target import Sample, written
from causal_verifiers.errors import Undetermined

# A row's chance of an arm, as a part of that arm's share of the rows (or of a half, if that is less).
SLIM_CHANCE = 0.05
LEAST_CHANCE = 0.02  # lower chances are raised to this, which bounds the weights
# The share of rows with a slim chance.
POOR_OVERLAP = 0.02
NO_OVERLAP = 0.3


def adjusted_effect(sample: Sample, adjust: Sequence[str]) -> Fit:
    target, outcome = sample.target, sample.outcome
    predictors = sample.predictors(adjust)
    arms = [sample.having(arm) for arm in target.arms]
    chances = [predictors.chance(arms[0])]
    if len(arms) == 2:
        chances.append(1 - chances[0] if (arms[0] | arms[1]).all() else predictors.chance(arms[1]))
    population = arms[0] if target.on_treated else np.ones(sample.size, dtype=bool)
    share = population / population.mean()
    scores, warnings = np.zeros(sample.size), []
    for (sign, setting), arm, chance in zip(target.signed_arms, arms, chances, strict=True):
        if target.on_treated and sign == 1:
            scores += share * outcome
            continue
        warnings += check_overlap(chance[population], arm, written(setting, sample.data), adjust)
        weights = arm * (chances[0] if target.on_treated else 1) / bounded(chance, arm)
        expected = predictors.mean(outcome, among=arm)
        scores += sign * (share * expected + weights / weights.mean() * (outcome - expected))
    value = scores.mean()
    return Fit.of(value, scores - share * value, warnings=warnings)


def bounded(chance: Array, arm: Array) -> Array:
    return chance.clip(LEAST_CHANCE * min(arm.mean(), 0.5))


def check_overlap(chance: Array, arm: Array, setting: str, given: Sequence[str]) -> list[str]:
    """A warning if some kinds of row hardly ever fall in the arm. Raises `Undetermined` if many do."""
    slim = SLIM_CHANCE * min(arm.mean(), 0.5)
    share = (chance < slim).mean()
    finding = f"given {', '.join(given)}, {share:.0%} of the rows have under a {slim:.1%} chance of {setting}"
    if share > NO_OVERLAP:
        raise Undetermined(f"The groups overlap too little to be compared: {finding}.")
    if share > POOR_OVERLAP:
        return [
            f"Overlap is poor: {finding}. For them the estimate extrapolates, and the interval may mislead."
        ]
    return []
