"""Inference where every relevant variable has a full table given its parents."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.quantities.amounts import Amount, product, total
from causal_verifiers.quantities.polynomial import range_of
from causal_verifiers.quantities.stated import Stated
from causal_verifiers.quantities.terms import NOTHING, Setting, Term, names_in, one

MAX_EXACT_STATES = 256  # a sum this small is written out in fractions; a larger one goes to pgmpy
MAX_FACTOR_CELLS = 10**7
_PLACES = 13  # pgmpy works in floats: rounding its results lets ties be ties

Table = dict[Setting, list[Amount]]  # the parents' values, to the probability of each value


def states(stated: Stated, names: Sequence[str]) -> int:
    return math.prod(len(stated.values_of(name)) for name in names)


def settings(stated: Stated, names: Sequence[str]) -> Iterator[Setting]:
    """Every combination of values of the variables."""
    choices = ([(name, value) for value in stated.values_of(name)] for name in names)
    return map(frozenset, itertools.product(*choices))


class Network:
    """The stated probabilities, as the tables of a Bayesian network."""

    def __init__(self, stated: Stated) -> None:
        self._stated = stated
        self._tables: dict[str, Table | None] = {}

    def infer(self, term: Term) -> Amount | None:
        """The term by the truncated factorisation; None if a table is lacking or the condition impossible."""
        stated, graph = self._stated, self._stated.graph
        relevant = graph.ancestors(names_in(term.event | term.given), avoiding=names_in(term.do))
        if not relevant <= stated.mentioned:
            return None
        tables: dict[str, Table] = {}
        for name in stated.ordered(relevant):
            if graph.siblings[name] or not (table := self._table(name)):
                return None
            tables[name] = table
        if states(stated, list(tables)) > MAX_EXACT_STATES:
            return self._eliminate(term, tables)
        result = self._sum(term.event | term.given | term.do, tables)
        if term.given:
            condition = self._sum(term.given | term.do, tables).called(
                Term(term.given, NOTHING, term.do), _RULE
            )
            if not condition.value:
                return None
            result = result.called(Term(term.event | term.given, NOTHING, term.do), _RULE) / condition
        return result.called(term, "conditioning" if term.given else _RULE)

    def _table(self, name: str) -> Table | None:
        if name not in self._tables:
            self._tables[name] = self._read_table(name)
        return self._tables[name]

    def _read_table(self, name: str) -> Table | None:
        stated = self._stated
        table: Table = {}
        for parents in settings(stated, stated.graph.parents[name]):
            row = [stated.look_up(Term(one(name, value), parents)) for value in stated.values_of(name)]
            table[parents] = [entry for entry in row if entry]
            if len(table[parents]) < len(row):
                return None
        return table

    def _sum(self, fixed: Setting, tables: dict[str, Table]) -> Amount:
        stated, parents = self._stated, self._stated.graph.parents
        products = []
        for rest in settings(stated, [name for name in tables if name not in names_in(fixed)]):
            case = dict(fixed | rest)
            factors = []
            for name, table in tables.items():
                row = table[frozenset((parent, case[parent]) for parent in parents[name])]
                factors.append(row[stated.values_of(name).index(case[name])])
            products.append(product(factors))
        return total(products)

    def _eliminate(self, term: Term, tables: dict[str, Table]) -> Amount | None:
        from pgmpy.factors.discrete import TabularCPD
        from pgmpy.inference import VariableElimination
        from pgmpy.models import DiscreteBayesianNetwork

        stated = self._stated
        model = DiscreteBayesianNetwork()
        model.add_nodes_from(tables)
        families = []
        for name, table in tables.items():
            parents = [parent for parent in stated.graph.parents[name] if parent in tables]
            held = frozenset(pair for pair in term.do if pair[0] in stated.graph.parents[name])
            rows = [table[case | held] for case in settings(stated, parents)]
            columns = [[float(range_of(entry.value).low) for entry in row] for row in rows]
            model.add_edges_from((parent, name) for parent in parents)
            cpd = TabularCPD(
                name,
                len(columns[0]),
                list(zip(*columns, strict=True)),
                parents or None,
                [len(stated.values_of(parent)) for parent in parents] or None,
                {each: list(stated.values_of(each)) for each in (name, *parents)},
            )
            cpd.normalize()
            model.add_cpds(cpd)
            families.append({name, *parents})
        inference = VariableElimination(model)
        # One variable at a time, so that no joint table is built and no impossible evidence is entered.
        evidence: dict[str, str] = {}
        result = 1.0
        for name, value in sorted(term.given) + sorted(term.event):
            order = self._elimination_order(families, name, evidence)
            factor = inference.query([name], evidence, elimination_order=order, show_progress=False)
            chance = float(factor.values[factor.state_names[name].index(value)])
            if (name, value) in term.event:
                result *= chance
            elif not chance:
                return None
            if not result:
                break
            evidence[name] = value
        rounded = Fraction(f"{result:.{_PLACES}g}")
        return Amount("number", rounded).called(term, f"variable elimination over {len(tables)} tables")

    def _elimination_order(
        self, families: list[set[str]], target: str, evidence: dict[str, str]
    ) -> list[str]:
        """The smallest factor first. Raises `PastLimit` before pgmpy would run out of memory."""
        stated = self._stated
        linked: dict[str, set[str]] = {}
        for family in families:
            for name in family - evidence.keys():
                linked.setdefault(name, set()).update(family - evidence.keys())
        sizes = {
            name: states(stated, list(linked[name])) for name in stated.ordered(linked) if name != target
        }
        order = []
        while sizes:
            name = min(sizes, key=sizes.__getitem__)
            if sizes.pop(name) > MAX_FACTOR_CELLS:
                raise PastLimit(f"This network needs a table of over {MAX_FACTOR_CELLS:,} cells.")
            order.append(name)
            for other in linked[name] - {name}:
                linked[other] = (linked[other] | linked[name]) - {name}
                if other in sizes:
                    sizes[other] = states(stated, list(linked[other]))
        return order


_RULE = "the product of the tables"
