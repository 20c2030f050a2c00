"""The ways in which one JSON object holds a whole table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from causal_agent.batch.columns import Chosen, dig, plain_name, question_names, renamings
from causal_agent.batch.readers.grid import column_names


def rows_in(value: object, chosen: Chosen) -> Sequence[object]:
    """The rows of the table that the value is, or of the tables that it wraps; or else the value itself."""
    if not isinstance(value, dict):
        return [value]
    if (rows := _table(value, chosen)) is not None:
        return rows
    if _has_question(value, chosen):
        return [value]
    tables = {name: rows for name, part in value.items() if (rows := _table(part, chosen))}
    if len(tables) > 1:  # such as one for each model or split
        return [_with("section", name, row) for name, rows in tables.items() for row in rows]
    return next(iter(tables.values()), [value])


def _table(value: object, chosen: Chosen) -> Sequence[object] | None:
    if isinstance(value, list):
        return value if value and _has_question(value[0], chosen) else None
    if not isinstance(value, dict):
        return None
    if _has_question(value, chosen):
        return _by_columns(value) if _is_by_columns(value, chosen) else None
    if _is_split(value):
        names, index = column_names(value["columns"]), value.get("index")
        rows = [dict(zip(names, cells, strict=True)) for cells in value["data"]]
        return _with_ids(index, rows) if isinstance(index, list) and len(index) == len(rows) else rows
    if 2 * sum(_has_question(row, chosen) for row in value.values()) > len(value):
        return _with_ids(list(value), list(value.values()))
    return None


def _has_question(row: object, chosen: Chosen) -> bool:
    if not isinstance(row, dict):
        return False
    is_nested = chosen.question is not None and dig(row, *chosen.question.split(".")) is not None
    return is_nested or not question_names(chosen).isdisjoint(map(plain_name, row))


def _is_split(value: Mapping[str, Any]) -> bool:
    """pandas' "split": the names of the columns, and each row as a list."""
    names, data = value.get("columns"), value.get("data")
    if not (isinstance(names, list) and isinstance(data, list)):
        return False
    return all(isinstance(cells, list) and len(cells) == len(names) for cells in data)


def _is_by_columns(value: Mapping[str, Any], chosen: Chosen) -> bool:
    """Each column is a list, or has pandas' index for its keys. One row may be all lists and objects too."""
    columns, names = list(value.values()), question_names(chosen)
    asked = next((cells for name, cells in value.items() if plain_name(name) in names), None)
    if not asked or not all(isinstance(column, list | dict) for column in columns):
        return False
    if _is_message(asked) or (isinstance(asked, list) and _is_message(asked[0])):
        return False
    if isinstance(asked, list) or all(map(str.isdecimal, asked)):
        return True
    return len(columns) > 1 and all(isinstance(it, dict) and it.keys() == asked.keys() for it in columns)


def _is_message(cell: object) -> bool:
    return isinstance(cell, dict) and ("role" in cell or "from" in cell)


def _by_columns(value: Mapping[str, Any]) -> Sequence[object]:
    columns = {name: dict(_cells(column)) for name, column in value.items()}
    ids = list(dict.fromkeys(key for column in columns.values() for key in column))
    return _with_ids(ids, [{name: column.get(key) for name, column in columns.items()} for key in ids])


def _cells(column: list[object] | dict[str, object]) -> Iterator[tuple[str, object]]:
    if isinstance(column, list):
        return ((str(number), cell) for number, cell in enumerate(column))
    return iter(column.items())


def _with_ids(ids: Sequence[object], rows: Sequence[object]) -> Sequence[object]:
    """Ids are kept, unless they only count the rows from 0."""
    if all(str(key) == str(number) for number, key in enumerate(ids)):
        return rows
    return [_with("id", key, row) for key, row in zip(ids, rows, strict=True)]


def _with(name: str, cell: object, row: object) -> object:
    """The row with one more column in front, unless it says the same already."""
    if not isinstance(row, dict):
        return {name: cell, "raw": row}
    if name in row and str(row[name]) == str(cell):
        return row
    return {renamings((name,), tuple(row)).get(name, name): cell, **row}
