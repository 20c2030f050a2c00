"""Whether some distribution has all the stated probabilities, up to the rounding of their figures."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from causal_verifiers.errors import Invalid
from causal_verifiers.quantities.terms import Setting, Term

MAX_CELLS = 128
MAX_STATEMENTS = 48
_MAX_CELL_UPDATES = 400_000
_NOISE = 1e-9
_RAREST_CONDITION = 1e-9
_LEAST_SLACK = 5e-5  # narrower bands make the linear program ill-conditioned

Statements = Mapping[Term, Fraction]


def rounding(value: Fraction) -> float:
    """How far a figure may be from the truth. A float forgets trailing zeros, so 0.3 counts as 0.30."""
    places = next((places for places in range(2, 7) if 10**places % value.denominator == 0), 6)
    return 0.5 / 10.0**places + _NOISE


def contradiction(statements: Statements, why: str = "") -> Invalid:
    listed = [f"{term} = {float(value):g}" for term, value in statements.items()]
    return Invalid(
        f"These probabilities cannot all be true{why}: {'; '.join(listed)}.",
        {"kind": "contradiction", "statements": listed},
    )


def require_jointly_possible(statements: Statements, values_of: Callable[[str], Sequence[str]]) -> None:
    """Raises `Invalid` with a minimal set that conflicts. The statements share one intervention, or none."""
    if _possible(statements, values_of):
        return
    core = dict(statements)
    for term in statements:
        rest = {other: value for other, value in core.items() if other != term}
        if not _possible(rest, values_of):
            core = rest
    raise contradiction(core)


def _possible(statements: Statements, values_of: Callable[[str], Sequence[str]]) -> bool:
    """A linear program over the weights of the joint table's cells. Past the limits, nothing is checked."""
    names = sorted({name for term in statements for name, _ in term.event | term.given})
    if len(statements) > MAX_STATEMENTS or math.prod(len(values_of(name)) for name in names) > MAX_CELLS:
        return True
    choices = ([(name, value) for value in values_of(name)] for name in names)
    cells: list[Setting] = [frozenset(cell) for cell in itertools.product(*choices)]
    rows: list[list[float]] = []
    for term, value in statements.items():
        stated, slack = float(value), max(rounding(value), _LEAST_SLACK)
        sides = [(term.event <= cell) - stated if term.given <= cell else None for cell in cells]
        for sign in (1, -1):
            rows.append([0.0 if side is None else sign * side - slack for side in sides] + [0.0])
    # The weights have no scale, so "this condition can happen" may be written as "its weight is at least 1".
    for given in dict.fromkeys(term.given for term in statements):
        rows.append([-float(given <= cell) for cell in cells] + [-1.0])
    weights = _refutation(rows) if rows else None
    if weights is None:
        return True
    # Pivoting loses precision, so the refutation counts only if it holds on the original rows.
    *left, right = (math.fsum(map(operator.mul, weights, column)) for column in zip(*rows, strict=True))
    return right >= 0 or min(left) <= right * _RAREST_CONDITION


def _refutation(rows: list[list[float]]) -> list[float] | None:
    """Weights under which the inequalities row[:-1] . x <= row[-1] add up to one that no x >= 0 meets.

    This is the dual simplex method with Bland's rule, for a counted number of pivots.
    """
    rows = [list(row) for row in rows]
    width = len(rows[0]) - 1
    free, basic = list(range(width)), list(range(width, width + len(rows)))
    for _ in range(_MAX_CELL_UPDATES // (width * len(rows))):
        broken = [index for index, row in enumerate(rows) if row[-1] < -_NOISE]
        if not broken:
            break
        leaving = min(broken, key=basic.__getitem__)
        usable = [index for index in range(width) if rows[leaving][index] < -_NOISE]
        if not usable:
            weights = dict(zip([*free, basic[leaving]], [*rows[leaving][:-1], 1.0], strict=True))
            return [max(0.0, weights.get(width + index, 0.0)) for index in range(len(rows))]
        entering = min(usable, key=free.__getitem__)
        pivot = rows[leaving][entering]
        rows[leaving][entering] = 1.0
        solved = rows[leaving] = [entry / pivot for entry in rows[leaving]]
        for index, row in enumerate(rows):
            if index != leaving and (factor := row[entering]):
                row[entering] = 0.0
                rows[index] = [entry - factor * part for entry, part in zip(row, solved, strict=True)]
        free[entering], basic[leaving] = basic[leaving], free[entering]
    return None
