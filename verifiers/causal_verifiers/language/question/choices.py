"""Records where a text can be read in more than one way, so that each way can be tried."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

Option = TypeVar("Option")


# How another option stands to the first.
#   rival: as good, and the one that can be solved is preferred
#   peer: as good, and an undetermined one disagrees with a solved one
#   doubt: it can only count against the first
Standing = Literal["rival", "peer", "doubt"]


class Departure(NamedTuple):
    """Another option at one point of choice."""

    point: int
    option: int
    reason: str
    standing: Standing


class Choices:
    """One reading takes the first option everywhere, except at its one departure."""

    def __init__(self, departure: Departure | None = None) -> None:
        self._departure = departure
        self._points = 0
        self.alternatives: list[Departure] = []
        # Set where the text may say more than was read: unless solved, it is unreadable for this reason.
        self.unless_solved = ""

    def pick(self, options: Sequence[Option], reason: str, standing: Standing = "rival") -> Option:
        point = self._points
        self._points += 1
        self.alternatives += (Departure(point, option, reason, standing) for option in range(1, len(options)))
        if self._departure and self._departure.point == point:
            return options[self._departure.option]
        return options[0]

    def suspect(self, reason: str) -> bool:
        """False in the main reading, and True in one that is tried to see whether it matters."""
        return self.pick((False, True), reason, "doubt")
