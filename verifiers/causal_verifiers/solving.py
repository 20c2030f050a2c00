"""From a question to its solution."""

from causal_verifiers.errors import Refusal
from causal_verifiers.problem import Problem
from causal_verifiers.solution import Solution


def solve(question: Problem) -> Solution:
    """Answer a question, with a proof."""
    try:
        return Solution(question, question.query.solve(question))
    except Refusal as refusal:
        return Solution(question, refusal)
