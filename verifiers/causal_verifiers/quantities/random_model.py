"""A seeded, strictly positive model of a graph, and a formula's value in it. Import this on first use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import prod

import numpy as np

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula import (
    Addition,
    Constant,
    Formula,
    Product,
    Ratio,
    SumOver,
    Symbol,
    Term,
)
from causal_verifiers.quantities.tables import Arithmetic, Array, Table

_WHOLE = 10**6  # every probability has six decimals, so a counter-model can be written exactly

# How often each table is a factor; a negative count divides. Shared factors cancel unevaluated.
Factors = Counter[Table]


def with_named_confounders(graph: CausalGraph) -> CausalGraph:
    """The DAG in which each bidirected edge has become an unobserved variable."""
    hidden = {f"{a} <-> {b}": (a, b) for a, b in graph.bidirected}
    edges = [(name, end) for name, ends in hidden.items() for end in ends]
    return CausalGraph([*graph.edges, *edges], nodes=graph.nodes, latent=[*sorted(graph.latent), *hidden])


class RandomModel:
    """The same DAG, values and seed give the same model, whatever the arithmetic."""

    def __init__(
        self, dag: CausalGraph, values: Mapping[str, Sequence[str]], seed: int, arithmetic: Arithmetic
    ) -> None:
        self._dag, self._values, self._seed, self.arithmetic = dag, values, seed, arithmetic
        self._position = {name: index for index, name in enumerate(dag.nodes)}
        self._mechanisms: dict[str, Table] = {}
        self._terms: dict[Term, Factors] = {}

    def evaluate(self, formula: Formula) -> Table:
        """The value at every value of the free symbols. Raises `ZeroDivisionError` and `PastLimit`."""
        return self.arithmetic.multiply(self._tables(self._factors(formula)))

    def to_json(self) -> dict[str, object]:
        """The tables that were used. Each is indexed by the parents' values, and last by its own."""
        return {
            name: {
                "values": list(self._values[name]),
                "parents": self._dag.parents[name],
                "table": (self._weights(name) / _WHOLE).tolist(),
            }
            for name in self._dag.topological_order
            if name in self._mechanisms
        }

    def _factors(self, formula: Formula) -> Factors:
        arithmetic = self.arithmetic
        factors: Factors = Counter()
        match formula:
            case Term():
                if formula not in self._terms:
                    self._terms[formula] = self._term(formula)
                return self._terms[formula]
            case Product(parts):
                for part in parts:
                    factors.update(self._factors(part))
            case Ratio(numerator, denominator):
                factors.update(self._factors(numerator))
                factors.subtract(self._factors(denominator))
            case SumOver(symbols, body):
                ones = [self._ones(symbol) for symbol in symbols]  # the body need not mention each
                factors.update(arithmetic.sum_out(self._tables(self._factors(body)) + ones, symbols))
            case Addition(added, subtracted):
                total = reduce(arithmetic.add, map(self.evaluate, added), arithmetic.fraction((), 0, 1))
                factors[reduce(arithmetic.subtract, map(self.evaluate, subtracted), total)] = 1
            case Constant(value):
                factors[arithmetic.fraction((), *Fraction(str(value)).as_integer_ratio())] = 1
        return factors

    def _tables(self, factors: Factors) -> list[Table]:
        inverses = [self.arithmetic.invert(table) for table in (-factors).elements()]
        return [*factors.elements(), *inverses]

    def _term(self, term: Term) -> Factors:
        """By the truncated factorisation: P(event, given | do) over P(given | do)."""
        setting = {symbol.variable for symbol in term.do}
        factors = self._marginal(term.event + term.given, setting)
        factors.subtract(self._marginal(term.given, setting))
        symbols = {symbol.variable: symbol for symbol in term.symbols}
        return Counter({self._at(table, symbols): count for table, count in factors.items() if count})

    def _marginal(self, symbols: Sequence[Symbol], setting: set[str]) -> Factors:
        kept = {symbol.variable for symbol in symbols}
        causes = sorted(self._dag.ancestors(kept, avoiding=setting))
        summed = [Symbol(name) for name in causes if name not in kept]
        return Counter(self.arithmetic.sum_out(map(self._mechanism, causes), summed))

    def _at(self, table: Table, symbols: Mapping[str, Symbol]) -> Table:
        """A table over variables, as one over the term's symbols and at its fixed values."""
        written = [symbols[axis.variable] for axis in table.axes]
        index = [slice(None) if s.value is None else self._values[s.variable].index(s.value) for s in written]
        return Table(tuple(s for s in written if s.value is None), np.asarray(table.cells[tuple(index)]))

    def _ones(self, symbol: Symbol) -> Table:
        return self.arithmetic.fraction((symbol,), np.ones(len(self._values[symbol.variable]), np.int64), 1)

    def _mechanism(self, name: str) -> Table:
        if name not in self._mechanisms:
            axes = tuple(map(Symbol, [*self._dag.parents[name], name]))
            self._mechanisms[name] = self.arithmetic.fraction(axes, self._weights(name), _WHOLE)
        return self._mechanisms[name]

    def _weights(self, name: str) -> Array:
        shape = [len(self._values[variable]) for variable in [*self._dag.parents[name], name]]
        self.arithmetic.spend(prod(shape))
        draws = np.random.default_rng([self._seed, self._position[name]]).integers(1, _WHOLE, shape) ** 2
        weights: Array = 1 + draws * (_WHOLE - shape[-1]) // draws.sum(-1, keepdims=True)
        weights[..., -1] += _WHOLE - weights.sum(-1)
        return weights
