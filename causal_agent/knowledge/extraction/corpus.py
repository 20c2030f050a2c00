"""An annotated corpus, and scores against it by the overlap rule of Tan et al."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from scipy.optimize import linear_sum_assignment

from causal_agent.knowledge.extraction.relation import Relation, Span


class Example(NamedTuple):
    id: str
    text: str
    relations: list[Relation]


class Score(NamedTuple):
    right: int
    found: int
    annotated: int

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.annotated, 1)

    def __str__(self) -> str:
        precision, recall = (self.right / max(total, 1) for total in (self.found, self.annotated))
        return (
            f"precision {precision:.1%}, recall {recall:.1%}, "
            f"F1 {self.f1:.1%} ({self.right} right of {self.found} found; {self.annotated} annotated)"
        )


def read_corpus(path: Path) -> list[Example]:
    """JSON Lines of id, text and relations, each with the spans cause and effect, and perhaps signals."""
    with path.open(encoding="utf-8") as lines:
        return [
            Example(row["id"], row["text"], list(map(_annotation, row.get("relations", []))))
            for row in map(json.loads, lines)
        ]


def is_held_out(example: Example) -> bool:
    """An eighth of the documents. An id is that of its document, and then two numbers."""
    return crc32(example.id.rsplit("_", 2)[0].encode()) % 8 == 0


def _annotation(fields: dict[str, Any]) -> Relation:
    signal = tuple(fields["signals"][0]) if fields.get("signals") else None
    return Relation(tuple(fields["cause"]), tuple(fields["effect"]), signal)


def score(examples: Sequence[Example], found: Iterable[Sequence[Relation]]) -> Score:
    """A relation is right if its spans share a word with an annotated one's. They are matched one to one."""
    right = total = 0
    for example, relations in zip(examples, found, strict=True):
        matches = np.zeros((len(relations), len(example.relations)), dtype=int)
        for row, column in np.ndindex(matches.shape):
            ours, theirs = relations[row], example.relations[column]
            sides = (ours.cause, theirs.cause), (ours.effect, theirs.effect)
            matches[row, column] = all(_share_a_word(example.text, *spans) for spans in sides)
        right += int(matches[linear_sum_assignment(matches, maximize=True)].sum())
        total += len(relations)
    return Score(right, total, sum(len(example.relations) for example in examples))


def _share_a_word(text: str, first: Span, second: Span) -> bool:
    """At the same place in the sentence: a "the" in each is not enough."""
    return any(map(str.isalnum, text[max(first[0], second[0]) : min(first[1], second[1])]))
