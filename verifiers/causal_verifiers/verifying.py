"""From a question and a completion to a verdict."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from causal_verifiers.answers import CANNOT_TELL, NO, YES, Answer, same_answer
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.errors import Refusal
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding
from causal_verifiers.queries.finding import accepts
from causal_verifiers.result import Basis, Result
from causal_verifiers.solution import Solution
from causal_verifiers.solving import solve

if TYPE_CHECKING:
    from causal_verifiers.language.reply import AnswerReading
    from causal_verifiers.steps.checking import StepChecker

Question = str | Problem | Mapping[str, Any] | Solution


def verify(
    question: Question,
    completion: str,
    gold: object = None,
    steps: bool = False,
    *,
    thinking_open: bool = False,
    cut_off: bool = False,
) -> Result:
    """Check a completion's final answer to a question.

    `gold` is a label to judge by where the question is invalid or unreadable. `thinking_open` says that
    the prompt's template opened a thinking block, and `cut_off` that the reply hit its length limit.
    `steps` also checks the claims in the reasoning.
    """
    return Judge(question, gold).verify(completion, steps=steps, thinking_open=thinking_open, cut_off=cut_off)


@cache
def _answer_reading() -> type[AnswerReading]:
    """Imported on first use: compiling the readers' patterns would slow down every import of the package."""
    from causal_verifiers.language.reply import AnswerReading

    return AnswerReading


class Judge:
    """One question, solved once, for any number of completions.

    `text` is the question's wording, for a caller who passes it already solved.
    """

    def __init__(self, question: Question, gold: object = None, *, text: str = "") -> None:
        self.solution = question if isinstance(question, Solution) else solve(question)
        text = question if isinstance(question, str) else text
        self._reading = _answer_reading()(text, self.solution.problem, gold)
        self._golds = self._reading.golds
        self._basis: Basis | None = "proof"
        self._right: Answer | None = None
        if isinstance(self.solution.outcome, Finding):
            self._right = self.solution.outcome.answer
        elif self.solution.status == "undetermined":
            self._right = CANNOT_TELL
        elif self._golds:
            self._basis, self._right = "gold", self._golds[0]
        else:
            self._basis = None
        self._by_word: dict[str, Result] = {}  # a group's completions mostly say the same
        self._gold_disagrees = False
        if self._basis == "proof" and self._golds is not None:
            with suppress(PastLimit):
                self._gold_disagrees = not (self._golds and all(map(self._is_right, self._golds)))

    def verify(
        self, completion: str, *, steps: bool = False, thinking_open: bool = False, cut_off: bool = False
    ) -> Result:
        """The verdict on one completion; see `verify`."""
        result = self._verdict(completion, thinking_open, cut_off)
        if not steps:
            return result
        right_answer = result.given_answer if result.verdict == "correct" else None
        return replace(result, reasoning=self._step_checker.check(completion, right_answer))

    @cached_property
    def _step_checker(self) -> StepChecker:
        from causal_verifiers.steps.checking import StepChecker  # on first use, like the answer reader

        return StepChecker(self.solution)

    @property
    def basis(self) -> Basis | None:
        """What completions are judged by; None if they cannot be."""
        return self._basis

    def _verdict(self, completion: str, thinking_open: bool, cut_off: bool) -> Result:
        if not isinstance(completion, str):
            raise TypeError(f"The completion must be text, not {type(completion).__name__}.")
        if self._basis is None:
            return Result("unverifiable", self.solution)
        given = None if cut_off else self._reading.read(completion, thinking_open=thinking_open)
        if not isinstance(given, str) or given not in (YES, NO):
            return self._judged(given)
        if given not in self._by_word:
            self._by_word[given] = self._judged(given)
        return self._by_word[given]

    def _judged(self, given: Answer | None) -> Result:
        try:
            is_right = given is not None and self._is_right(given)
        except PastLimit as limit:
            return Result("unverifiable", Solution(self.solution.problem, limit), given_answer=given)
        return Result(
            "no_answer" if given is None else "correct" if is_right else "incorrect",
            self.solution,
            self._basis,
            self._right,
            given,
            self._gold_disagrees,
        )

    def _is_right(self, given: Answer) -> bool:
        problem, right = self.solution.problem, self._right
        if self._basis == "gold" or problem is None or right is None:
            return any(same_answer(gold, given) for gold in self._golds or ())
        if CANNOT_TELL in (right, given):
            return given == right
        try:
            return accepts(problem, right, given)
        except PastLimit:
            raise
        except Refusal:  # the answer itself makes no sense, such as a formula over unknown variables
            return False
