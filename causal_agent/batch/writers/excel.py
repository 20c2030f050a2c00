"""Excel workbooks."""

import math
import re
from datetime import date, time, timedelta
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from openpyxl.cell import WriteOnlyCell

from causal_agent.batch.writers.lines import as_text, encodable
from causal_agent.batch.writers.table import Table

ROWS_IN_A_SHEET = 1_048_575
LONGEST_CELL = 32_767  # in UTF-16 units
_EXACT_BELOW = 10**15
# What XML cannot hold, and text that looks like the escape for it.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_excel(table: Table, file: IO[bytes]) -> None:
    """Text that overfills a cell goes on in further columns, and rows go on in further sheets."""
    widths = [1] * len(table.header)
    for row in table:
        widths = [max(width, len(_parts(value))) for width, value in zip(widths, row, strict=True)]
    header = [
        f"{name} (part {part + 1})" if part else name
        for name, width in zip(table.header, widths, strict=True)
        for part in range(width)
    ]
    workbook = openpyxl.Workbook(write_only=True)
    rows = iter(table)
    for number, first in enumerate(rows, 1):
        sheet = workbook.create_sheet(f"Results {number}" if number > 1 else "Results")
        sheet.freeze_panes = "A2"
        sheet.append([_cell(sheet, _parts(name)[0]) for name in header])
        for row in chain([first], islice(rows, ROWS_IN_A_SHEET - 1)):
            parts = (
                (_parts(value) + [None] * width)[:width] for value, width in zip(row, widths, strict=True)
            )
            sheet.append([_cell(sheet, part) for part in chain.from_iterable(parts)])
    workbook.save(file)


def _parts(value: object) -> list[object]:
    """The value itself if Excel holds it exactly; otherwise its text, in pieces that fit a cell."""
    is_number = isinstance(value, int | float) and abs(value) < _EXACT_BELOW and math.isfinite(value)
    is_moment = isinstance(value, date | time | timedelta) and not getattr(value, "tzinfo", None)
    if value is None or is_number or is_moment:
        return [value]
    text = encodable(as_text(value))
    if len((escaped := _escaped(text)).encode("utf-16-le")) <= 2 * LONGEST_CELL:
        return [escaped]
    size = LONGEST_CELL // (1 if escaped == text and text.isascii() else len("_x0000_"))
    return [_escaped(text[start : start + size]) for start in range(0, len(text), size)]


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _cell(sheet: Any, value: Any) -> object:
    if not (isinstance(value, str) and value.startswith(("=", "#"))):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # or it would be a formula, or an error such as #N/A
    return cell
