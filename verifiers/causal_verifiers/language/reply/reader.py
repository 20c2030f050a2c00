"""What the reader of each form provides, and the statements that it finds."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from typing import ClassVar, Final, NamedTuple, cast

from causal_verifiers.answers import Answer
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.asked import Asked
from causal_verifiers.language.reply.clauses import Clause
from causal_verifiers.language.reply.markup import plain_text

HEDGE: Final = "\0hedge"  # stands for several answers at once, or a refusal to give one


class Weight(IntEnum):
    """How plainly a statement is offered as the answer."""

    UNMEANT = -1  # supposed, reported or said in passing: never the answer
    TENTATIVE = 0  # an example or a reason
    MENTIONED = 1  # "... leaves 0.26"
    IMPLIED = 2  # "A causes C"
    STATED = 3  # "Yes.", "adjust for Z", "so A causes C"
    CONCLUDED = 4  # "so yes"
    ANSWERED = 5  # "the answer is yes"


class Statement(NamedTuple):
    answer: Answer
    weight: Weight
    start: int = 0
    end: int = 0

    @classmethod
    def at(cls, match: re.Match[str], answer: Answer, weight: Weight) -> Statement:
        return cls(answer, weight, match.start(), match.end())


def joined(first: Answer, second: Answer) -> Answer:
    """Two parts of one list."""
    items = [*cast(list[object], first), *cast(list[object], second)]
    are_names = all(isinstance(item, str) for item in items)
    return sorted(set(cast(list[str], items))) if are_names else cast(Answer, items)


class Reader(ABC):
    """Reads one form of answer to one question."""

    # Whether differing statements are steps towards the last one, rather than a contradiction.
    shows_working: ClassVar[bool] = False
    # Whether the answer is a list, which later sentences can add to.
    lists: ClassVar[bool] = False

    def __init__(self, asked: Asked) -> None:
        self.asked = asked

    def at_a_glance(self, raw: str) -> Answer | None:
        """The answer, if the untidied text is so plainly one that nothing else need be tried."""
        return None

    def tidy(self, raw: str) -> str:
        """The text as `bare` and `statements` take it."""
        return self.asked.names.mask(plain_text(raw))

    @abstractmethod
    def bare(self, text: str, *, marked: bool) -> Answer | None:
        """The answer, if the text is that and no more. `marked`: the reply says that this is its answer."""

    @abstractmethod
    def statements(self, clause: Clause) -> Iterator[Statement]:
        """The answers that a clause puts forward, in order, with offsets into its text."""

    def continues_list(self, clause: Clause) -> bool:
        """Whether what the clause lists goes with what was listed before."""
        return self.lists and bool(cues.ADDITION.search(clause.text))

    def is_about_another_case(self, clause: Clause) -> bool:
        """Whether the clause opens by setting up a case that is not the question's."""
        return False

    def is_given(self, answer: Answer, clause: Clause) -> bool:
        """Whether the clause only puts one of the premises in other words."""
        return False

    def same(self, first: Answer, second: Answer) -> bool:
        """Whether two statements give one answer."""
        return first == second
