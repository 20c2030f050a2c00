"""What an estimator returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from scipy import stats

from causal_agent.estimation.column import Array

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Fit:
    value: float
    low: float
    high: float
    assumptions: Sequence[str] = ()
    warnings: Sequence[str] = ()

    @classmethod
    def of(
        cls, value: float, influence: Array, assumptions: Sequence[str] = (), warnings: Sequence[str] = ()
    ) -> Fit:
        """The fit of an estimator whose error is the mean of its rows' `influence`."""
        squares = (influence - influence.mean()) ** 2
        # Satterthwaite's degrees of freedom widen the interval where a few rows carry the variance.
        freedom = min(2 * len(squares) * squares.mean() ** 2 / (squares.var() or 1e-300), len(squares) - 1)
        margin = critical_value(max(freedom, 2)) * (squares.mean() / (len(squares) - 1)) ** 0.5
        return cls(float(value), float(value - margin), float(value + margin), assumptions, warnings)


def critical_value(freedom: float) -> float:
    return float(stats.t.ppf((1 + CONFIDENCE) / 2, freedom))
