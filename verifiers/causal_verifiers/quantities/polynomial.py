"""Exact polynomials in numbers that the premises leave open, and the range that they span."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.errors import Undetermined
from causal_verifiers.quantities.terms import Term

ZERO, ONE = Fraction(0), Fraction(1)
MAX_MONOMIALS = 1024
MAX_CORNER_UNKNOWNS = 12


@dataclass(frozen=True, eq=False)
class Unknown:
    """A number from 0 to 1: open for want of the probabilities in `needs`, or because of `obstacle`."""

    needs: tuple[Term, ...] = ()
    obstacle: Callable[[], Undetermined] | None = None
    interior: bool = False  # known to be neither 0 nor 1


Monomial = tuple[Unknown, ...]


@dataclass(frozen=True)
class Range:
    """The values that a quantity can take. An `open` range excludes its ends."""

    low: Fraction
    high: Fraction
    open: bool = False


class Polynomial:
    """A polynomial that is not constant: arithmetic gives a `Fraction` once the unknowns cancel."""

    __slots__ = ("coefficients",)

    def __init__(self, coefficients: dict[Monomial, Fraction]) -> None:
        self.coefficients = coefficients

    def __add__(self, other: Value) -> Value:
        total = dict(self.coefficients)
        for monomial, coefficient in _coefficients(other).items():
            total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
        return _simplest(total)

    def __mul__(self, other: Value) -> Value:
        total: dict[Monomial, Fraction] = {}
        for right, factor in _coefficients(other).items():
            for left, coefficient in self.coefficients.items():
                monomial = tuple(sorted(left + right, key=id)) if right else left
                part = coefficient * factor
                total[monomial] = total[monomial] + part if monomial in total else part
            if len(total) > MAX_MONOMIALS:
                break
        return _simplest(total)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Polynomial:
        return Polynomial({monomial: -coefficient for monomial, coefficient in self.coefficients.items()})

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Fraction) -> Value:
        return -self + other


Value = Fraction | Polynomial


def variable(unknown: Unknown) -> Polynomial:
    return Polynomial({(unknown,): ONE})


def unknowns_in(value: Value) -> list[Unknown]:
    return list(dict.fromkeys(unknown for monomial in _coefficients(value) for unknown in monomial))


def constant_ratio(numerator: Value, denominator: Polynomial) -> Fraction | None:
    """The ratio, if it is the same whatever the unknowns are."""
    monomial, coefficient = next(iter(denominator.coefficients.items()))
    ratio = _coefficients(numerator).get(monomial, ZERO) / coefficient
    return ratio if numerator - denominator * ratio == 0 else None


def range_of(value: Value) -> Range:
    """A range that holds the value whatever the unknowns are."""
    if not isinstance(value, Polynomial):
        return Range(value, value)
    unknowns = unknowns_in(value)
    multilinear = all(len(set(monomial)) == len(monomial) for monomial in value.coefficients)
    if not multilinear or len(unknowns) > MAX_CORNER_UNKNOWNS:
        constant = value.coefficients.get((), ZERO)
        varying = [coefficient for monomial, coefficient in value.coefficients.items() if monomial]
        return Range(constant + sum(c for c in varying if c < 0), constant + sum(c for c in varying if c > 0))
    # A multilinear function has its extremes at corners of the unit cube, and never inside it.
    bits = {unknown: 1 << index for index, unknown in enumerate(unknowns)}
    scale = math.lcm(*(coefficient.denominator for coefficient in value.coefficients.values()))
    corners = [0] * (1 << len(unknowns))
    for monomial, coefficient in value.coefficients.items():
        whole = coefficient.numerator * scale // coefficient.denominator
        corners[sum(bits[unknown] for unknown in monomial)] = whole
    for bit in bits.values():
        for corner in range(len(corners)):
            if corner & bit:
                corners[corner] += corners[corner ^ bit]
    interior = all(unknown.interior for unknown in unknowns)
    return Range(Fraction(min(corners), scale), Fraction(max(corners), scale), interior)


def _coefficients(value: Value) -> dict[Monomial, Fraction]:
    return value.coefficients if isinstance(value, Polynomial) else {(): value}


def _simplest(coefficients: dict[Monomial, Fraction]) -> Value:
    if len(coefficients) > MAX_MONOMIALS:
        raise PastLimit(f"Too many probabilities are missing: their formula has over {MAX_MONOMIALS} terms.")
    kept = {monomial: coefficient for monomial, coefficient in coefficients.items() if coefficient}
    return Polynomial(kept) if any(kept) else kept.get((), ZERO)
