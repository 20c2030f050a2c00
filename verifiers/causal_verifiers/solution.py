"""What `solve` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from causal_verifiers.answers import plain
from causal_verifiers.errors import Refusal, Status
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding, Proof


@dataclass(frozen=True, repr=False)
class Solution:
    """An answer with its proof, or the reason why there is none."""

    problem: Problem | None
    outcome: Finding | Refusal = field(compare=False)

    def __repr__(self) -> str:
        return f"Solution(status={self.status!r}, answer={self.answer!r})"

    @property
    def status(self) -> Status:
        return "solved" if isinstance(self.outcome, Finding) else self.outcome.status

    @property
    def answer(self) -> object:
        """The answer as a JSON value; None unless the question was solved."""
        return plain(self.outcome.answer) if isinstance(self.outcome, Finding) else None

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the answer needs beyond the premises, and the choices made in reading them."""
        of_reading = self.problem.assumptions if self.problem else ()
        return of_reading + (self.outcome.assumptions if isinstance(self.outcome, Finding) else ())

    @property
    def explanation(self) -> str:
        return self._proof.explanation

    @property
    def certificate(self) -> dict[str, object]:
        return self._proof.certificate

    @cached_property
    def _proof(self) -> Proof:
        if isinstance(self.outcome, Finding):
            return self.outcome.prove()
        return Proof(str(self.outcome), self.outcome.certificate)
