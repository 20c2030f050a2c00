"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

from causal_agent.batch.columns import Chosen
from causal_agent.batch.readers.grid import MOST_TITLE_ROWS, Cells, is_header, no_header, rows_under
from causal_agent.batch.rows import NOT_TEXT, Row, is_undecoded

LONGEST_CELL = 1 << 22
_DELIMITERS = ",;\t|"


def read_delimited(text: IO[str], chosen: Chosen) -> Iterator[Row]:
    """The delimiter is the one that makes a header of a line near the top."""
    csv.field_size_limit(max(LONGEST_CELL, csv.field_size_limit()))
    first = ""
    for number, line in enumerate(islice(text, MOST_TITLE_ROWS), 1):
        first = first or line.strip()
        splits = {mark: _cells(line[:LONGEST_CELL], mark) for mark in _DELIMITERS}
        if fitting := [mark for mark in _DELIMITERS if is_header(splits[mark], chosen)]:
            delimiter = max(fitting, key=lambda mark: len(splits[mark]))
            yield from rows_under(splits[delimiter], _lines(text, number, delimiter))
            return
    if first:
        raise no_header(first, chosen)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


class _Feed:
    """Lines for the parser, which remembers those of the current row and can take some back."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.taken: list[str] = []
        self.returned: deque[str] = deque()

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        self.taken.append(self.returned.popleft() if self.returned else next(self._text))
        return self.taken[-1]


def _lines(text: IO[str], lines_before: int, delimiter: str) -> Iterator[tuple[str, Cells] | Row]:
    feed = _Feed(text)
    reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        feed.taken.clear()
        place = f"Line {lines_before + 1}"
        try:
            cells = next(reader, None)
        except csv.Error as error:
            # A stray quote swallows the lines after it. They are read again, so it costs one row.
            feed.returned.extendleft(reversed(feed.taken[1:]))
            lines_before += 1
            line = feed.taken[0].rstrip("\r\n")
            if delimiter == "\t":  # many programs write TSV with no quoting at all
                yield place, line.split("\t")
            else:
                yield Row(place, {"raw": line}, f"The row's quotes do not pair up ({error}).")
            continue
        if cells is None:
            return
        lines_before += len(feed.taken)
        source = "".join(feed.taken)
        if source.strip() == "```":  # the end of a pasted block
            continue
        yield Row(place, {"raw": source.strip()}, NOT_TEXT) if is_undecoded(source) else (place, cells)
