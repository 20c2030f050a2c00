"""A test of conditional independence for any mix of numbers and categories.

Both variables are regressed on the conditions, and the test asks whether what is left of them is correlated
(a generalised covariance measure). A number enters by its rank and that rank's square, so that outliers
do no harm and a U shape is seen; a category by its indicators.
"""

from __future__ import annotations

import numpy as np
from scipy import stats

from causal_agent.estimation.column import Array, Column
from causal_agent.estimation.dataset import Dataset
from causal_agent.estimation.regression import MOST_ROWS_FITTED, Predictors
from causal_verifiers.premises import Independence

FEWEST_ROWS = 30
MOST_INDICATORS = 6
ROWS_IN_A_STRATUM = 5


class IndependenceTests:
    """Remembers its results, since similar graphs imply many of the same statements."""

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._results: dict[Independence, float | None] = {}

    def p_value(self, statement: Independence) -> float | None:
        """None if too few rows have all the values, or the conditions leave a variable no freedom."""
        if statement not in self._results:
            self._results[statement] = self._test([statement.x, statement.y, *statement.given])
        return self._results[statement]

    def _test(self, names: list[str]) -> float | None:
        rows = np.flatnonzero(self._data.complete(names))
        if len(rows) < FEWEST_ROWS:
            return None
        if len(rows) > MOST_ROWS_FITTED:
            rows = np.random.default_rng(0).choice(rows, MOST_ROWS_FITTED, replace=False)
        x, y, *given = (self._data[name].at(rows) for name in names)
        if min(len(x.levels), len(y.levels)) < 2:
            return None
        of_x = _features(x)
        left, right = np.hsplit(_residuals(np.hstack([of_x, _features(y)]), given), [of_x.shape[1]])
        products = (left[:, :, None] * right[:, None, :]).reshape(len(rows), -1)
        # The first variance is too small for two rare values, the second where the spread is uneven.
        variances = [products.T @ products, np.kron(left.T @ left, right.T @ right) / len(rows)]
        freedom = np.linalg.matrix_rank(variances[0], tol=1e-9, hermitian=True)
        if not freedom:
            return None
        total = products.sum(axis=0)
        statistic = min(total @ np.linalg.pinv(it, hermitian=True) @ total for it in variances)
        return float(stats.chi2.sf(statistic, freedom))


def _features(column: Column) -> Array:
    if column.labels or len(column.levels) == 2:
        counts = np.unique(column.values, return_counts=True)[1]
        commonest = column.levels[np.argsort(-counts, kind="stable")][: min(MOST_INDICATORS, len(counts) - 1)]
        return np.equal.outer(column.values, commonest).astype(float)
    rank = stats.rankdata(column.values) / len(column.values) - 0.5
    return np.column_stack([rank, rank**2])


def _residuals(features: Array, given: list[Column]) -> Array:
    """Few enough combinations of the conditions need no model: each has its own mean."""
    size = len(features)
    conditions = np.column_stack([np.zeros(size), *(column.values for column in given)])
    stratum = np.unique(conditions, axis=0, return_inverse=True)[1].ravel()
    counts = np.bincount(stratum)
    if len(counts) * ROWS_IN_A_STRATUM > size:
        expected = Predictors(given, size).mean(features)
    else:
        expected = np.column_stack([np.bincount(stratum, it) / counts for it in features.T])[stratum]
    residuals: Array = features - expected
    return residuals
