"""The line that gives an answer, and the shortening of long lists."""

from causal_agent.reading.solution import rests_on_a_model
from causal_verifiers import Solution
from causal_verifiers.answers import spoken
from causal_verifiers.queries.base import Finding

MOST_LINES = 40
_NO_ANSWER = {
    "undetermined": "Answer: it cannot be determined",
    "invalid": "No answer: the question is invalid",
    "unreadable": "No answer: the question could not be read",
}


def answer_line(solution: Solution) -> str:
    outcome = solution.outcome
    line = f"Answer: {spoken(outcome.answer)}" if isinstance(outcome, Finding) else _NO_ANSWER[outcome.status]
    return line + proviso(solution)


def proviso(solution: Solution) -> str:
    return ", if a model read the question rightly" if rests_on_a_model(solution) else ""


def abridged(lines: list[str]) -> list[str]:
    """Long lists lose their middle: a graph's last lines say what is unobserved."""
    if len(lines) <= MOST_LINES:
        return lines
    half = MOST_LINES // 2
    return [*lines[:half], f"... {len(lines) - 2 * half} more ...", *lines[-half:]]
