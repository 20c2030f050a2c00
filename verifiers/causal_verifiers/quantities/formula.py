"""Expressions over probabilities, such as the estimand of a causal effect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

# A copy that is marked by a letter or digit (x_0, X=a) has this many primes times that character's code.
COPIES_PER_LETTER = 16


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

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        return self.event + self.do + self.given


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


def symbols_for(variables: Iterable[str]) -> tuple[Symbol, ...]:
    """A plain symbol for each variable, in order of name."""
    return tuple(Symbol(name) for name in sorted(variables))


def variables_of(symbols: Iterable[Symbol]) -> set[str]:
    return {symbol.variable for symbol in symbols}


def probability(event: Iterable[str], given: Iterable[str] = (), do: Iterable[str] = ()) -> Term:
    return Term(symbols_for(event), symbols_for(given), symbols_for(do))


def product_of(factors: Iterable[Formula]) -> Formula:
    """The product, with no nesting and no needless wrapper."""
    flat = [
        part for factor in factors for part in (parts(factor) if isinstance(factor, Product) else [factor])
    ]
    if len(flat) == 1:
        return flat[0]
    return Product(tuple(flat)) if flat else Constant(1)


def sum_over(variables: Iterable[str], body: Formula) -> Formula:
    symbols = symbols_for(variables)
    return SumOver(symbols, body) if symbols else body


def parts(formula: Formula) -> tuple[Formula, ...]:
    """The formulas directly inside this one."""
    match formula:
        case SumOver(_, body):
            return (body,)
        case Product(factors):
            return factors
        case Ratio(numerator, denominator):
            return numerator, denominator
        case Addition(added, subtracted):
            return added + subtracted
    return ()


def map_parts(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """The formula with `change` applied to each of its parts."""
    match formula:
        case SumOver(symbols, body):
            return SumOver(symbols, change(body))
        case Product(factors):
            return Product(tuple(map(change, factors)))
        case Ratio(numerator, denominator):
            return Ratio(change(numerator), change(denominator))
        case Addition(added, subtracted):
            return Addition(tuple(map(change, added)), tuple(map(change, subtracted)))
    return formula


def walk(formula: Formula) -> Iterator[Formula]:
    """The formula and everything inside it, from left to right."""
    pending = [formula]
    while pending:
        current = pending.pop()
        yield current
        pending += reversed(parts(current))


def all_symbols(formula: Formula) -> list[Symbol]:
    """Every symbol that is written, summed or not, once each."""
    holders = (part for part in walk(formula) if isinstance(part, Term | SumOver))
    return list(dict.fromkeys(symbol for holder in holders for symbol in holder.symbols))


def free_symbols(formula: Formula) -> set[Symbol]:
    """The symbols that no sum binds, those with a fixed value included."""
    if isinstance(formula, Term):
        return set(formula.symbols)
    free = {symbol for part in parts(formula) for symbol in free_symbols(part)}
    return free.difference(formula.symbols) if isinstance(formula, SumOver) else free


def in_standard_order(formula: Formula) -> Formula:
    """The formula with its symbols and factors sorted, so that their order no longer tells it apart."""
    match map_parts(formula, in_standard_order):
        case Term(event, given, do):
            return Term(*(tuple(sorted(symbols, key=repr)) for symbols in (event, given, do)))
        case SumOver(outer, SumOver(inner, body)) if set(outer).isdisjoint(inner):
            return SumOver(tuple(sorted(outer + inner, key=repr)), body)
        case SumOver(symbols, body):
            return SumOver(tuple(sorted(symbols, key=repr)), body)
        case Product(factors) if len(factors) > 1:
            return product_of(sorted(parts(product_of(factors)), key=repr))
        case other:
            return other
