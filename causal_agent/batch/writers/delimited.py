"""CSV and TSV."""

import csv
import io
import re
from typing import IO

from causal_agent.batch.writers.lines import as_text
from causal_agent.batch.writers.table import Table

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d+)?%?")


def write_delimited(table: Table, file: IO[bytes], delimiter: str) -> None:
    text = io.TextIOWrapper(file, "utf-8", "backslashreplace", newline="")
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(map(_cell, table.header))
    writer.writerows(map(_cell, row) for row in table)
    text.detach()


def _cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front: CSV has no other way."""
    text = "" if value is None else as_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
