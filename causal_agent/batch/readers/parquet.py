"""Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import pyarrow
import pyarrow.parquet

from causal_agent.batch.rows import BadFile, Row


def read_parquet(stream: IO[bytes]) -> tuple[int, dict[str, Any], Iterator[Row]]:
    """The number of rows, each column's Arrow type, and the rows."""
    with _explained():
        # With a buffer, pages are read as they are needed, however large a row group is.
        file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    return file.metadata.num_rows, {field.name: field.type for field in file.schema_arrow}, _rows(file)


def _rows(file: Any) -> Iterator[Row]:
    with _explained():
        batches = file.iter_batches(batch_size=1024, use_threads=False)
        for number, columns in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield Row(f"Row {number}", columns)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (pyarrow.ArrowException, OSError) as error:
        raise BadFile(f"It is not a sound Parquet file ({error}).") from None
