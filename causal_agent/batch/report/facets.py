"""The groups by which a report breaks its rows down."""

import re
from bisect import bisect_left
from dataclasses import fields
from functools import cache

from causal_agent.batch.cases import Case
from causal_verifiers import Result, Solution
from causal_verifiers.answers import CANNOT_TELL, NO, YES
from causal_verifiers.queries import (
    adjustment,
    composite,
    do_calculus,
    front_door,
    identification,
    instruments,
    quantities,
    separation,
)
from causal_verifiers.queries.base import Query

NOT_READ = "not read"
# Pearl's ladder, after the questions that are about the graph alone.
RUNGS = ("graph structure", "1: association", "2: intervention", "3: counterfactual", NOT_READ)
_RUNG_OF_MODULE = {separation.__name__: 1} | {
    module.__name__: 2 for module in (adjustment, do_calculus, front_door, identification, instruments)
}
_COUNTERFACTUAL = (quantities.CounterfactualChance, quantities.ProbabilityOfCausation, quantities.WouldHold)
_LARGEST_OF_SIZE = (2, 3, 4, 5, 7, 10, 20, 50)
SIZES = ("1–2", "3", "4", "5", "6–7", "8–10", "11–20", "21–50", "over 50", NOT_READ)
_PLAINER_NAMES = {
    "chance": "probability",
    "counterfactual_chance": "counterfactual probability",
    "would_hold": "counterfactual, from equations",
    "better_adjustment": "choice of adjustment",
    "d_separated": "d-separation",
}
_PARTICULARS = re.compile(r'"[^"]*"|“[^”]*”|\{[^{}]*\}|\([^()]*\)|\d+')
_WORDS_OF_A_REASON = 5  # later ones tend to name variables


def facets(solution: Solution) -> tuple[str, str, str]:
    """The kind of question, its rung, and the size of its graph."""
    if (problem := solution.problem) is None:
        return NOT_READ, NOT_READ, NOT_READ
    query = problem.query
    if _fields_with_queries(type(query)):
        parts = _parts(query)
        kind, rung = " / ".join(sorted(set(map(_kind, parts)))[:3]), max(map(_rung, parts))
    else:
        kind, rung = _kind(query), _rung(query)
    if problem.independences:
        kind += ", from independences"
    return kind, RUNGS[rung], SIZES[bisect_left(_LARGEST_OF_SIZE, len(problem.graph.nodes))]


def _parts(query: Query) -> list[Query]:
    """The questions at the heart of one that negates, compares, counts or offers a choice of others."""
    parts, pending = [], [query]
    while pending:
        query = pending.pop()
        inner = _inner(query)
        pending += inner
        parts += [] if inner else [query]
    return parts


def _inner(query: Query) -> list[Query]:
    values = (getattr(query, name) for name in _fields_with_queries(type(query)))
    items = (item for value in values for item in (value if isinstance(value, tuple) else (value,)))
    return [item.query if isinstance(item, composite.Option) else item for item in items if item]


@cache
def _fields_with_queries(query_type: type[Query]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(query_type) if re.search("Query|Option", str(field.type)))


def _kind(query: Query) -> str:
    if type(query) is quantities.Effect:
        return f"effect ({query.effect.upper()})"
    return _PLAINER_NAMES.get(query.kind) or query.kind.replace("_", " ")


def _rung(query: Query) -> int:
    if type(query) is quantities.Effect:
        return 2 if query.effect in ("ate", "cde") else 3
    if type(query) is quantities.Chance:
        return 2 if query.do else 1
    return 3 if type(query) in _COUNTERFACTUAL else _RUNG_OF_MODULE.get(type(query).__module__, 0)


def mistake(result: Result, case: Case) -> str:
    """How a final answer fails."""
    right, given = result.right_answer, result.given_answer
    if given is None:
        if case.cut_off:
            return "is cut off"
        return "gives no single final answer" if case.completion else "is empty"
    if right == CANNOT_TELL:
        return "answers, though the premises do not settle it"
    if given == CANNOT_TELL:
        return "says that it cannot be determined"
    if right in (YES, NO) and given in (YES, NO):
        return f"says {given} where the answer is {right}"
    return "gives another answer"


def reason(message: str) -> str:
    """A refusal or an error without what is particular to its row, so that like ones count together."""
    return " ".join(_PARTICULARS.sub("…", message[:500]).split()[:_WORDS_OF_A_REASON])
