"""Checked rows as lines of JSON."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from causal_agent.batch.checking import CheckedRow

_TAG = "\0type"
_REVIVERS: dict[type, Callable[[str], object]] = {
    datetime: datetime.fromisoformat,
    date: date.fromisoformat,
    time: time.fromisoformat,
    timedelta: lambda seconds: timedelta(seconds=float(seconds)),
    Decimal: Decimal,
    bytes: b64decode,
}


def as_text(value: object) -> str:
    """A cell of any type as text: lists and objects as JSON, dates in ISO form, bytes in Base64."""
    match value:
        case str():
            return value
        case date() | time():
            return value.isoformat()
        case timedelta():
            return str(value.total_seconds())
        case bytes():
            return b64encode(value).decode()
        case bool() | list() | tuple() | dict():
            return _plain_json(value)
    return str(value)


def encodable(text: str) -> str:
    """Half of a surrogate pair, as a cut-off emoji leaves, becomes its JSON escape."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _tagged(value: object) -> object:
    kind = next((kind for kind in _REVIVERS if isinstance(value, kind)), None)
    return {_TAG: kind.__name__, "text": as_text(value)} if kind else as_text(value)


def _revived(value: dict[str, Any]) -> object:
    if _TAG not in value:
        return value
    return next(
        (read(value["text"]) for kind, read in _REVIVERS.items() if kind.__name__ == value[_TAG]), value
    )


_plain_json = json.JSONEncoder(ensure_ascii=False, default=as_text, check_circular=False).encode
_typed_json = json.JSONEncoder(ensure_ascii=False, default=_tagged, check_circular=False).encode


def json_line(checked: CheckedRow, renamed: Mapping[str, str]) -> str:
    """One object. A row that came as JSON keeps its own text, which is both exact and quick."""
    row, fields = checked.row, checked.fields
    if renamed:
        fields = {renamed.get(name, name): value for name, value in fields.items()}
    if row.source and row.columns:
        return f"{row.source[:-1]}, {_plain_json(fields)[1:]}\n"
    return f"{_plain_json({**row.columns, **fields})}\n"


def table_line(checked: CheckedRow) -> str:
    """The columns and the fields apart, since a table names a field once, with dates and the like typed."""
    return f"{_typed_json([checked.row.columns, checked.fields])}\n"


def read_table_lines(path: Path) -> Iterator[tuple[Mapping[str, object], Mapping[str, object]]]:
    decode = json.JSONDecoder(object_hook=_revived).decode
    with path.open(encoding="utf-8", newline="\n") as lines:
        yield from map(decode, lines)
