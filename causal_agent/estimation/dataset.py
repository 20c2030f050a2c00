"""The columns of a file that belong to a graph's variables."""

from __future__ import annotations

import io
import re
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from causal_agent.batch.columns import Chosen, plain_name
from causal_agent.batch.readers.source import Source, open_source
from causal_agent.batch.rows import BadFile, NoHeader, Row, as_row
from causal_agent.estimation.cells import Cell, marks_shown, tidy_cell
from causal_agent.estimation.column import Array, Column, read_column
from causal_agent.extras import MissingExtra
from causal_verifiers import CausalGraph
from causal_verifiers.errors import Invalid, Unreadable

MAX_ROWS = 2_000_000
_SUMMARY = re.compile(r"(?:grand |sub)?totals?:?|sum|mean|average", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """Where the data are: in a file of any format that `verify` reads, or in the text of one."""

    source: Path | str
    encoding: str = "utf-8-sig"


@dataclass
class Dataset:
    """`faults` say why a column cannot be used, which matters only if it is needed."""

    size: int
    columns: dict[str, Column] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __contains__(self, name: object) -> bool:
        return name in self.columns or name in self.faults

    def __getitem__(self, name: str) -> Column:
        if name not in self.columns:
            raise Invalid(self.faults.get(name) or f"The data have no column for {name}.{self._others()}")
        return self.columns[name]

    def complete(self, names: Iterable[str]) -> Array:
        """Which rows have a value for each of these variables."""
        rows = np.ones(self.size, dtype=bool)
        for name in names:
            rows &= ~np.isnan(self[name].values)
        return rows

    def observing(self, graph: CausalGraph) -> tuple[CausalGraph, list[str]]:
        """The graph in which every variable without a column is unobserved, and notes that say so."""
        absent = [name for name in graph.observed if name not in self]
        notes = [f"Unobserved, for want of a column: {', '.join(absent)}.{self._others()}"] if absent else []
        if ignored := sorted(name for name in graph.latent if name in self):
            notes.append(f"Marked as unobserved, so their columns are not used: {', '.join(ignored)}.")
        latent = [*sorted(graph.latent), *absent]
        return CausalGraph(graph.edges, nodes=graph.nodes, bidirected=graph.bidirected, latent=latent), notes

    def _others(self) -> str:
        listed = ", ".join(self.unused[:12]) + ", ..." * (len(self.unused) > 12)
        return f" Columns that match no variable: {listed}." if listed else ""


def read_dataset(table: Table, variables: Sequence[str]) -> Dataset:
    """Names match in any letter case, and with spaces for underscores. Raises `Unreadable` or `Invalid`."""
    rows = _best_sheet(_rows(table, variables), variables)
    notes = []
    last = {cell.strip() for cell in rows[-1].columns.values() if isinstance(cell, str)}
    for label in filter(_SUMMARY.fullmatch, sorted(last)):
        if len(rows) > 1 and not any(label in row.columns.values() for row in rows[:-1]):
            notes.append(f'{rows.pop().place}, "{label}", is taken for a summary and left out.')
            break
    headers = _headers(rows)
    header_of = _matched(headers, variables)
    cells: dict[str, list[Cell]] = {
        name: [tidy_cell(row.columns.get(header)) for row in rows] for name, header in header_of.items()
    }
    marks = marks_shown({cell for column in cells.values() for cell in column if isinstance(cell, str)})
    dataset = Dataset(len(rows), unused=[it for it in headers if it not in header_of.values()], notes=notes)
    places = [row.place for row in rows]
    for name, column in cells.items():
        if any(cell is not None for cell in column):
            try:
                dataset.columns[name] = read_column(name, column, places, marks)
            except Invalid as fault:
                dataset.faults[name] = str(fault)
    return dataset


def _rows(table: Table, variables: Sequence[str]) -> list[Row]:
    """The readers find a table by one name in its header, so each variable is tried in turn.

    If the name is not there, a text file has no header, and a JSON document is taken for a single row.
    """
    rows: list[Row] = []
    for name in variables:
        with suppress(NoHeader):
            rows = _rows_under(name, table)
        if len(rows) > 1:
            break
    if rows:
        return rows
    raise Unreadable(
        f"No row at the top of the data names a variable of the graph ({', '.join(variables[:12])}). "
        "Give the table a header with those names or, if the file is not UTF-8, name its --encoding."
    )


def _rows_under(header: str, table: Table) -> list[Row]:
    source, chosen = table.source, Chosen(question=header)
    try:
        if isinstance(source, str):
            text = io.BytesIO(source.strip().encode(errors="replace"))
            return _sound_rows(Source(Path("The table"), text, chosen, "utf-8"))
        with open_source(source, chosen, table.encoding, Path(tempfile.gettempdir())) as file:
            return _sound_rows(file)
    except NoHeader:
        raise
    except (BadFile, MissingExtra, LookupError) as error:
        raise Unreadable(str(error)) from None
    except OSError as error:
        raise Unreadable(f"The data file {source} cannot be opened: {error.strerror}.") from None


def _sound_rows(source: Source) -> list[Row]:
    rows: list[Row] = []
    for row in map(as_row, source.records()):
        if row.error:
            raise Unreadable(f"{row.place} of the data cannot be read. {row.error}")
        if len(rows) == MAX_ROWS:
            raise Invalid(f"The data have more than {MAX_ROWS:,} rows, which is the limit.")
        rows.append(row)
    if not rows:
        raise Invalid("The data have no rows.")
    return rows


def _best_sheet(rows: list[Row], variables: Sequence[str]) -> list[Row]:
    """Of a workbook's sheets, the one that has most of the variables."""
    sheets: dict[str, list[Row]] = {}
    for row in rows:
        sheets.setdefault(row.place.partition(" of ")[2], []).append(row)
    found = {sheet: len(_matched(_headers(part), variables)) for sheet, part in sheets.items()}
    best = [sheet for sheet, count in found.items() if count == max(found.values())]
    if len(best) > 1:
        raise Invalid(f"The sheets {' and '.join(best)} both hold these variables. Save one by itself.")
    return sheets[best[0]]


def _headers(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(header for row in rows for header in row.columns))


def _matched(headers: list[str], variables: Sequence[str]) -> dict[str, str]:
    """Each variable's header. One that is spelled just like a variable belongs to that variable alone."""
    header_of: dict[str, str] = {}
    for name in variables:
        alike = [it for it in headers if plain_name(it) == plain_name(name) and it not in variables]
        alike = [name] if name in headers else alike
        if alike[1:] or any(it.startswith(f"{header} (column ") for header in alike for it in headers):
            raise Invalid(f"The data have more than one column for {name}. Keep one.")
        if alike and alike[0] in header_of.values():
            raise Invalid(f"The column {alike[0]} fits two variables of the graph. Spell it like one.")
        if alike:
            header_of[name] = alike[0]
    return header_of
