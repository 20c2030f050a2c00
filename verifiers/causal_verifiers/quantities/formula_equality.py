"""Whether two formulas are equal in every model of a graph.

Both are evaluated on several seeded, strictly positive models, at every value of their free symbols.
The arithmetic is exact, modulo a large prime. A tolerance would not do: at the end of a long chain a
wrong formula can be within 1e-20 of the right one. So a difference is a proof, and agreement by chance
needs the seeds to hit a root of a polynomial in every model (the Schwartz-Zippel lemma).

numpy is imported when a formula is first evaluated.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count

from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities.formula import (
    Formula,
    Symbol,
    Term,
    all_symbols,
    in_standard_order,
    map_parts,
    walk,
)
from causal_verifiers.quantities.formula_text import write_symbols

Values = Mapping[str, Sequence[str]]

_PRIMES = (2147483647, 2147483629, 2147483587)
_MIN_MODELS = 3
_WIDENED = 4  # variables that have a third value in one model
_ZERO_TRIES = 3  # a denominator that is zero in this many models is zero in all


@dataclass(frozen=True)
class CounterModel:
    """A model, and values of the free symbols, at which two formulas differ."""

    left: Formula
    right: Formula
    dag: CausalGraph
    values: Values
    seed: int
    at: Mapping[Symbol, int]

    def report(self) -> tuple[str, dict[str, object]]:
        """A clause that gives both values, and the certificate."""
        from causal_verifiers.quantities.random_model import RandomModel
        from causal_verifiers.quantities.tables import Arithmetic

        model = RandomModel(self.dag, self.values, self.seed, Arithmetic(None))
        tables = model.evaluate(self.left), model.evaluate(self.right)
        left, right = (float(table.cells[tuple(self.at[axis] for axis in table.axes)]) for table in tables)
        at = {write_symbols([s]): self.values[s.variable][index] for s, index in self.at.items()}
        place = ", ".join(f"{symbol} = {value}" for symbol, value in sorted(at.items()))
        gap = f"are {left:.6g} and {right:.6g}"
        if f"{left:.6g}" == f"{right:.6g}":
            gap = f"both round to {left:.6g}, but differ in exact arithmetic"
        clause = f"in one model of the graph{', at ' + place if place else ''}, they {gap}"
        return clause, {
            "kind": "counter_model",
            "at": at,
            "left": left,
            "right": right,
            "model": model.to_json(),
        }


def find_counter_model(
    graph: CausalGraph, left: Formula, right: Formula, declared: Values
) -> CounterModel | None:
    """None if the formulas are equal. A variable with `declared` values has those; others get two or three.

    Raises `PastLimit` past the limits in `tables`, and `Invalid` for an unknown value or a zero denominator.
    """
    if in_standard_order(left) == in_standard_order(right):
        return None
    from causal_verifiers.quantities.random_model import RandomModel, with_named_confounders
    from causal_verifiers.quantities.tables import Arithmetic

    dag = with_named_confounders(graph)
    seeds = count()
    for values in _choices_of_values(dag, all_symbols(left) + all_symbols(right), declared):
        for _ in range(_ZERO_TRIES):
            seed = next(seeds)
            model = RandomModel(dag, values, seed, Arithmetic(_PRIMES[seed % len(_PRIMES)]))
            try:
                gap = model.arithmetic.subtract(model.evaluate(left), model.evaluate(right))
            except ZeroDivisionError:
                continue
            break
        else:
            raise Invalid("The formula divides by zero.")
        if gap.cells.any():
            first = [int(places[0]) for places in gap.cells.nonzero()] if gap.axes else []
            return CounterModel(left, right, dag, values, seed, dict(zip(gap.axes, first, strict=True)))
    return None


def equal_by_probability(left: Formula, right: Formula, declared: Values) -> bool:
    """Whether the laws of probability alone make the formulas equal, whatever the graph.

    They are compared in a fully connected graph, where each set of interventions is one value of an added
    variable, and so has a distribution that owes nothing to the others.
    """
    terms = [part for side in (left, right) for part in walk(side) if isinstance(part, Term)]
    worlds = sorted({_setting(term) for term in terms})
    names = sorted({symbol.variable for symbol in all_symbols(left) + all_symbols(right)})
    world = "".join(names) + " world"
    labels = {setting: str(index) for index, setting in enumerate(worlds)}

    def as_observed(formula: Formula) -> Formula:
        if isinstance(formula, Term):
            return Term(
                formula.event, (*formula.given, *formula.do, Symbol(world, 0, labels[_setting(formula)]))
            )
        return map_parts(formula, as_observed)

    complete = CausalGraph(combinations([world, *names], 2), nodes=[world])
    values = {**declared, world: [*labels.values(), "other"]}
    return find_counter_model(complete, as_observed(left), as_observed(right), values) is None


def _setting(term: Term) -> tuple[str, ...]:
    return tuple(sorted(symbol.variable for symbol in term.do))


def _choices_of_values(dag: CausalGraph, symbols: Sequence[Symbol], declared: Values) -> Iterator[Values]:
    """Each model's values. Each variable in the formulas has a third in one, as do some hidden ones."""
    fixed: dict[str, set[str]] = {symbol.variable: set() for symbol in symbols}
    for symbol in symbols:
        if symbol.value is not None:
            if symbol.value not in declared.get(symbol.variable, [symbol.value]):
                raise Invalid(f"{symbol.value!r} is not a value of {symbol.variable}.")
            fixed[symbol.variable].add(symbol.value)
    named = sorted(fixed)
    groups = [named[start : start + _WIDENED] for start in range(0, len(named), _WIDENED)]
    groups.append(sorted(dag.latent & dag.ancestors(named))[:_WIDENED])
    groups += [[]] * (_MIN_MODELS - len(groups))
    for widened in groups:
        yield {
            name: declared.get(name) or _labels(fixed.get(name, set()), name in widened) for name in dag.nodes
        }


def _labels(written: set[str], widened: bool) -> list[str]:
    """The values that are written, and enough others to make two, or one more than that."""
    size = max(2, len(written)) + widened
    others = [str(index) for index in range(size) if str(index) not in written]
    return sorted([*written, *others][:size])
