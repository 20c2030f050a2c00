"""How `ask` lays out a solution and a model's attempts."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from causal_agent.display.answers import abridged, answer_line, proviso
from causal_agent.display.premises import premise_sections
from causal_agent.reading.solution import ModelReadSolution
from causal_verifiers import Solution
from causal_verifiers.answers import spoken

if TYPE_CHECKING:
    from causal_agent.models.checking import Attempt


def solution_text(solution: Solution) -> str:
    blocks = [
        answer_line(solution),
        section("Why", [solution.explanation]),
    ]
    if solution.assumptions:
        blocks.append(section("Assumptions", solution.assumptions))
    if problem := solution.problem:
        blocks.append(section("Question as read", [problem.query.describe()]))
        for heading, lines in premise_sections(problem).items():
            blocks.append(section(f"{heading} as read", abridged(lines)))
    if isinstance(solution, ModelReadSolution):
        blocks.append(section("Please confirm the model's reading", solution.reading_lines()))
    return "\n\n".join(blocks)


def attempt_text(model: str, number: int, attempt: Attempt) -> str:
    # The margin keeps a reply from passing for a verdict.
    quoted = [f"| {line}".rstrip() for line in attempt.reply.text.strip().splitlines()]
    result = attempt.result
    if result.verdict == "unverifiable":
        heading = f"{model}, UNCHECKED"
        verdict = "Not checked: the question has no proof, so this reply may be wrong."
    else:
        heading = f"{model}, attempt {number}"
        given = "" if result.given_answer is None else f" (read as {spoken(result.given_answer)})"
        verdict = f"Verdict: {result.verdict.replace('_', ' ')}{given}"
    return section(heading, [*quoted, *filter(None, [attempt.note]), verdict])


def conclusion_text(attempts: Sequence[Attempt]) -> str:
    """The last word on checked attempts, so that the output never ends on a wrong answer."""
    last = attempts[-1].result
    assert last.right_answer is not None
    if last.verdict != "correct":
        outcome = "The model did not give it."
    elif any(attempt.result.verdict == "incorrect" for attempt in attempts):
        outcome = "The model was right after it was shown the proof."
    else:
        outcome = "The model was right without seeing the proof."
    return f"Proved answer: {spoken(last.right_answer)}{proviso(last.solution)}. {outcome}"


def section(heading: str, lines: Sequence[str]) -> str:
    return f"{heading}:\n" + indent("\n".join(lines), "  ")
