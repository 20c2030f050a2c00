"""Edges as two columns, cause then effect: CSV or TSV, with or without a header."""

import csv
import re

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.formats.edge_list import NameList
from causal_verifiers.graph.formats.graph_file import GraphFile, numbered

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
# Any other column, such as a type or a weight, could change what an edge means.
_REMARKS = re.compile(r"(?:note|remark|comment|reference|citation|description|id)s?", re.IGNORECASE)

Row = tuple[str, list[str]]  # where it is, and its cells


def read_table(text: str) -> GraphFile:
    rows = _rows(text)
    if _is_matrix(rows):
        raise Unreadable(
            "An adjacency matrix does not say whether its rows or its columns are the causes. "
            "Write one a -> b a line, or two columns titled from and to."
        )
    names = NameList()
    header = next((index for index, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    columns = _named_columns(rows[header][1]) if rows else None
    remarks: set[int] = set()
    if columns:
        names.builder.notes += (f"{where} is read as a title." for where, _ in rows[:header])
        titles, rows = rows[header][1], rows[header + 1 :]
        remarks = {index for index, title in enumerate(titles) if _REMARKS.fullmatch(title)}
        names.builder.notes += (f"The column {titles[index]} is not used." for index in sorted(remarks))
        # R and pandas number the rows in a first column that has no title.
        if not titles[0] and all(cells[0].isdigit() for _, cells in rows):
            remarks.add(0)
    else:
        first = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        columns = first, first + 1
        names.builder.notes.append("The table has no header: each row is read as a cause, then its effect.")
    known = {*columns, *remarks}
    for where, cells in rows:
        if _named_columns(cells) == columns:
            continue  # the header again, where two files were joined
        if extra := [cell for index, cell in enumerate(cells) if cell and index not in known]:
            raise Unreadable(
                f'{where} has "{extra[0]}" in a third column. Remove the column, or title it Notes.'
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


def _is_matrix(rows: list[Row]) -> bool:
    """A row of names over a square of noughts and ones, perhaps with the names down its side too."""
    size = len(rows) - 1
    return (
        size > 1
        and all(
            len(cells) in (size, size + 1) and set(cells[-size:]) <= {"0", "1", "0.0", "1.0"}
            for _, cells in rows[1:]
        )
        and _named_columns(rows[0][1]) is None
    )


def _rows(text: str) -> list[Row]:
    """The rows that are not blank, split at the delimiter that divides the most of them."""
    lines = [
        "" if line.lstrip().startswith("#") or re.fullmatch("sep=.", line) else line.rstrip()
        for line in text.split("\n")
    ]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in unquoted))
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return [
            (numbered(reader.line_num, lines[reader.line_num - 1]), [cell.strip() for cell in cells])
            for cells in reader
            if "".join(cells).strip()
        ]
    except csv.Error as error:
        raise Unreadable(
            f"Line {reader.line_num} is not a row of a table. Check its quotes: {error}."
        ) from error


def _named_columns(cells: list[str]) -> tuple[int, int] | None:
    """The columns of the cause and the effect, if this row is a header."""
    words = ["" if cell.isdigit() else _FILLER.sub("", cell.lower()) for cell in cells]
    for cause, effect in sorted(_HEADERS):
        if cause in words and effect in words:
            return words.index(cause), words.index(effect)
    return None
