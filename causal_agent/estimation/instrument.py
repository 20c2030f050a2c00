"""Two-stage least squares, for an effect that the graph alone does not identify."""

from collections.abc import Sequence

import numpy as np

from causal_agent.estimation.dose import remainders
from causal_agent.estimation.fit import Fit, critical_value
from causal_agent.estimation.regression import least_squares
from causal_agent.estimation.target import Sample
from causal_verifiers.errors import Undetermined

# The first stage's F statistic, for each instrument.
TOO_WEAK = 10
WEAK = 25


def instrumented_effect(sample: Sample, instruments: Sequence[str], given: Sequence[str]) -> Fit:
    """The interval is Anderson and Rubin's, which allows for the error of the first stage."""
    target = sample.target
    (name,) = target.treatments
    dose = sample.varying(name) if target.slope_of else sample.having(target.arms[0])
    shifters = [sample[instrument].as_numbers() for instrument in instruments]
    left = remainders(sample, given, np.column_stack([sample.outcome, dose, *shifters]))
    left = left - left.mean(axis=0)
    shift = left[:, 2:] @ least_squares(left[:, 2:], left[:, 1])[0]
    moments = shift[:, None] * left[:, :2]
    reduced, first = moments.mean(axis=0)
    spread = np.cov(moments.T) / sample.size
    strength = first**2 / spread[1, 1] / (left.shape[1] - 2) if first else 0.0
    listed = ", ".join(instruments)
    finding = f"{name} depends little on {listed} (first-stage F = {strength:.1f})"
    if strength < TOO_WEAK:
        raise Undetermined(f"Only an instrument could give this effect, and it is too weak: {finding}.")
    # The effects b at which the mean of shift * (outcome - b * dose) is not told apart from zero.
    bound = critical_value(sample.size - 1) ** 2 * spread
    ends = np.roots([first**2 - bound[1, 1], 2 * (bound[0, 1] - first * reduced), reduced**2 - bound[0, 0]])
    assumption = (
        f"The graph alone does not identify this effect. The instrument gives it if {name} has the same "
        f"linear effect on everyone. Failing that, if {listed} never moves {name} the opposite way "
        f"(monotonicity), it is the effect on only those whose {name} responds to {listed}."
    )
    warnings = [f"The instrument is weak: {finding}."] if strength < WEAK else []
    return Fit(float(reduced / first), float(ends.real.min()), float(ends.real.max()), [assumption], warnings)
