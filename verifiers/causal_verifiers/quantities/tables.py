"""Tables over symbols, and sums of their products by variable elimination. Import this on first use."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.quantities.formula import Symbol

MAX_TABLE_CELLS = 2**22
MAX_TOTAL_CELLS = 2**26
_CELLS_PER_CALL = 500  # a call of numpy costs about as much as this many cells

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Table:
    """A number for each combination of values of `axes`."""

    axes: tuple[Symbol, ...]
    cells: Array

    def spread(self, axes: Sequence[Symbol]) -> Array:
        """The cells along `axes`, which hold this table's own. The others have length one."""
        own = [self.axes.index(axis) for axis in axes if axis in self.axes]
        sizes = dict(zip(self.axes, self.cells.shape, strict=True))
        return self.cells.transpose(own).reshape([sizes.get(axis, 1) for axis in axes])


class Arithmetic:
    """Arithmetic on tables: exact, modulo a prime below 2**31, or in floating point if there is none.

    Raises `PastLimit` rather than build a table, or do an amount of work, past the limits.
    """

    def __init__(self, prime: int | None) -> None:
        self._prime = prime
        self._cells = 0

    def spend(self, cells: int) -> None:
        self._cells += cells + _CELLS_PER_CALL
        if cells > MAX_TABLE_CELLS or self._cells > MAX_TOTAL_CELLS:
            raise PastLimit(
                f"Checking this formula passes the limit of {MAX_TABLE_CELLS:,} numbers in one table or "
                f"{MAX_TOTAL_CELLS:,} in all."
            )

    def fraction(self, axes: tuple[Symbol, ...], numerators: Array | int, denominator: int) -> Table:
        if self._prime is None:
            return Table(axes, np.asarray(numerators / denominator))
        return self._table(axes, numerators % self._prime * pow(denominator, -1, self._prime))

    def multiply(self, tables: Iterable[Table]) -> Table:
        ordered = sorted(tables, key=lambda table: table.cells.size) or [self.fraction((), 1, 1)]
        return reduce(lambda left, right: self._combine(np.multiply, left, right), ordered)

    def add(self, left: Table, right: Table) -> Table:
        return self._combine(np.add, left, right)

    def subtract(self, left: Table, right: Table) -> Table:
        return self._combine(np.subtract, left, right)

    def invert(self, table: Table) -> Table:
        """In exact arithmetic, raises `ZeroDivisionError` if any cell is zero."""
        if self._prime is None:
            return Table(table.axes, np.asarray(1 / table.cells))
        if not table.cells.all():
            raise ZeroDivisionError
        self.spend(table.cells.size)
        return Table(table.axes, _inverses(table.cells.ravel(), self._prime).reshape(table.cells.shape))

    def sum_out(self, tables: Iterable[Table], axes: Collection[Symbol]) -> list[Table]:
        """Factors of the sum of the tables' product over `axes`. The smallest step is taken first."""
        factors, pending = list(tables), list(axes)
        while pending:
            joined: dict[Symbol, set[Symbol]] = {axis: set() for axis in pending}
            for table in factors:
                for axis in joined.keys() & table.axes:
                    joined[axis].update(table.axes)
            self.spend(50 * len(factors))
            axis = min(pending, key=lambda axis: len(joined[axis]))
            pending.remove(axis)
            whole = self.multiply(table for table in factors if axis in table.axes)
            rest = tuple(other for other in whole.axes if other != axis)
            factors = [table for table in factors if axis not in table.axes]
            factors.append(self._table(rest, whole.cells.sum(whole.axes.index(axis))))
        return factors

    def _combine(self, operation: np.ufunc, left: Table, right: Table) -> Table:
        sizes = dict(zip(right.axes + left.axes, right.cells.shape + left.cells.shape, strict=True))
        self.spend(prod(sizes.values()))
        axes = tuple(sizes)
        return self._table(axes, operation(left.spread(axes), right.spread(axes)))

    def _table(self, axes: tuple[Symbol, ...], cells: Array | int) -> Table:
        return Table(axes, np.asarray(cells if self._prime is None else cells % self._prime))


def _inverses(values: Array, prime: int) -> Array:
    """Each value's inverse modulo the prime. Pairing halves the work, as 1/a = b/(ab)."""
    if len(values) <= 16:
        return np.array([pow(value, -1, prime) for value in values.tolist()], dtype=np.int64)
    padded = np.append(values, 1) if len(values) % 2 else values
    left, right = np.split(padded, 2)
    of_products = _inverses(left * right % prime, prime)
    return np.concatenate([of_products * right % prime, of_products * left % prime])[: len(values)]
