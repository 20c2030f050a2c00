"""Any identified formula over discrete variables, evaluated on the data's frequencies with pgmpy.

Every table has one more axis, for the replicates of a Bayesian bootstrap, so one pass of variable
elimination gives both the estimate and its interval.
"""

from __future__ import annotations

from functools import reduce
from math import prod
from typing import Any

import numpy as np
from pgmpy.factors.discrete import DiscreteFactor

from causal_agent.estimation.fit import CONFIDENCE, Fit
from causal_agent.estimation.target import Sample
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.quantities.formula import (
    Formula,
    Product,
    Ratio,
    SumOver,
    Symbol,
    Term,
    all_symbols,
    variables_of,
)

REPLICATES = 500
# These come first, and keep the data's own weights. They differ only in what they guess for empty cells.
PLAIN_REPLICATES = 20
MOST_CELLS = 20_000
_ALL = PLAIN_REPLICATES + REPLICATES
_REPLICATE = "replicate"
_ROWS_AT_ONCE = 5_000


def formula_effect(sample: Sample, formula: Formula) -> Fit:
    target = sample.target
    frequencies = _Frequencies(sample, sorted(variables_of(all_symbols(formula))))
    table = _multiplied(frequencies.factors(formula))
    values = np.zeros(_ALL)
    for sign, arm in target.signed_arms:
        for name, level in (arm | target.given).items():
            sample.having({name: level})
        fixed = {Symbol(name): frequencies.position(name, it) for name, it in (arm | target.given).items()}
        for position, score in enumerate(frequencies.scores):
            place = fixed | {Symbol(target.outcome): position}
            values += sign * score * table.values[tuple(place.get(it, slice(None)) for it in table.variables)]
    plain, drawn = values[:PLAIN_REPLICATES], values[PLAIN_REPLICATES:]
    low, high = np.quantile(drawn, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    if np.ptp(plain) > max((high - low) / 2, 1e-9):
        raise Undetermined("There is no overlap: the formula needs combinations of values that no row has.")
    gaps = "Overlap is poor: the formula needs a few combinations of values that no row has."
    return Fit(float(plain.mean()), float(low), float(high), warnings=[gaps] * bool(np.ptp(plain) > 1e-9))


class _Frequencies:
    """The weight of each combination of values that occurs, in each replicate."""

    def __init__(self, sample: Sample, names: list[str]) -> None:
        self._random = np.random.default_rng(0)
        target = sample.target
        self._levels = {name: sample[name].levels for name in names}
        codes = {name: np.searchsorted(self._levels[name], sample[name].values) for name in names}
        self.scores = self._levels[target.outcome]
        mass = np.ones(sample.size)
        if not sample.data[target.outcome].is_discrete:
            # Each row is shared between the two extremes, in a way that keeps every conditional mean.
            self.scores = self._levels[target.outcome] = np.array([self.scores[0], self.scores[-1]])
            mass = (sample.outcome - self.scores[0]) / (np.ptp(self.scores) or 1)
            codes[target.outcome] = np.ones(sample.size, dtype=int)
        elif target.level is not None:
            self.scores = 1.0 * (self.scores == target.level)
        rows, counts = np.unique(np.column_stack([*codes.values(), mass]), axis=0, return_counts=True)
        cells, cell_of = np.unique(rows[:, :-1].astype(int), axis=0, return_inverse=True)
        _require_small(len(cells))
        kept, passed = np.zeros((2, len(cells), _ALL))
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            weights = self._random.gamma(counts[part, None], size=(len(counts[part]), _ALL))
            weights[:, :PLAIN_REPLICATES] = counts[part, None]
            np.add.at(kept, cell_of.ravel()[part], weights * rows[part, -1:])
            np.add.at(passed, cell_of.ravel()[part], weights * (1 - rows[part, -1:]))
        lowest = cells * (np.array(names) != target.outcome)
        self._cells = dict(zip(names, np.vstack([cells, lowest]).T, strict=True))
        self._weights = np.vstack([kept, passed])

    def position(self, name: str, level: float) -> int:
        return int(np.searchsorted(self._levels[name], level))

    def factors(self, formula: Formula) -> list[Any]:
        """Tables whose product is the formula. Identification limits how deeply it nests."""
        match formula:
            case Term():
                return [self._conditional(formula)]
            case Product(parts):
                return [factor for part in parts for factor in self.factors(part)]
            case Ratio(numerator, denominator):
                inverse = _multiplied(self.factors(denominator)).copy()
                inverse.values = 1 / inverse.values.clip(1e-300)
                return [*self.factors(numerator), inverse]
            case SumOver(symbols, body):
                return _summed(self.factors(body), list(symbols))
        raise TypeError(f"Identification gives no {type(formula).__name__}.")

    def _conditional(self, term: Term) -> Any:
        symbols = term.event + term.given
        shape = [len(self._levels[symbol.variable]) for symbol in symbols]
        _require_small(prod(shape))
        counts = np.zeros((*shape, _ALL))
        np.add.at(counts, tuple(self._cells[symbol.variable] for symbol in symbols), self._weights)
        event = tuple(range(len(term.event)))
        unseen = counts.sum(axis=event, keepdims=True) == 0
        if unseen.any():
            counts += unseen * self._random.gamma(0.2, size=counts.shape)
        return DiscreteFactor([*symbols, _REPLICATE], counts.shape, counts / counts.sum(event, keepdims=True))


def _summed(factors: list[Any], symbols: list[Symbol]) -> list[Any]:
    """Variable elimination, smallest table first."""
    while symbols:
        holding = {symbol: [it for it in factors if symbol in it.variables] for symbol in symbols}
        symbol = min(symbols, key=lambda it: _cells_in(holding[it]))
        symbols.remove(symbol)
        factors = [it for it in factors if symbol not in it.variables]
        factors.append(_multiplied(holding[symbol]).marginalize([symbol], inplace=False))
    return factors


def _multiplied(factors: list[Any]) -> Any:
    _require_small(_cells_in(factors))
    return reduce(lambda left, right: left.product(right, inplace=False), factors)


def _cells_in(factors: list[Any]) -> int:
    sizes = {
        name: int(size) for it in factors for name, size in zip(it.variables, it.cardinality, strict=True)
    }
    return prod(sizes.values()) // _ALL


def _require_small(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Invalid(f"The formula needs a table of more than {MOST_CELLS:,} cells, which is the limit.")
