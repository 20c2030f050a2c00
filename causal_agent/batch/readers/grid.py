"""Rows of cells, as a spreadsheet holds them: perhaps a title, then a header, then data."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from causal_agent.batch.columns import Chosen, plain_name, question_names
from causal_agent.batch.rows import NoHeader, Row, is_blank

MOST_TITLE_ROWS = 50
Cells = Sequence[object]


def is_header(cells: Cells, chosen: Chosen) -> bool:
    names = question_names(chosen)
    return any(isinstance(cell, str) and plain_name(cell) in names for cell in cells)


def no_header(first_row: str, chosen: Chosen) -> NoHeader:
    wanted = repr(chosen.question) if chosen.question else "'question', 'prompt' or 'problem'"
    advice = (
        "If that row is garbled, save the file as UTF-8."
        if chosen.question
        else "Name the questions' column with --question-column, or, if that row is garbled, the --encoding."
    )
    return NoHeader(f"No row at its top has a column {wanted}. The first is: {first_row[:200]!r}. {advice}")


def rows_under(header: Cells, lines: Iterable[tuple[str, Cells] | Row]) -> Iterator[Row]:
    """A row for each place that has a filled cell. Where files were joined, a repeated header is skipped."""
    names = column_names(header)
    # An untitled column is kept only in the rows that use it, since most are empty margins.
    untitled = [name for name, title in zip(names, header, strict=True) if is_blank(title)]
    for line in lines:
        if isinstance(line, Row):
            yield line
            continue
        place, cells = line
        if all(map(is_blank, cells)) or cells == header:
            continue
        columns = dict(zip_longest(names, cells[: len(names)]))
        for name in untitled:
            if is_blank(columns[name]):
                del columns[name]
        extra = {
            f"column {number}": cell
            for number, cell in enumerate(cells[len(names) :], len(names) + 1)
            if not is_blank(cell)
        }
        error = "The row has more cells than the header. Put quotes around text that holds the delimiter."
        yield Row(place, columns | extra, error if extra else None)


def column_names(header: Cells) -> list[str]:
    """A name for each column, where titles may be blank or repeated."""
    names: dict[str, None] = {}
    for number, title in enumerate(header, 1):
        name = f"column {number}" if is_blank(title) else str(title)
        while name in names:
            name = f"{name} (column {number})"
        names[name] = None
    return list(names)
