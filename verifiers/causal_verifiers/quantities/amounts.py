"""Exact numbers that remember how they were worked out, so that the working can be shown."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Literal

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.quantities.polynomial import (
    ONE,
    ZERO,
    Polynomial,
    Range,
    Unknown,
    Value,
    constant_ratio,
    range_of,
    unknowns_in,
    variable,
)

Operation = Literal["number", "stated", "missing", "step", "+", "-", "*", "/", "max", "min"]


class Amount:
    """A value and its working. A "step" gives its one part a `name`, by the `rule` that justifies it."""

    __slots__ = ("name", "operation", "parts", "rule", "value")

    def __init__(
        self,
        operation: Operation,
        value: Value,
        parts: Sequence[Amount] = (),
        name: object = None,
        rule: str = "",
    ) -> None:
        self.operation = operation
        self.value = value
        self.parts = parts
        self.name = name
        self.rule = rule

    @property
    def known(self) -> bool:
        return not isinstance(self.value, Polynomial)

    def __sub__(self, other: Amount) -> Amount:
        return Amount("-", self.value - other.value, (self, other))

    def __mul__(self, other: Amount) -> Amount:
        return Amount("*", self.value * other.value, (self, other))

    def __truediv__(self, other: Amount) -> Amount:
        """The quotient. Where unknowns leave it open, it is taken to be a probability."""
        quotient: Value | None
        if isinstance(other.value, Polynomial):
            quotient = constant_ratio(self.value, other.value)
        else:
            quotient = self.value * (1 / other.value) if other.value else None
        return Amount("/", open_value((self, other)) if quotient is None else quotient, (self, other))

    def called(self, name: object, rule: str) -> Amount:
        return Amount("step", self.value, (self,), name, rule)


IMPOSSIBLE, CERTAIN = Amount("number", ZERO), Amount("number", ONE)

# Ways to work out one quantity: a single known amount, or several that each bound it.
Estimate = list[Amount]


@lru_cache(maxsize=4096)
def exact(number: float) -> Fraction:
    """The fraction that a float stands for: 3/10 for 0.3, and 27/29 for 81 / 87."""
    printed = Fraction(repr(float(number)))
    if printed.denominator <= 10**9:
        return printed
    simple = printed.limit_denominator(10**6)
    return simple if abs(simple - printed) < 1e-15 else printed


def total(parts: Sequence[Amount]) -> Amount:
    return _fold("+", operator.add, parts) if parts else IMPOSSIBLE


def product(parts: Sequence[Amount]) -> Amount:
    return _fold("*", operator.mul, parts) if parts else CERTAIN


def _fold(operation: Operation, combine: Callable[[Value, Value], Value], parts: Sequence[Amount]) -> Amount:
    if len(parts) == 1:
        return parts[0]
    return Amount(operation, reduce(combine, [part.value for part in parts]), parts)


def extreme(which: Literal["max", "min"], *parts: Amount) -> Amount:
    pick = max if which == "max" else min
    ranges = [range_of(part.value) for part in parts]
    low, high = pick(span.low for span in ranges), pick(span.high for span in ranges)
    return Amount(which, low if low == high else low + open_value(parts) * (high - low), parts)


def as_probability(amount: Amount) -> Amount:
    """The amount, held within 0 and 1; rounded figures can push a difference or a ratio outside."""
    span = range_of(amount.value)
    if span.low < 0:
        amount = extreme("max", IMPOSSIBLE, amount)
    return extreme("min", CERTAIN, amount) if span.high > 1 else amount


def open_value(parts: Iterable[Amount]) -> Polynomial:
    """Any number from 0 to 1, open for the same reasons as the parts are."""
    unknowns = [unknown for part in parts for unknown in unknowns_in(part.value)]
    needs = tuple(dict.fromkeys(term for unknown in unknowns for term in unknown.needs))
    return variable(Unknown(needs, next((each.obstacle for each in unknowns if each.obstacle), None)))


def estimate(candidates: Iterable[Amount]) -> Estimate:
    """The first candidate that is known, or else all of them, the nearest to being known first."""
    tried: Estimate = []
    try:
        for candidate in candidates:
            if candidate.known:
                return [candidate]
            tried.append(candidate)
    except PastLimit:
        if not tried:
            raise
    return sorted(tried, key=_distance_from_known) if len(tried) > 1 else tried


def _distance_from_known(amount: Amount) -> tuple[bool, int, bool]:
    """Fewer missing numbers first; on a tie, a formula says more than "this is missing" does."""
    unknowns = unknowns_in(amount.value)
    if any(unknown.obstacle for unknown in unknowns):
        return True, 0, False
    while amount.operation == "step":
        amount = amount.parts[0]
    return False, len({term for unknown in unknowns for term in unknown.needs}), amount.operation == "missing"


def difference(left: Estimate, right: Estimate) -> Estimate:
    """Every pairing is tried, because missing numbers that both sides share may cancel."""
    return estimate(first - second for first in left[:4] for second in right[:4])


def bounds(amounts: Estimate) -> Range:
    """The narrowest range that all of the amounts allow."""
    first, *others = (range_of(amount.value) for amount in amounts)
    for other in others:
        low, high = max(first.low, other.low), min(first.high, other.high)
        if low < high and (low, high) != (first.low, first.high):
            first = other if (low, high) == (other.low, other.high) else Range(low, high)
    return first
