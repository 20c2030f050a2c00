"""What an extractor finds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

Span = tuple[int, int]  # text[start:end]
_MOST_RIVALS = 100


class CannotExtract(ValueError):
    """The input, a setting or a model's files are not usable. The message says what to mend."""


@dataclass(frozen=True)
class Relation:
    """A causal claim that a sentence makes or mentions. Whether it is true is another matter."""

    cause: Span
    effect: Span
    signal: Span | None = None  # the connective, such as "led to"; it may lie inside either span
    sign: int = 1  # +1: brings about or raises the effect as it is worded; -1: prevents or reduces it
    negated: bool = False  # the sentence denies the link
    possible: bool = False  # hedged, modal, conditional, alleged or a mere aim
    purpose: bool = False  # the cause is a goal, as in "gathered to hold a rally"
    confidence: float = 1.0  # from 0 to 1
    found_by: str = ""  # "patterns", "tagger", "both" or a chat model's name

    def with_spans(self, move: Callable[[Span], Span]) -> Self:
        signal = self.signal and move(self.signal)
        return replace(self, cause=move(self.cause), effect=move(self.effect), signal=signal)


class Extractor(Protocol):
    @property
    def name(self) -> str: ...

    def extract(self, sentences: Sequence[str]) -> list[list[Relation]]:
        """Each sentence's relations, with offsets into that sentence."""


def overlap(first: Span, second: Span) -> bool:
    return max(first[0], second[0]) < min(first[1], second[1])


def agree(first: Relation, second: Relation) -> bool:
    """Whether two readings of one sentence are of the same link."""
    return overlap(first.cause, second.cause) and overlap(first.effect, second.effect)


def distinct(relations: Iterable[Relation]) -> list[Relation]:
    """The most confident reading of each link, in the order of the text."""
    kept: list[Relation] = []
    for relation in sorted(relations, key=lambda it: sorted([it.cause, it.effect])):
        # In this order, only the last few can reach as far as this one.
        rivals = [it for it in kept[-_MOST_RIVALS:] if agree(it, relation)]
        if all(it.confidence < relation.confidence for it in rivals):
            kept[-_MOST_RIVALS:] = [*(it for it in kept[-_MOST_RIVALS:] if it not in rivals), relation]
    return kept
