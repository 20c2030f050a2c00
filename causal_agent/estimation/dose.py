"""Adjustment for a numeric treatment, by double machine learning in a partially linear model.

What the covariates predict is taken out of both treatment and outcome, and the remainders are compared.
"""

from collections.abc import Sequence

import numpy as np

from causal_agent.estimation.column import Array
from causal_agent.estimation.fit import Fit
from causal_agent.estimation.regression import least_squares, spline_basis
from causal_agent.estimation.target import Sample
from causal_verifiers.errors import Undetermined

# The share of the treatment's variance that the covariates leave.
LITTLE_VARIATION = 0.05
NO_VARIATION = 0.002
TAIL = 0.025


def adjusted_slope(sample: Sample, adjust: Sequence[str]) -> Fit:
    (name,) = sample.target.treatments
    dose = sample.varying(name)
    left = remainders(sample, adjust, np.column_stack([sample.outcome, dose]))
    warnings = _check_variation(left[:, 1], dose, name, adjust)
    slopes, influence = least_squares(left[:, 1:], left[:, 0])
    assumption = (
        f"{name} is a quantity, not a code for categories. If its effect is not one straight line for "
        "everyone, this is a weighted average of the slopes."
    )
    return Fit.of(slopes[0], influence[:, 0], [assumption], warnings)


def adjusted_curve(sample: Sample, adjust: Sequence[str]) -> Fit:
    """The outcome at particular doses, from a spline."""
    (name,) = sample.target.treatments
    dose, outcome = sample.varying(name), sample.outcome
    spline = spline_basis(dose, 4)
    basis = spline.transform(dose[:, None])
    left = remainders(sample, adjust, np.column_stack([outcome, dose, basis]))
    warnings = _check_variation(left[:, 1], dose, name, adjust)
    slopes = least_squares(left[:, 2:], left[:, 0])[0]
    # The columns' separate regressions err in ways that do not cancel. One more step, on the outcome less
    # the curve, removes that bias.
    step, influence = least_squares(left[:, 2:], remainders(sample, adjust, outcome - basis @ slopes))
    slopes = slopes + step
    # Each row's outcome, less what its own dose contributes.
    baseline = outcome - basis @ slopes
    scores, direction = np.zeros(sample.size), np.zeros(len(slopes))
    for sign, arm in sample.target.signed_arms:
        if not dose.min() <= arm[name] <= dose.max():
            raise Undetermined(f"{name} runs from {dose.min():g} to {dose.max():g}, never to {arm[name]:g}.")
        if min((dose <= arm[name]).mean(), (dose >= arm[name]).mean()) < TAIL:
            warnings.append(f"Overlap is poor: few rows have {name} as far out as {arm[name]:g}.")
        point = spline.transform([[arm[name]]])[0]
        scores += sign * (baseline + point @ slopes)
        direction += sign * (point - basis.mean(axis=0))
    assumption = f"The effect of {name} follows a smooth curve, which is the same for everyone."
    return Fit.of(scores.mean(), scores + influence @ direction, [assumption], warnings)


def remainders(sample: Sample, given: Sequence[str], values: Array) -> Array:
    """What is left of each column of `values` after its regression on the given variables."""
    return np.subtract(values, sample.predictors(given).mean(values))


def _check_variation(remainder: Array, dose: Array, name: str, adjust: Sequence[str]) -> list[str]:
    share = remainder.var() / dose.var()
    finding = f"{1 - share:.1%} of the variance of {name} is explained by {', '.join(adjust)}"
    if share < NO_VARIATION:
        raise Undetermined(f"There is no overlap: {finding}, so their effects cannot be told apart.")
    return [f"Overlap is poor: {finding}."] if share < LITTLE_VARIATION else []
