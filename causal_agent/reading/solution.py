"""A solution that rests on a model's reading of the question."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from causal_agent.reading.statements import Span
from causal_verifiers import Solution

READ_BY_MODEL = (
    "A model read this question, and may have misread it. The proof holds for that reading: confirm it."
)


class Restatement(NamedTuple):
    """What one span of the user's text was taken to say; nothing, if `read_as` is empty."""

    span: Span
    read_as: tuple[str, ...]
    read_by: str


@dataclass(frozen=True, repr=False)
class ModelReadSolution(Solution):
    """`restated` is the question in words that the grammar reads: correct it, and ask again."""

    restated: str
    restatements: tuple[Restatement, ...]

    def reading_lines(self) -> list[str]:
        return [f"{it.span.text} => {' '.join(it.read_as) or '(nothing)'}" for it in self.restatements]

    def reading_json(self) -> dict[str, object]:
        spans = [
            {**it.span._asdict(), "read_as": list(it.read_as), "read_by": it.read_by}
            for it in self.restatements
        ]
        return {"restated": self.restated, "spans": spans}


def rests_on_a_model(solution: Solution) -> bool:
    """True also of a later question on premises that a model read."""
    return READ_BY_MODEL in solution.assumptions
