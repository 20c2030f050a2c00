"""Parquet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

import pyarrow
import pyarrow.parquet

from causal_agent.batch.grouping import in_groups, text_size
from causal_agent.batch.writers.lines import as_text, encodable
from causal_agent.batch.writers.table import Table

ROWS_IN_A_GROUP = 4096
CHARACTERS_IN_A_GROUP = 1 << 23
_NO_ONE_TYPE = (pyarrow.ArrowException, OverflowError, UnicodeError, TypeError)
# The result's fields have these types even where every value is null.
FIELD_TYPES = {"reward": pyarrow.float64(), "gold_disagrees": pyarrow.bool_()} | dict.fromkeys(
    ("verdict", "expected", "given", "basis", "explanation", "error"), pyarrow.string()
)


def write_parquet(table: Table, file: IO[bytes], input_types: Mapping[str, Any]) -> None:
    """A column has the type that it had in a Parquet input, or else the one that fits all its values.

    Where none does, it is text.
    """
    known = dict(input_types)
    known.update((used, FIELD_TYPES[name]) for name, used in table.field_names.items() if name in FIELD_TYPES)
    types = [known.get(name, pyarrow.null()) for name in table.header]
    open_columns = [index for index, name in enumerate(table.header) if name not in known]
    for columns in _groups(table):
        for index in open_columns:
            types[index] = None if types[index] is None else _widened(types[index], columns[index])
    for columns in _groups(table):
        for index in open_columns:
            if types[index] is not None and not _holds(types[index], columns[index]):
                types[index] = None
    schema = pyarrow.schema(
        zip(table.header, (pyarrow.string() if kind is None else kind for kind in types), strict=True)
    )
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        for columns in _groups(table):
            arrays = list(map(typed_array, columns, schema.types))
            writer.write_batch(pyarrow.record_batch(arrays, schema=schema))


def typed_array(values: Sequence[object], kind: Any) -> Any:
    if kind == pyarrow.string():
        values = [None if value is None else encodable(as_text(value)) for value in values]
    elif "map<" in str(kind):
        values = list(map(_with_tuples, values))
    return pyarrow.array(values, kind)


def _with_tuples(value: object) -> object:
    """A map's entries have to be tuples, which JSON made into lists. Parquet limits the depth."""
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def _groups(table: Table) -> Iterator[list[Sequence[object]]]:
    for group in in_groups(table, ROWS_IN_A_GROUP, CHARACTERS_IN_A_GROUP, text_size):
        yield list(zip(*group, strict=True))


def _widened(kind: Any, values: Sequence[object]) -> Any:
    """A type for both, or None."""
    try:
        schemas = [pyarrow.schema({"": each}) for each in (kind, pyarrow.array(values).type)]
        return pyarrow.unify_schemas(schemas, promote_options="permissive").field(0).type
    except _NO_ONE_TYPE:
        return None


def _holds(kind: Any, values: Sequence[object]) -> bool:
    """Parquet has no empty struct, and a float does not hold every integer."""
    try:
        pyarrow.array(values, kind)
    except _NO_ONE_TYPE:
        return False
    return "struct<>" not in str(kind)
