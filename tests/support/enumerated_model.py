"""A random model summed out in full, and a formula's value in it by plain loops: an independent oracle."""

from functools import cache
from itertools import product
from math import prod

import numpy as np

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula import Addition, Constant, Product, Ratio, SumOver, Symbol, Term


def graph_of(edges, bidirected="", latent=""):
    """graph_of("XM MY", "XY") is X -> M -> Y with X <-> Y."""
    return CausalGraph(edges.split(), bidirected=bidirected.split(), latent=list(latent))


class EnumeratedModel:
    def __init__(self, parents, tables):
        self.parents, self.tables = parents, tables
        self.names = list(parents)
        self.size = {name: tables[name].shape[-1] for name in parents}
        self._marginal = cache(self._marginal)

    @classmethod
    def random(cls, graph, seed, three_valued=()):
        rng = np.random.default_rng(seed)
        parents = {name: [a for a, b in graph.edges if b == name] for name in graph.nodes}
        for pair in graph.bidirected:
            parents[pair] = []
            for end in pair:
                parents[end].append(pair)
        size = {name: 3 if name in three_valued else 2 for name in parents}
        draws = {n: rng.uniform(0.1, 1, [size[v] for v in [*parents[n], n]]) ** 3 for n in parents}
        return cls(parents, {name: table / table.sum(-1, keepdims=True) for name, table in draws.items()})

    def _marginal(self, kept, do):
        operands = [np.ones(()), []]
        for name in self.names:
            if name in do:
                operands += np.ones(self.size[name]), [self.names.index(name)]
            else:
                operands += self.tables[name], [self.names.index(v) for v in [*self.parents[name], name]]
        return np.einsum(*operands, [self.names.index(name) for name in kept])

    def value(self, formula, at):
        match formula:
            case Term(event, given, do):
                return self._chance(event + given + do, do, at) / self._chance(given + do, do, at)
            case SumOver(symbols, body):
                return sum(self.value(body, at | inner) for inner in self.assignments(symbols))
            case Product(factors):
                return prod(self.value(factor, at) for factor in factors)
            case Ratio(top, bottom):
                return self.value(top, at) / self.value(bottom, at)
            case Addition(added, subtracted):
                return sum(self.value(f, at) for f in added) - sum(self.value(f, at) for f in subtracted)
            case Constant(number):
                return number

    def _chance(self, symbols, do, at):
        table = self._marginal(tuple(s.variable for s in symbols), tuple(s.variable for s in do))
        return table[tuple(at[s] if s.value is None else int(s.value) for s in symbols)]

    def assignments(self, symbols):
        ranges = [range(self.size[symbol.variable]) for symbol in symbols]
        return [dict(zip(symbols, values, strict=True)) for values in product(*ranges)]

    def gap(self, left, right, free):
        """The largest difference over all values of the variables `free`."""
        points = self.assignments([Symbol(name) for name in free])
        return max(abs(self.value(left, at) - self.value(right, at)) for at in points)
