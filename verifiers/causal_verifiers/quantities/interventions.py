"""Ways to work out P(event | do, given) from whatever probabilities are stated, the most direct first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from functools import lru_cache
from itertools import chain, islice

from causal_verifiers.axioms.adjustment import is_valid_adjustment, minimal_adjustment_sets
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.front_door import is_front_door
from causal_verifiers.errors import Undetermined
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.quantities import formula as formulas
from causal_verifiers.quantities.amounts import CERTAIN, Amount, estimate, exact, open_value, product, total
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.quantities.identification import Hedge, identify
from causal_verifiers.quantities.knowledge import Knowledge
from causal_verifiers.quantities.network import settings, states
from causal_verifiers.quantities.polynomial import Unknown, variable
from causal_verifiers.quantities.stated import without_repeats
from causal_verifiers.quantities.terms import Setting, Term, Variables, names_in, setting

MAX_STRATA = 1024
MAX_FORMULA_TERMS = 20_000
_SETS_TRIED = 6

_is_front_door = lru_cache(maxsize=1024)(is_front_door)
_is_valid_adjustment = lru_cache(maxsize=1024)(is_valid_adjustment)


def ways_to_find(knowledge: Knowledge, term: Term) -> Iterator[Amount]:
    """At least one amount equal to the term. The caller stops at the first that is known."""
    simplify = knowledge.stated.simplest
    simplest = simplify(term)
    if not simplest.do:
        yield knowledge.chance(term)
    elif found := knowledge.find(term):
        yield found
    elif len(term.event) > 1:
        links = [simplify(link) for link in knowledge.chain(simplest)]
        if not any(link.do for link in links):
            yield product([knowledge.chance(link) for link in links]).called(term, "the chain rule")
    for names in _covariate_sets(knowledge, simplest):
        strata = list(settings(knowledge.stated, names))
        if knowledge.stated.has_joint and not simplest.do:
            cells = [knowledge.chance(simplest.of(term.event | z)) for z in strata]
            yield total(cells).called(term, f"summing over {', '.join(names)}")
        if not simplify(simplest.also_given(strata[0])).do and not simplify(simplest.of(strata[0])).do:
            parts = [
                knowledge.chance(_observed(knowledge, simplest, z)) * _weight(knowledge, simplest, z)
                for z in strata
            ]
            rule = "adjusting for" if simplest.do else "total probability over"
            yield total(parts).called(term, f"{rule} {', '.join(names)}")
    if simplest.do:
        actual = list(settings(knowledge.stated, sorted(names_in(simplest.do))))
        yield from _front_doors(knowledge, simplest, term, {x: Term(x) for x in actual})
        yield _by_identification(knowledge, simplest)


def ways_among(knowledge: Knowledge, term: Term, actual: Setting, name: object) -> Iterator[Amount]:
    """The term among those whose treatment really was `actual`. Its conditions precede the treatment."""
    graph = knowledge.measured_graph
    x, y, given = names_in(term.do), names_in(term.event), names_in(term.given)
    for names in chain([list[str]()], _covariate_sets(knowledge, term)):
        if _is_valid_adjustment(graph, x, y, given.union(names)):
            parts = []
            for z in settings(knowledge.stated, names):
                outcome = knowledge.chance(Term(term.event, term.given | term.do | z))
                parts.append(outcome * knowledge.chance(Term(z, term.given | actual)) if z else outcome)
            rule = f"adjusting for {', '.join(names)}" if names else "the absence of confounding"
            yield total(parts).called(name, rule)
    yield from _front_doors(knowledge, term, name, {actual: None})
    if states(knowledge.stated, list(x)) == 2:
        # Everyone else had the treatment in question anyway, so they can be taken out of the whole.
        group = knowledge.find(Term(actual, term.given))
        if group and group.value and (whole := estimate(ways_to_find(knowledge, term))[0]).known:
            others = knowledge.chance(Term(term.event | term.do, term.given))
            yield ((whole - others) / group).called(
                name, "taking those who had that treatment out of the whole"
            )


def _observed(knowledge: Knowledge, term: Term, stratum: Setting) -> Term:
    """The outcome within a stratum, in the form in which it is most likely to be stated."""
    within, simplify = term.also_given(stratum), knowledge.stated.simplest
    seen, simplest = Term(term.event, within.given | term.do), simplify(within)
    return seen if simplify(seen) == simplest else simplest


def _weight(knowledge: Knowledge, term: Term, stratum: Setting) -> Amount:
    weight = term.of(stratum)
    return knowledge.chance(knowledge.stated.simplest(weight) if term.do else weight)


def _stated_beside(knowledge: Knowledge, term: Term) -> list[Variables]:
    """The sets of other variables that the statements about the term's event involve."""
    about, taken = names_in(term.event), term.variables
    sets = ((event | given) - taken for event, given in knowledge.stated.shapes if about & event)
    return [names for names in dict.fromkeys(sets) if names][:_SETS_TRIED]


def _covariate_sets(knowledge: Knowledge, term: Term) -> Iterator[list[str]]:
    """Sets that may be worth adjusting for: first those that the numbers suggest, then the graph's."""
    suggested = _stated_beside(knowledge, term)
    for names in suggested:
        if states(knowledge.stated, list(names)) <= MAX_STRATA:
            yield knowledge.stated.ordered(names)
    if term.do:
        for names in _minimal_sets(knowledge.measured_graph, names_in(term.do), names_in(term.event)):
            rest = names - term.variables
            if rest and rest not in suggested and states(knowledge.stated, list(rest)) <= MAX_STRATA:
                yield knowledge.stated.ordered(rest)


