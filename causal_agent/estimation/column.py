"""One variable's values."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causal_agent.estimation.cells import Cell, DecimalMark, marks_shown, number_in
from causal_verifiers.errors import Invalid

Array = NDArray[Any]

MOST_NUMERIC_LEVELS = 10  # a column of numbers with more values than this is continuous
MOST_CATEGORIES = 100
_NO = re.compile(
    r"0|no|false|none|never|absent|control|placebo|negative|off|low|(?:no[nt]? |non-).+|un.{3,}ed"
)
_TRUTH = {"0": 0, "no": 0, "false": 0, "1": 1, "yes": 1, "true": 1}


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are numbers, or positions in `labels` if there are any. NaN stands for a missing value."""

    name: str
    values: Array
    labels: tuple[str, ...] = ()

    @cached_property
    def levels(self) -> Array:
        return np.unique(self.values[~np.isnan(self.values)])

    @property
    def is_discrete(self) -> bool:
        return bool(self.labels) or len(self.levels) <= MOST_NUMERIC_LEVELS

    @property
    def is_yes_or_no(self) -> bool:
        """Whether there are two values, of which the first plainly means "no"."""
        words = [self.label(level).casefold() for level in self.levels[:3]]
        return [_means_no(word, words) for word in words] == [True, False]

    def at(self, rows: Array) -> Column:
        return replace(self, values=self.values[rows])

    def label(self, level: float) -> str:
        return self.labels[int(level)] if self.labels else f"{level:.10g}"

    def listing(self) -> str:
        return ", ".join(map(self.label, self.levels[:12])) + ", ..." * (len(self.levels) > 12)

    def level_named(self, text: str) -> float:
        """The value that a question calls `text`. Raises `Invalid` if the column has no such value."""
        word = text.casefold()
        named = (
            [level for level in self.levels if self.label(level).casefold() == word] if self.labels else []
        )
        number = None if self.labels else number_in(text, ".")
        if number is not None and (number in self.levels or not self.is_discrete):
            named = [number]
        if not named and word in _TRUTH and self.is_yes_or_no:
            named = [self.levels[_TRUTH[word]]]
        if not named:
            raise Invalid(f"{self.name} is never {text} in the data. Its values are {self.listing()}.")
        return float(named[0])

    def as_numbers(self) -> Array:
        """A matrix: the values themselves, or an indicator for each category but the first."""
        return self.indicators() if self.labels else self.values[:, None]

    def indicators(self) -> Array:
        return np.equal.outer(self.values, self.levels[1:]).astype(float)


def read_column(name: str, cells: Sequence[Cell], places: Sequence[str], marks: set[DecimalMark]) -> Column:
    """`marks` are the decimal marks seen in the whole table. Raises `Invalid` rather than guess."""
    texts = list(dict.fromkeys(cell for cell in cells if isinstance(cell, str)))

    def fault(text: str, advice: str) -> Invalid:
        return Invalid(f'{places[cells.index(text)]} has "{text[:40]}" for {name}. {advice}')

    marks = (marks_shown(texts) or marks) if "," in marks else marks
    numbers = {text: number_in(text, "," if marks == {","} else ".") for text in texts}
    words = [text for text, number in numbers.items() if number is None and text.casefold() != "none"]
    numeric = sum(isinstance(cell, float) or (cell and numbers[cell]) is not None for cell in cells)
    if 2 * numeric < sum(cell is not None for cell in cells) and words:
        return _categories(name, cells)
    if words:
        raise fault(words[0], "The column's other values are numbers. Mend it, or leave the cell empty.")
    if len(marks) != 1 and (unclear := [text for text in texts if "," in text]):
        raise fault(unclear[0], "The comma may mark decimals or thousands. Write 1.234 or 1234.")
    return Column(name, np.array([numbers[it] if isinstance(it, str) else it for it in cells], dtype=float))


def _categories(name: str, cells: Sequence[Cell]) -> Column:
    """Letter case does not tell categories apart. One that means "no" comes first."""
    texts = [f"{cell:.10g}" if isinstance(cell, float) else cell for cell in cells]
    spelling = {text.casefold(): text for text in reversed(texts) if text}
    if len(spelling) > MOST_CATEGORIES:
        raise Invalid(
            f'{name} holds {len(spelling):,} different texts, such as "{next(iter(spelling))[:40]}". '
            f"A variable needs numbers, or at most {MOST_CATEGORIES} categories."
        )
    order = sorted(spelling, key=lambda word: (not _means_no(word, spelling), word))
    position = {word: index for index, word in enumerate(order)}
    values = np.array([text and position[text.casefold()] for text in texts], dtype=float)
    return Column(name, values, tuple(spelling[word] for word in order))


def _means_no(word: str, others: Collection[str]) -> bool:
    """Some words mean no only beside their opposite: "nonsmoker", but not "university"."""
    opposite = "y" if word == "n" else re.sub("^(?:un|non)-?", "", word)
    return _NO.fullmatch(word) is not None or (opposite != word and opposite in others)
