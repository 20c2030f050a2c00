"""Flexible regressions whose prediction for a row never uses that row's own outcome.

Each is chosen by its leave-one-out error among nested designs: straight lines, then splines, then products
of two variables, then random Fourier features for any other smooth shape. Leaving one out does the job of
cross-fitting, with no folds for the result to depend on.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import SplineTransformer

from causal_agent.estimation.column import Array, Column

MOST_ROWS_FITTED = 20_000  # further rows are only predicted
MOST_PRODUCTS = 200
FOURIER_FEATURES = 60
_LINEAR_SCALE = 3.0  # larger columns are penalised less
_RIDGE_PENALTIES = (0.01, 0.1, 1.0, 10.0, 100.0, 1e3, 1e5)
_LOGISTIC_PENALTIES = (100.0, 5.0, 0.25)


def spline_basis(values: Array, knots: int) -> SplineTransformer:
    """Cubic splines with knots at the quantiles."""
    places = np.unique(np.quantile(values, np.linspace(0, 1, knots)))
    return SplineTransformer(knots=places[:, None], include_bias=False).fit(values[:, None])


class Predictors:
    """Some variables, expanded into the columns of every design."""

    def __init__(self, columns: Sequence[Column], size: int) -> None:
        self.size = size
        self._columns = [column for column in columns if len(column.levels) > 1]
        self._evened = {it.name: _evened(it.values) for it in self._columns if not it.is_discrete}
        self._splines = {name: spline_basis(values, 6) for name, values in self._evened.items()}
        self._scales = {it.name: (it.values.mean(), it.values.std()) for it in self._columns}
        self._whole = self._expand(np.arange(size)) if self._columns and size <= MOST_ROWS_FITTED else None

    def mean(self, outcomes: Array, among: Array | None = None) -> Array:
        """For every row, the expected outcome (or matrix of them), learnt from the rows `among`."""
        table = outcomes.reshape(self.size, -1).astype(float)
        rows = self._fitted_rows(among)
        centre = table[rows].mean(axis=0)
        predicted = np.tile(centre, (self.size, 1))
        if self._columns:
            design, widths = self._design(rows)
            offset = design.mean(axis=0)
            weights, errors = _best_ridge(design - offset, widths, table[rows] - centre)
            for chunk, matrix in self._chunks():
                predicted[chunk] += (matrix - offset) @ weights
            predicted[rows] = table[rows] - errors
        np.clip(predicted, table.min(axis=0), table.max(axis=0), out=predicted)
        return np.asarray(predicted.reshape(outcomes.shape))

    def chance(self, event: Array) -> Array:
        """For every row, the probability of the event."""
        rows = self._fitted_rows(None)
        predicted = np.full(self.size, event.mean())
        if self._columns and 0 < event[rows].sum() < len(rows):
            design, widths = self._design(rows)
            fits = (fit for width in widths for fit in _logistic_fits(design[:, :width], event[rows]))
            _, weights, left_out = min(fits, key=lambda fit: fit[0])
            for chunk, matrix in self._chunks():
                predicted[chunk] = expit(weights[0] + matrix[:, : len(weights) - 1] @ weights[1:])
            predicted[rows] = expit(left_out)
        return predicted

    def _fitted_rows(self, among: Array | None) -> Array:
        rows = np.arange(self.size) if among is None else np.flatnonzero(among)
        if len(rows) > MOST_ROWS_FITTED:
            return np.random.default_rng(0).choice(rows, MOST_ROWS_FITTED, replace=False)
        return rows

    def _chunks(self) -> Iterator[tuple[Array, Array]]:
        for start in range(0, self.size, MOST_ROWS_FITTED):
            rows = np.arange(start, min(start + MOST_ROWS_FITTED, self.size))
            yield rows, self._design(rows)[0]

    def _design(self, rows: Array) -> tuple[Array, list[int]]:
        """The widest design, and the width of each."""
        return (self._whole[0][rows], self._whole[1]) if self._whole else self._expand(rows)

    def _expand(self, rows: Array) -> tuple[Array, list[int]]:
        lines, curves = [], [np.empty((len(rows), 0))]
        for column in self._columns:
            values = column.values[rows, None]
            centre, spread = self._scales[column.name]
            lines.append(1.0 * (values == column.levels) if column.labels else (values - centre) / spread)
            if not column.is_discrete:
                curves.append(self._splines[column.name].transform(self._evened[column.name][rows, None]))
            elif not column.labels and len(column.levels) > 2:
                curves.append(1.0 * (values == column.levels))
        linear = np.hstack(lines)
        blocks = [_LINEAR_SCALE * linear, np.hstack(curves)]
        if len(lines) > 1:
            tame = linear.clip(-4, 4)
            first, second = np.triu_indices(tame.shape[1])
            if len(first) <= MOST_PRODUCTS:
                blocks.append(tame[:, first] * tame[:, second] / 2)
            waves = RBFSampler(gamma=1 / len(lines), n_components=FOURIER_FEATURES, random_state=0)
            blocks.append(2 * waves.fit_transform(tame))
        return np.hstack(blocks), sorted(set(accumulate(block.shape[1] for block in blocks)))


def _evened(values: Array) -> Array:
    """Amounts with a long tail, such as incomes, go on a log scale, where a spline can follow them."""
    if values.min() < 0 or ((values - values.mean()) ** 3).mean() < 2 * values.std() ** 3:
        return values
    logs: Array = np.log(values + np.quantile(values[values > 0], 0.01))
    return logs


def _best_ridge(design: Array, widths: list[int], outcomes: Array) -> tuple[Array, Array]:
    """For each centred outcome, the coefficients and the leave-one-out errors of its best fit."""
    best = np.full(outcomes.shape[1], np.inf)
    weights, errors = np.zeros((design.shape[1], len(best))), np.zeros_like(outcomes)
    gram = design.T @ design
    for width in widths:
        spectrum, axes = np.linalg.eigh(gram[:width, :width])
        rotated = design[:, :width] @ axes
        squares, moments = rotated**2, rotated.T @ outcomes
        for penalty in _RIDGE_PENALTIES:
            shrink = 1 / (spectrum + penalty)
            fitted = shrink[:, None] * moments
            leverage = squares @ shrink + 1 / len(design)
            left_out = (outcomes - rotated @ fitted) / (1 - leverage[:, None]).clip(1e-9)
            loss = (left_out**2).mean(axis=0)
            better = loss < best
            best[better], errors[:, better] = loss[better], left_out[:, better]
            weights[:width, better] = axes @ fitted[:, better]
    return weights, errors


def _logistic_fits(design: Array, event: Array) -> Iterator[tuple[float, Array, Array]]:
    """The loss, coefficients and left-out log odds at each penalty. One Newton step leaves a row out."""
    model = LogisticRegression(solver="newton-cholesky", warm_start=True)
    full = np.column_stack([np.ones(len(design)), design])
    for penalty in _LOGISTIC_PENALTIES:
        # scikit-learn 1.10 replaces C with alpha, and has no build for Python 3.11.
        strength = {"alpha": penalty} if "alpha" in model.get_params() else {"C": 1 / penalty}
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(**strength).fit(design, event)
        weights = np.append(model.intercept_, model.coef_)
        odds = full @ weights
        chance = expit(odds)
        variance = chance * (1 - chance)
        curvature = (full.T * variance) @ full + np.diag([1e-9] + [penalty] * design.shape[1])
        reach = ((full @ np.linalg.inv(curvature)) * full).sum(axis=1)
        left_out = odds + (chance - event) * reach / (1 - variance * reach).clip(1e-9)
        yield float((np.logaddexp(0, left_out) - event * left_out).mean()), weights, left_out


def least_squares(predictors: Array, outcome: Array) -> tuple[Array, Array]:
    """The slopes, fitted with an intercept, and each row's influence on them, corrected for its leverage."""
    centred = predictors - predictors.mean(axis=0)
    solver = np.linalg.pinv(centred).T
    slopes = solver.T @ outcome
    leverage = (solver * centred).sum(axis=1) + 1 / len(outcome)
    errors = (outcome - outcome.mean() - centred @ slopes) / (1 - leverage).clip(1e-9)
    return slopes, len(outcome) * solver * errors[:, None]
