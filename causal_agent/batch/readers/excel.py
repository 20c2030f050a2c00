"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from causal_agent.batch.columns import Chosen
from causal_agent.batch.readers.grid import MOST_TITLE_ROWS, Cells, is_header, no_header, rows_under
from causal_agent.batch.rows import BadFile, Row


def read_excel(stream: IO[bytes], chosen: Chosen) -> Iterator[Row]:
    """The rows of every visible sheet that has a column of questions. A formula gives its saved value."""
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other parts that are not read
    found, first = False, ""
    try:
        workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            lines = _lines(sheet) if sheet.sheet_state == "visible" else iter(())
            for _, cells in islice(lines, MOST_TITLE_ROWS):
                first = first or ", ".join(str(cell) for cell in cells if cell is not None)
                if is_header(cells, chosen):
                    found = True
                    # A note beside a sheet's table is no sign of a broken row, as it is in a text file.
                    yield from (row._replace(error=None) for row in rows_under(cells, lines))
                    break
    except (BadZipFile, KeyError, ParseError, ValueError) as error:
        raise BadFile(f"It is not a sound .xlsx workbook ({error}).") from None
    if not found:
        raise no_header(first, chosen)


def _lines(sheet: Any) -> Iterator[tuple[str, Cells]]:
    sheet.reset_dimensions()  # some programs state too small a size, which would drop rows
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        yield f"Row {number} of {sheet.title}", [unescape(c) if isinstance(c, str) else c for c in cells]
