"""What a question is about, which a reply's claims leave unsaid."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from causal_verifiers.axioms.do_calculus import RuleCheck
from causal_verifiers.axioms.paths import few_paths
from causal_verifiers.graph.causal_graph import as_names
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.spelling import fold
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.derivation import rules_applied
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.queries.adjustment import BetterAdjustment, FindAdjustment, ValidAdjustment
from causal_verifiers.queries.avoiding import MustAdjust
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import AllOf, AnyOf, Choice, Count, Exists, Includes, IsAnswer, Not
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.equivalence import MarkovEquivalent
from causal_verifiers.queries.front_door import FindFrontDoor, FrontDoor
from causal_verifiers.queries.instruments import FindInstruments, Instrument
from causal_verifiers.queries.paths import PathBlocked
from causal_verifiers.queries.quantities import Compare
from causal_verifiers.queries.separation import DSeparated, FindSeparator
from causal_verifiers.queries.sets import as_set
from causal_verifiers.queries.would_hold import WouldHold

MAX_PATHS = 64


class Topic:
    """`query` is the question without its wrappers; `x`, `y` and `given` are empty where it has none."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.query = query = _unwrapped(problem.query)
        self.second_graph = query.other if isinstance(query, MarkovEquivalent) else None
        self.rules = _rules(problem, query)  # the separations that a step of do-calculus rests on
        if len(self.rules) == 1:
            query = separation_of(self.rules[0])
        self.path: Path | None = getattr(query, "path", None)
        ends = (self.path.nodes[0], self.path.nodes[-1]) if self.path else ((), ())
        self.x: Names = as_names(getattr(query, "x", ends[0]))
        self.y: Names = as_names(getattr(query, "y", ends[1]))
        given = getattr(query, "adjust", getattr(query, "given", ()))
        if isinstance(problem.query, IsAnswer) and isinstance(query, FindSeparator | FindAdjustment):
            given = tuple(as_set(problem.query.answer) or ())
        self.given: Names = given if isinstance(given, tuple) else ()
        self.fixes_the_set = isinstance(self.query, DSeparated | ValidAdjustment | PathBlocked)
        self.is_separation = isinstance(query, DSeparated | FindSeparator | PathBlocked)
        self.has_values = bool(problem.probabilities or problem.equations)
        self.by_spelling = {fold(name): name for name in problem.graph.nodes if len(name) > 2}
        self.criterion = _criterion(query)
        self.parts = [Topic(replace(problem, query=part)) for part in _parts(query)]
        self.is_separation |= any(part.is_separation for part in self.parts)
        # A but-for cause is asked as several cases, of which one is contrary to fact.
        cases = [] if isinstance(query, Choice) else self.parts
        inner = (case.what_if for case in cases if case.what_if and case.what_if.do)
        self.what_if: WouldHold | None = query if isinstance(query, WouldHold) else next(inner, None)

    @cached_property
    def paths(self) -> list[Path] | None:
        """Every path between the question's ends, or None if there are no ends or too many paths."""
        if not self.x or not self.y or not all(name in self.problem.graph for name in self.x + self.y):
            return None
        return few_paths(self.problem.graph, self.x, self.y, MAX_PATHS)


def _unwrapped(query: Query) -> Query:
    while isinstance(query, Not | Exists | Count | IsAnswer | Includes):
        query = query.query
    return query.quantity if isinstance(query, Compare) else query


def separation_of(rule: RuleCheck) -> DSeparated:
    return DSeparated(tuple(rule.changed), tuple(rule.outcome), tuple(rule.given))


def _rules(problem: Problem, query: Query) -> list[RuleCheck]:
    if not isinstance(query, DoCalculusStep):
        return []
    before, after = (read_formula(text, problem.graph.nodes) for text in (query.before, query.after))
    return rules_applied(problem.graph, before, after)


def _parts(query: Query) -> tuple[Query, ...]:
    if isinstance(query, Choice):
        return tuple(option.query for option in query.options)
    return query.queries if isinstance(query, AllOf | AnyOf) else ()


def _criterion(query: Query) -> str | None:
    match query:
        case ValidAdjustment() | FindAdjustment():
            return query.criterion
        case BetterAdjustment() | MustAdjust():
            return "adjustment"
        case FrontDoor() | FindFrontDoor():
            return "front_door"
        case Instrument() | FindInstruments():
            return "instrument"
    return None
