"""Bounds the work of checking one completion, whatever it holds."""

from enum import IntEnum

MAX_EFFORT = 200_000


class Cost(IntEnum):
    """In units of about the work of reading one character of prose."""

    SENTENCE = 45
    NUMBER = 55
    NEW_WORD = 6  # of a clause that the completion has not had before, which is parsed
    READING = 35
    LOOKUP = 4
    QUERY = 25
    FORMULA = 1_500
    FEW_PATHS = 3_000
    LISTING = 8_000  # at most


class Effort:
    """Work is counted whether or not a cache saves it, so that the result is always the same."""

    def __init__(self) -> None:
        self._left = MAX_EFFORT

    @property
    def is_used_up(self) -> bool:
        return self._left < 0

    def spend(self, units: int) -> bool:
        """Whether that much was left."""
        self._left -= units
        return self._left >= 0