@lru_cache(maxsize=1024)
def _minimal_sets(graph: CausalGraph, x: Variables, y: Variables) -> tuple[Variables, ...]:
    if not graph.latent.isdisjoint(x | y):
        return ()
    # Rebuilt in a standard order, so that the cached result does not depend on which equal graph came first.
    standard = CausalGraph(
        sorted(graph.edges),
        nodes=sorted(graph.nodes),
        bidirected=sorted(graph.bidirected),
        latent=graph.latent,
    )
    return tuple(map(frozenset, islice(minimal_adjustment_sets(standard, sorted(x), sorted(y)), _SETS_TRIED)))


def _front_doors(
    knowledge: Knowledge, term: Term, name: object, groups: Mapping[Setting, Term | None]
) -> Iterator[Amount]:
    """The front-door formula, for a population made of these treatment groups in these proportions."""
    for mediators in () if term.given else _stated_beside(knowledge, term):
        names = knowledge.stated.ordered(mediators)
        if states(knowledge.stated, names) * len(groups) > MAX_STRATA:
            continue
        if _is_front_door(knowledge.measured_graph, names_in(term.do), names_in(term.event), mediators):
            parts = []
            for level in settings(knowledge.stated, names):
                onward = []
                for x, share in groups.items():
                    outcome = knowledge.chance(Term(term.event, x | level))
                    onward.append(outcome * knowledge.chance(share) if share else outcome)
                parts.append(knowledge.chance(Term(level, term.do)) * total(onward))
            yield total(parts).called(name, f"the front door through {', '.join(names)}")


def _by_identification(knowledge: Knowledge, term: Term) -> Amount:
    graph = knowledge.measured_graph
    if hidden := sorted(graph.latent & term.variables):
        return blocked(term, lambda: Undetermined(f"{term} is about {hidden[0]}, which is unobserved."))
    found = _identify(graph, names_in(term.do), names_in(term.event), names_in(term.given))
    if isinstance(found, Hedge):
        return _unidentified(knowledge, term, found)
    values = {formulas.Symbol(name): value for name, value in term.event | term.given | term.do}
    try:
        amount = _Evaluation(knowledge).of(found, values)
    except PastLimit:
        return Amount("missing", variable(Unknown((term,))), name=term)
    if not amount.known:  # its ratios need not be probabilities, so it gives no bounds
        return Amount("missing", open_value([amount]), name=term)
    return amount.called(term, f"the identification formula {write_formula(found)}")


@lru_cache(maxsize=256)
def _identify(graph: CausalGraph, x: Variables, y: Variables, given: Variables) -> formulas.Formula | Hedge:
    return identify(graph, sorted(x), sorted(y), sorted(given))


def blocked(name: object, obstacle: Callable[[], Undetermined]) -> Amount:
    """A probability that no observed probabilities would fix."""
    return Amount("missing", variable(Unknown(obstacle=obstacle)), name=name)


def _unidentified(knowledge: Knowledge, term: Term, hedge: Hedge) -> Amount:
    def obstacle() -> Undetermined:
        return Undetermined(
            f"{term} is not identified, so no observed probabilities fix it: hidden common causes form "
            f"the hedge {{{', '.join(hedge.outer)}}} over {{{', '.join(hedge.inner)}}}.",
            {"kind": "hedge", **{key: list(names) for key, names in asdict(hedge).items()}},
        )

    if term.given or not (treated := knowledge.find(Term(term.do))):
        return blocked(term, obstacle)
    # Those who had the treatment anyway show their outcome; only the others are unknown.
    others = (CERTAIN - treated) * blocked(f"{term} among the others", obstacle)
    return total([knowledge.chance(Term(term.event | term.do)), others]).called(term, "consistency")


class _Evaluation:
    """Puts numbers into a formula, within a counted number of terms."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._terms_left = MAX_FORMULA_TERMS

    def of(self, formula: formulas.Formula, values: Mapping[formulas.Symbol, str]) -> Amount:
        match formula:
            case formulas.Term():
                self._terms_left -= 1
                if self._terms_left < 0:
                    raise PastLimit(f"The formula has over {MAX_FORMULA_TERMS:,} terms.")
                event, given = (
                    setting({symbol.variable: values[symbol] for symbol in symbols})
                    for symbols in (formula.event, formula.given)
                )
                term = without_repeats(Term(event, given))
                return term if isinstance(term, Amount) else self._knowledge.chance(term)
            case formulas.SumOver(symbols, body):
                cases = map(dict, settings(self._knowledge.stated, [symbol.variable for symbol in symbols]))
                return total(
                    [self.of(body, {**values, **{s: case[s.variable] for s in symbols}}) for case in cases]
                )
            case formulas.Product(factors):
                return product([self.of(factor, values) for factor in factors])
            case formulas.Ratio(numerator, denominator):
                return self.of(numerator, values) / self.of(denominator, values)
            case formulas.Addition(added, subtracted):
                plus, minus = (
                    total([self.of(part, values) for part in parts]) for parts in (added, subtracted)
                )
                return plus - minus
            case formulas.Constant(value):
                return Amount("number", exact(value))
