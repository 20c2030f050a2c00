"""Questions as commands receive them: English, or a problem written as JSON."""

import re

from causal_verifiers import Solution, solve
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.formats import GraphFile
from causal_verifiers.schema import problem_from_json

# English may start with a set, as in "{A, B} cause C", but not with a quoted key or an empty object.
_JSON_OBJECT = re.compile(r'\s*\{\s*(?:"[^"]*"\s*:|\}\s*$)')


def is_json(question: str) -> bool:
    return _JSON_OBJECT.match(question) is not None


def solve_text(question: str, graph: GraphFile | None = None) -> Solution:
    """Solve English, against `graph` if there is one, or a JSON problem, which holds its own graph."""
    if not is_json(question):
        return solve(question, graph)
    try:
        return solve(problem_from_json(question))
    except Refusal as refusal:
        return Solution(None, refusal)
