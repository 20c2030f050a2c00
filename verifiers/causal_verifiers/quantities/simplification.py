"""The algebra that keeps an estimand short: sums and quotients of probabilities in one graph.

Every symbol here is plain, and a sum shadows an outer variable of the same name. `with_primes` tells
the two apart at the end.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.separation import separated
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula import (
    Constant,
    Formula,
    Product,
    Ratio,
    SumOver,
    Symbol,
    Term,
    free_symbols,
    map_parts,
    parts,
    probability,
    product_of,
    sum_over,
    variables_of,
    walk,
)

MAX_FORMULA_PARTS = 3000
MAX_FORMULA_DEPTH = 60


@dataclass(frozen=True)
class Quotient:
    """The product of `above` over the product of `below`. No factor is on both sides."""

    above: tuple[Formula, ...] = ()
    below: tuple[Formula, ...] = ()

    def __mul__(self, other: Quotient) -> Quotient:
        above, below = Counter(self.above + other.above), Counter(self.below + other.below)
        return Quotient(tuple((above - below).elements()), tuple((below - above).elements()))

    def __truediv__(self, other: Quotient) -> Quotient:
        return self * Quotient(other.below, other.above)

    def formula(self) -> Formula:
        """Raises `PastLimit` past the limits on size and depth."""
        whole = _ordered_product(self.above)
        if self.below:
            whole = Ratio(whole, _ordered_product(self.below))
        if next(islice(walk(whole), MAX_FORMULA_PARTS, None), None) or _depth(whole) > MAX_FORMULA_DEPTH:
            raise PastLimit(
                f"The effect is identifiable, but its formula passes the limit of {MAX_FORMULA_PARTS:,} "
                f"parts or {MAX_FORMULA_DEPTH} levels."
            )
        return whole


def conditional(graph: CausalGraph, event: Collection[str], given: Iterable[str]) -> Term:
    """P(event | given), without the conditions that the graph makes irrelevant."""
    kept = set(given)
    for name in sorted(kept):
        if separated(graph, event, [name], kept - {name}):
            kept.remove(name)
    return probability(event, kept)


def sum_out(graph: CausalGraph, variables: Collection[str], quotient: Quotient) -> Quotient:
    """The sum over the variables, done by the chain rule where possible and otherwise kept narrow."""
    pending = [name for name in reversed(graph.topological_order) if name in variables]
    count = None
    while count != len(pending):
        count = len(pending)
        for name in tuple(pending):
            inside, outside = _split(quotient, {name})
            if (summed := _by_chain_rule(graph, name, inside)) is not None:
                quotient = outside * summed
                pending.remove(name)
    # Variables that share no factor get separate sums, which may cancel later.
    while pending:
        group: set[str] = set()
        linked = {pending[0]}
        while linked != group:
            group = linked
            inside, outside = _split(quotient, group)
            linked = group.union(*(_variables(factor) for factor in inside.above + inside.below)) & set(
                pending
            )
        quotient = outside * Quotient((sum_over(group, inside.formula()),))
        pending = [name for name in pending if name not in group]
    return quotient


def with_primes(formula: Formula, in_use: Collection[str]) -> Formula:
    """The formula with a prime on each summed variable that is in use outside its sum."""
    return _primed(formula, dict.fromkeys(in_use, 0))


def _primed(formula: Formula, primes: Mapping[str, int]) -> Formula:
    def renamed(symbols: tuple[Symbol, ...]) -> tuple[Symbol, ...]:
        return tuple(Symbol(symbol.variable, primes[symbol.variable]) for symbol in symbols)

    match formula:
        case Term(event, given):
            return Term(renamed(event), renamed(given))
        case SumOver(symbols, body):
            primes = {**primes, **{name: primes.get(name, -1) + 1 for name in variables_of(symbols)}}
            return SumOver(renamed(symbols), _primed(body, primes))
    return map_parts(formula, lambda part: _primed(part, primes))


def _by_chain_rule(graph: CausalGraph, name: str, factors: Quotient) -> Quotient | None:
    """The sum over `name`, if the factors multiply to one conditional probability of it."""
    match factors:
        case Quotient((SumOver(symbols, body),), ()):
            inside, outside = _split(_as_quotient(body), {name})
            summed = _by_chain_rule(graph, name, inside)
            return None if summed is None else sum_out(graph, variables_of(symbols), outside * summed)
    terms = [factor for factor in factors.above if isinstance(factor, Term)]
    if factors.below or len(terms) < len(factors.above):
        return None
    events = [variable for term in terms for variable in variables_of(term.event)]
    if name not in events or len(set(events)) < len(events):
        return None
    conditions = {variable for term in terms for variable in variables_of(term.given)}.difference(events)
    known = set(conditions)
    while terms:
        term = next((term for term in terms if _continues(graph, term, known)), None)
        if term is None:
            return None
        terms.remove(term)
        known |= variables_of(term.event)
    events.remove(name)
    return Quotient((conditional(graph, events, conditions),) if events else ())


def _continues(graph: CausalGraph, term: Term, known: set[str]) -> bool:
    """Whether the term equals P(its event | known)."""
    given = variables_of(term.given)
    return given <= known and separated(graph, known - given, variables_of(term.event), given)


def _split(quotient: Quotient, names: set[str]) -> tuple[Quotient, Quotient]:
    """The factors that mention one of the names, and the others."""
    sides = quotient.above, quotient.below
    inside = Quotient(*(tuple(factor for factor in side if names & _variables(factor)) for side in sides))
    return inside, quotient / inside


def _as_quotient(formula: Formula) -> Quotient:
    match formula:
        case Ratio(numerator, denominator):
            return _as_quotient(numerator) / _as_quotient(denominator)
        case Product(factors):
            return Quotient(factors)
        case Constant(1):
            return Quotient()
    return Quotient((formula,))


def _ordered_product(factors: Iterable[Formula]) -> Formula:
    """Sums go last, where they need no brackets."""
    return product_of(sorted(factors, key=lambda factor: (isinstance(factor, SumOver), repr(factor))))


def _depth(formula: Formula) -> int:
    return 1 + max(map(_depth, parts(formula)), default=0)


def _variables(formula: Formula) -> set[str]:
    return variables_of(free_symbols(formula))
