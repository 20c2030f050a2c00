"""A formula as plain text, which `read_formula` reads back."""

from collections.abc import Iterable

from causal_verifiers.quantities.formula import (
    COPIES_PER_LETTER,
    Addition,
    Constant,
    Formula,
    Product,
    Ratio,
    SumOver,
    Symbol,
    Term,
)


def write_formula(formula: Formula) -> str:
    """Such as `sum_{M} P(M | X) sum_{X'} P(Y | M, X') P(X')`. A sum reaches to the end of its product."""
    match formula:
        case Term(event, given, do):
            conditions = [f"do({write_symbols(do)})"] if do else []
            conditions += map(_symbol, given)
            return f"P({write_symbols(event)}{' | ' if conditions else ''}{', '.join(conditions)})"
        case SumOver(symbols, body):
            return f"sum_{{{write_symbols(symbols)}}} {_bracketed(body, Addition)}"
        case Product(factors):
            leading = [_bracketed(factor, Addition, Ratio, SumOver, Product) for factor in factors[:-1]]
            return " ".join(leading + [_bracketed(last, Addition, Ratio) for last in factors[-1:]]) or "1"
        case Ratio(numerator, denominator):
            sides = (numerator, denominator)
            return " / ".join(_bracketed(side, Addition, Ratio, SumOver, Product) for side in sides)
        case Addition(added, subtracted):
            total = " + ".join(map(write_formula, added)) or "0"
            return " - ".join([total, *(_bracketed(part, Addition) for part in subtracted)])
        case Constant(value):
            return f"{value:.15g}"


def write_symbols(symbols: Iterable[Symbol]) -> str:
    return ", ".join(map(_symbol, symbols))


def _symbol(symbol: Symbol) -> str:
    if symbol.value is not None:
        return f"{symbol.variable}={symbol.value}"
    code, primes = divmod(symbol.primes, COPIES_PER_LETTER)
    if chr(code).isalnum():
        return f"{symbol.variable}_{chr(code)}" + "'" * primes
    return symbol.variable + "'" * symbol.primes


def _bracketed(formula: Formula, *kinds: type) -> str:
    text = write_formula(formula)
    return f"[{text}]" if isinstance(formula, kinds) else text
