"""What the weights are trained on: rows of e-CARE and delta-CAUSAL, less anything that is held out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from causal_agent.commonsense.events import Pair, words
from causal_agent.commonsense.files import question_in

Columns = Mapping[str, Any]

NOT_CAUSAL, DEFEATED, CAUSAL, SUPPORTED = 0.0, 0.2, 0.7, 1.0


@dataclass
class Examples:
    strengths: dict[Pair, float] = field(default_factory=dict)
    orders: list[tuple[Pair, Pair]] = field(default_factory=list)  # the stronger, then the weaker

    def add_choice(self, row: Columns, *, reversed_too: bool) -> None:
        wrong = question_in(row).pairs
        right = wrong.pop(row["answer"])
        self._add(right, [*wrong, right.reversed()] if reversed_too else wrong)

    def add_defeasible(self, row: Columns, *, reversed_too: bool) -> None:
        pair = Pair(row["cause"], row["premise"])
        supported, defeated = pair.given(row["supporter"]), pair.given(row["defeater"])
        self._add(pair, [pair.reversed()] if reversed_too else [])
        self.strengths |= {supported: SUPPORTED, defeated: DEFEATED}
        self.orders += [(supported, pair), (pair, defeated)]

    def _add(self, causal: Pair, others: list[Pair]) -> None:
        self.strengths |= {**dict.fromkeys(others, NOT_CAUSAL), causal: CAUSAL}
        self.orders += [(causal, other) for other in others]


def unrelated_to(held_out: Iterable[Columns], rows: Sequence[Columns]) -> list[Columns]:
    """The rows that share no sentence with a held-out row, whatever its case and punctuation."""
    taken = {sentence for row in held_out for sentence in _sentences(row)}
    return [row for row in rows if taken.isdisjoint(_sentences(row))]


def _sentences(row: Columns) -> list[tuple[str, ...]]:
    return [
        tuple(words(text)) for text in (row["premise"], *row["choices"], row.get("cause", row["premise"]))
    ]
