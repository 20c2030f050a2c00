"""From a question to its solution."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from causal_verifiers.errors import Invalid, Refusal
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.problem import Problem
from causal_verifiers.queries.finding import find
from causal_verifiers.schema import problem_from_json
from causal_verifiers.solution import Solution

# English may start with a set, as in "{A, B} cause C", but not with a quoted key or an empty object.
_JSON_OBJECT = re.compile(r'\s*\{\s*(?:"[^"]*"\s*:|\}\s*$)')


def solve(
    question: str | Problem | Mapping[str, Any], graph: GraphFile | CausalGraph | None = None
) -> Solution:
    """Answer a question, with a proof. A question that has no answer gets a status, not an exception.

    The question is English, a `Problem`, or a problem's JSON as text or as a mapping.
    `graph` supplies the premises of a question in English.
    """
    if isinstance(question, str) and not is_json(question):
        english = _english()
        filled = english.read_by_template(question) if graph is None else None
        if filled is None:
            file = GraphFile(graph) if isinstance(graph, CausalGraph) else graph
            return Solution(*english.read_and_find(question, file))
        question = filled
    elif not isinstance(question, (Problem, str, Mapping)):
        raise TypeError(f"The question must be text, a Problem or a mapping, not {type(question).__name__}.")
    problem = None
    try:
        if graph is not None:
            raise Invalid("A formal problem has its own graph, so no other can be given.")
        problem = question if isinstance(question, Problem) else problem_from_json(question)
        return Solution(problem, find(problem))
    except Refusal as refusal:
        return Solution(problem, refusal)


@cache
def _english() -> Any:
    """The question reader, loaded on first use: a formal problem needs none of its grammar."""
    return import_module("causal_verifiers.language.question")


def is_json(question: str) -> bool:
    return _JSON_OBJECT.match(question) is not None
