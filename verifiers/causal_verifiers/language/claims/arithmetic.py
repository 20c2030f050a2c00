"""Evaluates written sums exactly, keeping track of how far rounding could have moved them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from causal_verifiers.language.claims.claim import Interval

MAX_TERMS = 200

_OPERATIONS: dict[str, tuple[int, Callable[[Fraction, Fraction], Fraction]]] = {
    "+": (1, operator.add),
    "-": (1, operator.sub),
    "×": (2, operator.mul),
    "/": (2, operator.truediv),
    "negate": (3, operator.sub),
}
OPERATORS = frozenset("+-×/")


class Number(NamedTuple):
    """A number as written: `digits` is 12.5 for "12.5%"."""

    text: str
    digits: Fraction
    places: int
    percent: bool

    def value(self, scaled: bool = True) -> Fraction:
        return self.digits / 100 if self.percent and scaled else self.digits

    def unit(self, scaled: bool = True) -> Fraction:
        """What a step in the last written place is worth."""
        return Fraction(1, 10 ** (self.places + 2 * (self.percent and scaled)))


Piece = Number | str


class Amount(NamedTuple):
    value: Fraction
    range: Interval


def number(text: str) -> Number:
    digits = text.rstrip("% ").replace(",", "")
    return Number(text, Fraction(digits), len(digits.partition(".")[2]), text.endswith("%"))


def evaluate(pieces: Sequence[Piece], rounded_from: int, scaled: bool = True) -> Amount | None:
    """None if the pieces are no sum. A number with `rounded_from` or more places may have been rounded."""
    if len(pieces) > MAX_TERMS:
        return None
    values: list[Amount] = []
    pending: list[str] = []
    expects_number = True
    for piece in pieces:
        if not expects_number and piece == "(":
            if not _reduce(values, pending, 2):
                return None
            pending.append("×")
            expects_number = True
        if isinstance(piece, Number) and expects_number:
            value, unit = piece.value(scaled), piece.unit(scaled)
            slack = unit / 2 if piece.places + 2 * piece.percent >= rounded_from else Fraction(0)
            values.append(Amount(value, Interval(value - slack, value + slack)))
            expects_number = False
        elif expects_number and piece in ("-", "+", "("):
            if piece == "-":
                values.append(Amount(Fraction(0), Interval(Fraction(0), Fraction(0))))
            pending += {"-": ["negate"], "+": [], "(": ["("]}[piece]
        elif expects_number or isinstance(piece, Number):
            return None
        elif piece in OPERATORS and _reduce(values, pending, _OPERATIONS[piece][0]):
            pending.append(piece)
            expects_number = True
        elif piece == ")" and _reduce(values, pending, 0) and pending:
            pending.pop()
        else:
            return None
    return values[0] if not expects_number and _reduce(values, pending, 0) and not pending else None


def _reduce(values: list[Amount], pending: list[str], precedence: int) -> bool:
    """Applies the pending operations that bind at least this tightly. False on a division by zero."""
    while pending and pending[-1] != "(" and _OPERATIONS[pending[-1]][0] >= precedence:
        sign = pending.pop()
        right, left, apply = values.pop(), values.pop(), _OPERATIONS[sign][1]
        if sign == "/" and right.range.low <= 0 <= right.range.high:
            return False
        corners = [apply(a, b) for a in left.range for b in right.range]
        values.append(Amount(apply(left.value, right.value), Interval(min(corners), max(corners))))
    return True
