"""An article, and what makes two of them the same."""

import datetime
import hashlib
import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

_NOT_A_WORD = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Article:
    text: str
    date: datetime.date | None = None
    title: str = ""
    source: str = ""  # a publisher, an address, or the place in a file

    def __post_init__(self) -> None:
        """SQLite takes no half of a surrogate pair, and a graph has no use for the time of day."""
        for name in ("text", "title", "source"):
            object.__setattr__(self, name, getattr(self, name).encode(errors="replace").decode())
        if isinstance(self.date, datetime.datetime):
            object.__setattr__(self, "date", self.date.date())

    @property
    def digest(self) -> str:
        """Of the words alone, so that a copy with other spacing, quotes or details is the same article."""
        words = _NOT_A_WORD.sub(" ", unicodedata.normalize("NFKC", self.text).casefold()).strip()
        return hashlib.sha256(words.encode()).hexdigest()


class Draft(NamedTuple):
    """An article whose date is still as it was written, since the other dates may settle its meaning."""

    place: str
    text: str
    date: object
    title: str
    source: str
