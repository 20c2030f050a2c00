"""The unit of work: some hundred rows, which a worker parses, checks, counts and writes out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from causal_agent.batch.checking import CheckedRow, Checks, check_row
from causal_agent.batch.columns import renamings
from causal_agent.batch.grouping import in_groups, text_size
from causal_agent.batch.report.tally import Tally
from causal_agent.batch.rows import Record, Row, as_row
from causal_agent.batch.writers.lines import json_line, table_line

CHUNK_ROWS = 500
CHUNK_CHARACTERS = 1 << 19


class Task(NamedTuple):
    """What to do with each chunk. lm-eval repeats a sample for each filter; only `counted_filter` counts."""

    checks: Checks
    for_table: bool = False
    counted_filter: object = None


class CheckedChunk(NamedTuple):
    lines: bytes
    tally: Tally


def in_chunks(records: Iterable[Record], most_rows: int = CHUNK_ROWS) -> Iterator[list[Record]]:
    return in_groups(records, most_rows, CHUNK_CHARACTERS, _size)


def _size(record: Record) -> int:
    return text_size(record.columns.values()) if isinstance(record, Row) else len(record[1])


def check_chunk(task: Task, chunk: list[Record]) -> CheckedChunk:
    lines, tally = [], Tally()
    for record in chunk:
        checked = check_row(as_row(record), task.checks)
        if task.for_table:
            lines.append(table_line(checked))
        else:
            if renamed := renamings(tuple(checked.fields), tuple(checked.row.columns)):
                tally.renamed.update(renamed)
            lines.append(json_line(checked, renamed))
        tally.add(checked, is_repeat=task.counted_filter is not None and _is_repeat(checked, task))
    # Half of a surrogate pair, as a cut-off emoji leaves, comes out as its JSON escape.
    return CheckedChunk("".join(lines).encode(errors="backslashreplace"), tally)


def _is_repeat(checked: CheckedRow, task: Task) -> bool:
    return checked.row.columns.get("filter", task.counted_filter) != task.counted_filter
