"""Whether some distribution has all the stated probabilities, up to the rounding of their figures."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from causal_verifiers.errors import Invalid
from causal_verifiers.quantities.terms import Setting, Term

MAX_CELLS = 128
MAX_STATEMENTS = 48
_MAX_PIVOTS = 2000
_EPSILON = 1e-9

Statements = Mapping[Term, Fraction]


def rounding(value: Fraction) -> float:
    """How far a figure may be from the truth. A float forgets trailing zeros, so 0.3 counts as 0.30."""
    places = next((places for places in range(2, 7) if 10**places % value.denominator == 0), 6)
    return 0.5 / 10.0**places + _EPSILON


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
        stated, slack = float(value), rounding(value)
        sides = [(term.event <= cell) - stated if term.given <= cell else None for cell in cells]
        for sign in (1, -1):
            rows.append([0.0 if side is None else sign * side - slack for side in sides] + [0.0])
    # The weights have no scale, so "this condition can happen" may be written as "its weight is at least 1".
    for given in dict.fromkeys(term.given for term in statements):
        rows.append([-float(given <= cell) for cell in cells] + [-1.0])
    return _feasible(rows)


def _feasible(rows: list[list[float]]) -> bool:
    """Whether some x >= 0 has row[:-1] . x <= row[-1] in every row: the dual simplex, by Bland's rule."""
    width = len(rows[0]) - 1 if rows else 0
    free, basic = list(range(width)), list(range(width, width + len(rows)))
    for _ in range(_MAX_PIVOTS):
        broken = [index for index, row in enumerate(rows) if row[-1] < -1e-7]
        if not broken:
            break
        leaving = min(broken, key=basic.__getitem__)
        usable = [index for index in range(width) if rows[leaving][index] < -_EPSILON]
        if not usable:
            return False
        entering = min(usable, key=free.__getitem__)
        pivot = rows[leaving][entering]
        rows[leaving][entering] = 1.0
        solved = rows[leaving] = [entry / pivot for entry in rows[leaving]]
        for index, row in enumerate(rows):
            if index != leaving and (factor := row[entering]):
                row[entering] = 0.0
                rows[index] = [entry - factor * part for entry, part in zip(row, solved, strict=True)]
        free[entering], basic[leaving] = basic[leaving], free[entering]
    return True
