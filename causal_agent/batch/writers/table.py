"""Checked rows as one table."""

from collections.abc import Iterator
from pathlib import Path

from causal_agent.batch.columns import renamings
from causal_agent.batch.writers.lines import as_text, encodable, read_table_lines

# These hold a text, a number or a list by turns, and a column has one type.
_OF_ANY_TYPE = ("expected", "given")


class Table:
    """Every column that any row has, then the result's fields. It can be read more than once."""

    def __init__(self, lines: Path) -> None:
        self._lines = lines
        self._columns: dict[str, object] = {}
        self._fields: dict[str, object] = {}
        for columns, fields in read_table_lines(lines):
            self._columns.update(columns)
            self._fields.update(fields)
        self.renamed = renamings(tuple(self._fields), tuple(self._columns))
        self.field_names = {name: self.renamed.get(name, name) for name in self._fields}
        self.header = [*map(encodable, self._columns), *self.field_names.values()]

    def __iter__(self) -> Iterator[list[object]]:
        for columns, fields in read_table_lines(self._lines):
            texts = {name: as_text(fields[name]) for name in _OF_ANY_TYPE if fields.get(name) is not None}
            yield [*map(columns.get, self._columns), *map({**fields, **texts}.get, self._fields)]
