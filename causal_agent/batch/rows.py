"""A row of a file, whatever the file's format."""

from collections.abc import Mapping
from dataclasses import dataclass


class BadRow(ValueError):
    """A row cannot be checked. The message says what to mend."""


@dataclass(frozen=True)
class Row:
    """The columns found at one line. With an `error`, they only hold what could be saved of it."""

    line: int
    columns: Mapping[str, object]
    error: str | None = None

    def column_named(self, name: str) -> str | None:
        """This row's spelling of a lower-case name, which may differ in case or have spaces around it."""
        if name in self.columns:
            return name
        spellings = [column for column in self.columns if _plain(column) == name]
        if len(spellings) > 1:
            raise BadRow(f"The columns {' and '.join(map(repr, spellings))} both mean {name!r}. Keep one.")
        return spellings[0] if spellings else None

    def get(self, name: str) -> object:
        column = self.column_named(name)
        return None if column is None else self.columns[column]

    def free_names(self, wanted: Mapping[str, object]) -> dict[str, str]:
        """For each wanted name, one that no column has: itself, or itself with "result_" in front."""
        taken = set(map(_plain, self.columns))
        names = {}
        for name in wanted:
            free = name
            while free in taken:
                free = f"result_{free}"
            names[name] = free
        return names


def _plain(column: str) -> str:
    return column.strip().lower()
