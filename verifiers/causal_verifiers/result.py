"""What `verify` returns."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from causal_verifiers.answers import CANNOT_TELL, Answer, plain, spoken
from causal_verifiers.solution import Solution
from causal_verifiers.steps.step import Reasoning, Step

Verdict = Literal["correct", "incorrect", "no_answer", "unverifiable"]
Basis = Literal["proof", "gold"]


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one completion.

    `expected` and `given` are the JSON forms of `right_answer` and `given_answer`.
    `gold_disagrees` flags a gold label that the proof contradicts.
    """

    verdict: Verdict
    solution: Solution
    basis: Basis | None = None
    right_answer: Answer | None = None
    given_answer: Answer | None = None
    gold_disagrees: bool = False
    reasoning: Reasoning | None = None  # None unless the steps were checked

    def __repr__(self) -> str:
        return f"Result(verdict={self.verdict!r}, expected={self.expected!r}, given={self.given!r})"

    @property
    def reward(self) -> float | None:
        """1 for a correct answer, 0 for a wrong or missing one, None when there is nothing to check it by."""
        return None if self.verdict == "unverifiable" else float(self.verdict == "correct")

    @property
    def steps(self) -> tuple[Step, ...]:
        """The sentences of the reasoning whose claims could be checked, in order."""
        return self.reasoning.steps if self.reasoning else ()

    @property
    def first_false_step(self) -> Step | None:
        return next((step for step in self.steps if not step.holds), None)

    @property
    def step_reward(self) -> float | None:
        """`reward`, lowered for a right answer that has a false step or gives no deciding reason."""
        if self.reasoning is None:
            raise ValueError("The steps were not checked. Pass steps=True.")
        return self.reward and self.reasoning.reward

    @property
    def expected(self) -> object:
        """A right answer as a JSON value. The question may have others."""
        return plain(self.right_answer)

    @property
    def given(self) -> object:
        """The completion's final answer as a JSON value; None if it has none."""
        return plain(self.given_answer)

    @cached_property
    def explanation(self) -> str:
        """What was given, what is right, and why."""
        if self.right_answer is None:
            return f"The reply cannot be checked. {self.solution.explanation}"
        right = spoken(self.right_answer)
        if self.given_answer is None:
            sentences = ["The reply gives no final answer."]
        else:
            sentences = [f"The reply answers {spoken(self.given_answer)}, which is {self.verdict}."]
        if self.basis == "gold":
            sentences.append(f"The gold label is {right}, and no proof backs it.")
        elif self.verdict != "correct" or self.given_answer != self.right_answer:
            sentences += [self._fault(), f"The proved answer is {right}."]
        sentences.append(self.solution.explanation)
        if self.gold_disagrees:
            sentences.append("The gold label disagrees with this proof.")
        return " ".join(dict.fromkeys(filter(None, sentences)))

    def to_json(self, *, explain: bool = True) -> dict[str, object]:
        """The result's fields. Leaving out the explanation saves building the proof."""
        fields: dict[str, object] = {
            "verdict": self.verdict,
            "reward": self.reward,
            "expected": self.expected,
            "given": self.given,
            "basis": self.basis,
            "gold_disagrees": self.gold_disagrees,
        }
        if self.reasoning:
            fault = self.first_false_step
            fields["steps"] = [step.to_json() for step in self.steps]
            fields["first_false_step"] = fault and fault.to_json(explain=explain)
            fields["step_reward"] = self.step_reward
        return fields | {"explanation": self.explanation} if explain else fields

    def _fault(self) -> str:
        """What is wrong with the given answer itself, where the query can say."""
        problem, given = self.solution.problem, self.given_answer
        if self.verdict != "incorrect" or self.solution.status != "solved" or given == CANNOT_TELL:
            return ""
        proof = problem.query.why_not(problem, given) if problem and given is not None else None
        return proof.explanation if proof else ""
