"""An estimate, as JSON and in words that cannot be taken for a proof."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Literal

from causal_verifiers import CausalGraph

Conclusion = Literal["yes", "no", "unclear"]

_CONCLUSIONS: dict[Conclusion, str] = {
    "yes": "The data point to yes.",
    "no": "The data point to no.",
    "unclear": "The data do not settle it: the interval allows either answer.",
}


@dataclass(frozen=True)
class Estimate:
    """`answer` estimates `quantity`, and `crude` is the same number with no regard for the graph.

    `conclusion` is there for a question that asks yes or no. `rows` counts those "in_file", those "used"
    and those left out as "incomplete".
    """

    answer: float
    interval: tuple[float, float]
    quantity: str
    method: str
    how: str
    formula: str
    crude: float | None
    rows: dict[str, int]
    assumptions: list[str]
    warnings: list[str]
    graph: CausalGraph
    question: str
    conclusion: Conclusion | None = None
    status: Literal["estimated"] = "estimated"

    @property
    def headline(self) -> str:
        low, high = self.interval
        return f"{rounded(self.answer)} (95% interval {rounded(low)} to {rounded(high)})"

    @property
    def explanation(self) -> str:
        crude = "" if self.crude is None else f" Ignoring the graph gives a crude {rounded(self.crude)}."
        conclusion = f"{_CONCLUSIONS[self.conclusion]} " if self.conclusion else ""
        return (
            f"{conclusion}This is an estimate, not a proof: {self.quantity} is about {self.headline}. "
            f"It comes from {self.rows['used']:,} of {self.rows['in_file']:,} rows, by {self.how}.{crude}"
        )

    def to_json(self) -> dict[str, object]:
        fields = {
            name: value for name, value in asdict(self).items() if name not in ("how", "graph", "question")
        }
        problem = {"graph": self.graph.to_json(), "question": self.question}
        return {"status": self.status, **fields, "explanation": self.explanation, "problem": problem}


def rounded(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.3g}"
