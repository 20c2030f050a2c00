"""Edges as two columns, cause then effect: CSV or TSV, with or without a header."""

import csv
import re

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.edge_list import NameList
from causal_verifiers.graph.formats.graph_file import GraphFile

_HEADERS = {
    ("from", "to"),
    ("source", "target"),
    ("source", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("cause", "effect"),
    ("parent", "child"),
    ("tail", "head"),
    ("start", "end"),
    ("1", "2"),  # after "node", "var" or "variable"
}
_FILLER = re.compile(r"node|variable|var|name|\bid\b|[\W_]")

Row = tuple[str, list[str]]  # where it is, and its cells


def read_table(text: str) -> GraphFile:
    rows = _rows(text)
    names = NameList()
    header = next((index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    columns = _named_columns(rows[header][1]) if rows else None
    if columns:
        names.builder.notes += (f"{where} is read as a title." for where, _ in rows[:header])
        titles, rows = rows[header][1], rows[header + 1 :]
        # R and pandas number the rows in a first column that has no title.
        if not titles[0] and all(cells[0].isdigit() for _, cells in rows):
            rows = [(where, ["", *cells[1:]]) for where, cells in rows]
    else:
        first = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        columns = first, first + 1
    for where, cells in rows:
        if _named_columns(cells) == columns:
            continue  # the header again, where two files were joined
        if extra := [cell for index, cell in enumerate(cells) if cell and index not in columns]:
            raise Unreadable(
                f'{where} has "{extra[0]}" in a third column. Keep only the cause and the effect.'
            )
        ends = [cells[index] for index in columns if index < len(cells) and cells[index]]
        nodes = [names.add(end, where, alone=len(ends) == 1) for end in ends]
        if len(nodes) == 2:
            names.builder.add_edges(nodes[:1], "->", nodes[1:])
    file = names.build()
    if not file.graph.edges:
        raise Unreadable(
            "No edge was found. Write one a -> b a line, or two columns, dagitty, DOT, Mermaid, GML or BIF."
        )
    return file


def _rows(text: str) -> list[Row]:
    """The rows that are not blank, split at the delimiter that divides the most of them."""
    lines = [
        (f'Line {number} ("{line.strip()[:120]}")', line)
        for number, line in enumerate(text.splitlines(), 1)
        if not line.lstrip().startswith("#") and not re.fullmatch("sep=.", line)
    ]
    unquoted = [re.sub(r'"[^"]*"', "", line) for _, line in lines]
    delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in unquoted))
    rows = []
    for where, line in lines:
        try:
            cells = next(csv.reader([line.rstrip()], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise Unreadable(f"{where} is not a row of a table: {error}.") from error
        if any(cell.strip() for cell in cells):
            rows.append((where, [cell.strip() for cell in cells]))
    return rows


def _named_columns(cells: list[str]) -> tuple[int, int] | None:
    """The columns of the cause and the effect, if this row is a header."""
    words = ["" if cell.isdigit() else _FILLER.sub("", cell.lower()) for cell in cells]
    for cause, effect in sorted(_HEADERS):
        if cause in words and effect in words:
            return words.index(cause), words.index(effect)
    return None
