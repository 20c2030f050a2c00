"""What a question is about, which a reply's claims leave unsaid."""

from __future__ import annotations

from functools import cached_property

from causal_verifiers.axioms.paths import few_paths
from causal_verifiers.graph.causal_graph import as_names
from causal_verifiers.graph.path import Path
from causal_verifiers.language.question.spelling import fold
from causal_verifiers.problem import Problem
from causal_verifiers.queries.adjustment import BetterAdjustment, FindAdjustment, ValidAdjustment
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Count, Exists, Includes, IsAnswer, Not
from causal_verifiers.queries.front_door import FindFrontDoor, FrontDoor
from causal_verifiers.queries.instruments import FindInstruments, Instrument
from causal_verifiers.queries.paths import PathBlocked
from causal_verifiers.queries.quantities import Compare
from causal_verifiers.queries.separation import DSeparated, FindSeparator

MAX_PATHS = 64


class Topic:
    """`query` is the question without its wrappers; `x`, `y` and `given` are empty where it has none."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.query = query = _unwrapped(problem.query)
        self.path: Path | None = getattr(query, "path", None)
        ends = (self.path.nodes[0], self.path.nodes[-1]) if self.path else ((), ())
        self.x: Names = as_names(getattr(query, "x", ends[0]))
        self.y: Names = as_names(getattr(query, "y", ends[1]))
        given = getattr(query, "adjust", getattr(query, "given", ()))
        self.given: Names = given if isinstance(given, tuple) else ()
        self.fixes_the_set = isinstance(query, DSeparated | ValidAdjustment | PathBlocked)
        self.is_separation = isinstance(query, DSeparated | FindSeparator | PathBlocked)
        self.has_values = bool(problem.probabilities or problem.equations)
        self.by_spelling = {fold(name): name for name in problem.graph.nodes if len(name) > 2}
        self.criterion = _criterion(query)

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


def _criterion(query: Query) -> str | None:
    match query:
        case ValidAdjustment() | FindAdjustment():
            return query.criterion
        case BetterAdjustment():
            return "adjustment"
        case FrontDoor() | FindFrontDoor():
            return "front_door"
        case Instrument() | FindInstruments():
            return "instrument"
    return None
