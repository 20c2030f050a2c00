"""Effects through the front door."""

from collections.abc import Sequence

import numpy as np

from causal_agent.estimation.adjustment import bounded, check_overlap
from causal_agent.estimation.fit import Fit
from causal_agent.estimation.regression import least_squares
from causal_agent.estimation.target import Sample, written


def front_door_effect(sample: Sample, mediators: Sequence[str]) -> Fit:
    """For a discrete treatment: the formula's plug-in value, corrected by its efficient influence function.

    Bayes' rule turns the mediators' density ratio into chances of treatment, so no density is fitted.
    """
    (name,) = sample.target.treatments
    outcome, predictors = sample.outcome, sample.predictors(mediators)
    settings = [{name: level} for level in sample[name].levels]
    groups = np.array([sample.having(setting) for setting in settings])
    shares, own = groups.mean(axis=1), groups.argmax(axis=0)
    expected = np.array([predictors.mean(outcome, among=group) for group in groups])
    chances = [predictors.chance(group) for group in groups[1:]]
    chances.insert(0, 1 - chances[0] if len(groups) == 2 else predictors.chance(groups[0]))
    warnings = []
    for setting, group, chance in zip(settings, groups, chances, strict=True):
        warnings += check_overlap(chance, group, written(setting, sample.data), mediators)
    lift = np.array([bounded(chance, it) / it.mean() for chance, it in zip(chances, groups, strict=True)])

    rows = np.arange(sample.size)
    errors, averaged = outcome - expected[own, rows], shares @ expected
    scores = np.zeros(sample.size)
    for sign, setting in sample.target.signed_arms:
        arm = sample.having(setting)
        index = settings.index(setting)
        scores += sign * (
            lift[index] / lift[own, rows] * errors
            + arm / shares[index] * (averaged - averaged[arm].mean())
            + expected[:, arm].mean(axis=1)[own]
        )
    return Fit.of(scores.mean(), scores, warnings=warnings)


def front_door_slope(sample: Sample, mediators: Sequence[str]) -> Fit:
    """For a numeric treatment: its slope on each mediator, times that mediator's slope on the outcome."""
    (name,) = sample.target.treatments
    dose = sample.varying(name)[:, None]
    between = np.hstack([sample[mediator].as_numbers() for mediator in mediators])
    onward, onward_influence = least_squares(np.hstack([between, dose]), sample.outcome)
    slope, influence = least_squares(dose, between @ onward[:-1])
    inward = np.array([least_squares(dose, mediator)[0][0] for mediator in between.T])
    assumption = f"The effects of {name} on {', '.join(mediators)}, and from there on, are straight lines."
    return Fit.of(slope[0], influence[:, 0] + onward_influence[:, :-1] @ inward, [assumption])
