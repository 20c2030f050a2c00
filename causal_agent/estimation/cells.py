"""Cells as people write them: numbers in either decimal convention, and the words for "missing"."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from causal_agent.batch.rows import is_blank

DecimalMark = Literal[".", ","]

_MISSING = frozenset(
    ["na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n", ".", "?", "-", "--", "–", "—"]
)
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group}'’ ]\d{{2}})*(?:[{group}'’ ]\d{{3}})+|\d+)(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_UNIT = re.compile(r" ?[$€£¥%] ?")
_LONGEST_NUMBER = 60

Cell = float | str | None


def tidy_cell(cell: object) -> Cell:
    """A number that the file stored as one, text with single spaces, or None where the value is missing."""
    if is_blank(cell):
        return None
    if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool) and -1e100 < cell < 1e100:
        return float(cell)
    text = " ".join(str(cell).split())
    return None if text.casefold() in _MISSING else text


def number_in(text: str, mark: DecimalMark) -> float | None:
    """The number as written, less any currency or percent sign. None if the text is not one."""
    text = _UNIT.sub("", text).replace("−", "-")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = f"-{text[1:-1]}"
    if len(text) > _LONGEST_NUMBER or not _NUMBER[mark].fullmatch(text):
        return None
    number = float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
    return number if abs(number) < 1e100 else None


def marks_shown(texts: Iterable[str]) -> set[DecimalMark]:
    """The decimal marks that some text can only be using. "1,234" shows neither."""
    shown: set[DecimalMark] = set()
    for text in texts:
        if "," in text or ("." in text and "." not in shown):
            with_point, with_comma = number_in(text, "."), number_in(text, ",")
            if (with_point is None) != (with_comma is None):
                shown.add("," if with_point is None else ".")
    return shown
