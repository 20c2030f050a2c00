"""A row of a file, whatever the file's format."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

NOT_TEXT = "The row is not text in this encoding. Save the file as UTF-8, or name its --encoding."


class BadRow(ValueError):
    """A row cannot be checked. The message says what to mend."""


class BadFile(ValueError):
    """A file cannot be read or written as asked. The message says what to mend."""


class NoHeader(BadFile):
    """No row at the top of a table has the column that was looked for."""


class Reply(NamedTuple):
    """What a model wrote for a row that came without a completion."""

    model: str
    text: str
    cut_off: bool


class Row(NamedTuple):
    """The columns found at a place such as "Line 3". With an `error`, they hold what could be saved.

    `source` is the row's own JSON, where that is still true of it. `holds_reply` says that the reply
    went into one of the columns.
    """

    place: str
    columns: Mapping[str, object]
    error: str | None = None
    source: str | None = None
    reply: Reply | None = None
    holds_reply: bool = False


# A line of JSON travels with its number and unparsed, so that the workers share the parsing.
Record = Row | tuple[int, str]


def as_row(record: Record) -> Row:
    if isinstance(record, Row):
        return record
    number, line = record
    place, text = f"Line {number}", line.strip().removeprefix("\ufeff")  # a mark where two files were joined
    text = text.removesuffix(",").rstrip()
    if is_undecoded(text):
        return Row(place, {"raw": text}, NOT_TEXT)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as cause:
        reason = (
            f"{cause.msg}: character {cause.pos + 1}" if isinstance(cause, json.JSONDecodeError) else cause
        )
        return Row(place, {"raw": text}, f"The line is not JSON ({reason}). Write one JSON object a line.")
    return row_of(place, value, text)


def row_of(place: str, value: object, source: str | None = None) -> Row:
    """The row that a JSON value stands for: an object, or a bare list of chat messages."""
    if isinstance(value, dict):
        return Row(place, value, source=source)
    if isinstance(value, list) and value and isinstance(value[0], dict) and "role" in value[0]:
        return Row(place, {"messages": value})
    return Row(place, {"raw": source or json.dumps(value)}, "The row is JSON, but not an object.")


def list_in(cell: str) -> list[object] | None:
    """The list that a table's cell holds as text: in JSON, or in Python's notation, as pandas writes it."""
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return value if isinstance(value := read(cell), list) else None
    return None


def is_undecoded(text: str) -> bool:
    """Whether the text holds bytes that its encoding did not allow, which decoding keeps as surrogates."""
    return not text.isascii() and len(text.encode(errors="ignore")) < len(text.encode(errors="replace"))


def is_blank(cell: object) -> bool:
    if isinstance(cell, str):
        return not cell or cell.isspace()
    return cell is None or (isinstance(cell, float) and cell != cell)
