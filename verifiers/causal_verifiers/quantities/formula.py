"""Expressions over probabilities, such as the estimand of a causal effect."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Symbol:
    """A variable at some value. Primes tell apart copies (x, x'); `value` fixes it (X=1)."""

    variable: str
    primes: int = 0
    value: str | None = None


@dataclass(frozen=True)
class Term:
    """P(event | do(...), given)."""

    event: tuple[Symbol, ...]
    given: tuple[Symbol, ...] = ()
    do: tuple[Symbol, ...] = ()


@dataclass(frozen=True)
class SumOver:
    """The sum of `body` over every value of the symbols, which shadow any outer ones."""

    symbols: tuple[Symbol, ...]
    body: Formula


@dataclass(frozen=True)
class Product:
    factors: tuple[Formula, ...]


@dataclass(frozen=True)
class Ratio:
    numerator: Formula
    denominator: Formula


@dataclass(frozen=True)
class Addition:
    """The sum of `added`, less the sum of `subtracted`."""

    added: tuple[Formula, ...]
    subtracted: tuple[Formula, ...] = ()


@dataclass(frozen=True)
class Constant:
    value: float


Formula = Term | SumOver | Product | Ratio | Addition | Constant
