"""From a question and a completion to a verdict."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from causal_verifiers.answers import CANNOT_TELL
from causal_verifiers.language.reply import read_yes_no
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding
from causal_verifiers.result import Result
from causal_verifiers.solution import Solution
from causal_verifiers.solving import solve

Question = str | Problem | Mapping[str, Any] | Solution


def verify(
    question: Question,
    completion: str,
    gold: object = None,
    *,
    thinking_open: bool = False,
    cut_off: bool = False,
) -> Result:
    """Check a completion's final answer to a question."""
    return Judge(question, gold).verify(completion, thinking_open=thinking_open, cut_off=cut_off)


class Judge:
    """One question, solved once, for any number of completions.

    `text` is the question's wording, for a caller who passes it already solved.
    """

    def __init__(self, question: Question, gold: object = None, *, text: str = "") -> None:
        self.solution = question if isinstance(question, Solution) else solve(question)

    def verify(self, completion: str, *, thinking_open: bool = False, cut_off: bool = False) -> Result:
        solution = self.solution
        if solution.status in ("invalid", "unreadable"):
            return Result("unverifiable", solution)
        right = solution.outcome.answer if isinstance(solution.outcome, Finding) else CANNOT_TELL
        given = None if cut_off else read_yes_no(completion)
        if given is None:
            return Result("no_answer", solution, "proof", right)
        return Result("correct" if given == right else "incorrect", solution, "proof", right, given)
