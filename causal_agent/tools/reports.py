"""What the tools return: short enough for a model's context, with the reading for it to confirm."""

from __future__ import annotations

from typing import Any, Self

from pydantic import BaseModel, Field, PrivateAttr

from causal_agent.display.answers import abridged
from causal_agent.display.premises import premise_lines
from causal_verifiers import Result, Solution
from causal_verifiers.errors import Status
from causal_verifiers.result import Verdict
from causal_verifiers.schema import problem_to_json

_ADVICE: dict[Status, str | None] = {
    "solved": None,
    "undetermined": "Tell the user that the premises do not settle this, and why. Do not guess.",
    "invalid": 'This is not a "no". Mend the fault that the explanation names and call again, '
    "or ask the user.",
    "unreadable": 'This is not a "no". Call again with each premise as a short sentence, such as '
    '"Smoking causes tar. Gene is unobserved.", and one question at the end. Or state the graph and '
    "the query to solve_causal_graph.",
}


class Report(BaseModel):
    def evidence(self) -> dict[str, object]:
        """JSON data for programs, which a model is not shown. Only a proof has any."""
        return {}


class ProofReport(Report):
    status: Status = Field(description="Whether the question has a proved answer.")
    explanation: str = Field(description="The proof in words, or why there is none.")
    assumptions: list[str] = Field(description="What the answer needs beyond the premises.")
    question_as_read: str | None
    premises_as_read: list[str]
    advice: str | None = Field(description="What to do next, when the question was not solved.")
    _solution: Solution = PrivateAttr()

    @classmethod
    def _about(cls, solution: Solution, **fields: Any) -> Self:
        problem = solution.problem
        report = cls(
            status=solution.status,
            assumptions=list(solution.assumptions),
            question_as_read=problem.query.describe() if problem else None,
            premises_as_read=abridged(premise_lines(problem)) if problem else [],
            advice=_ADVICE[solution.status],
            **fields,
        )
        report._solution = solution
        return report

    def evidence(self) -> dict[str, object]:
        """The problem and the certificate as JSON data: for programs, and too long for a model."""
        problem = self._solution.problem
        return {"problem": problem and problem_to_json(problem), "certificate": self._solution.certificate}


class SolutionReport(ProofReport):
    answer: Any = Field(description="The proved answer; null unless the status is solved.")

    @classmethod
    def of(cls, solution: Solution) -> Self:
        return cls._about(solution, answer=solution.answer, explanation=solution.explanation)


class VerdictReport(ProofReport):
    verdict: Verdict
    expected: Any = Field(description="A right answer. The question may have others.")
    given: Any = Field(description="The final answer that the completion was read to give.")

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls._about(
            result.solution,
            verdict=result.verdict,
            expected=result.expected,
            given=result.given,
            explanation=result.explanation,
        )
