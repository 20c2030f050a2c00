"""JSON Lines in and out."""

import json
from collections.abc import Iterable, Iterator, Mapping

from causal_agent.batch.rows import Row


def read_rows(lines: Iterable[bytes]) -> Iterator[Row]:
    """A row for each line that is not blank. A line that cannot be read is kept in the column `raw`."""
    for number, line in enumerate(lines, 1):
        try:
            if not (text := line.decode("utf-8-sig").strip()):
                continue
            columns = json.loads(text)
        except UnicodeDecodeError:
            error = "The line is not UTF-8 text. Save the file as UTF-8."
        except (ValueError, RecursionError) as cause:
            reason = (
                f"{cause.msg}: character {cause.pos + 1}"
                if isinstance(cause, json.JSONDecodeError)
                else cause
            )
            error = f"The line is not JSON ({reason}). Write one JSON object a line."
        else:
            if isinstance(columns, dict):
                yield Row(number, columns)
                continue
            error = "The line is JSON, but not an object. Write one JSON object a line."
        yield Row(number, {"raw": line.decode("utf-8-sig", "backslashreplace").strip()}, error)


def encode_row(columns: Mapping[str, object]) -> bytes:
    # Half of a surrogate pair, as a cut-off emoji leaves, comes out as its JSON escape.
    return f"{json.dumps(columns, ensure_ascii=False)}\n".encode(errors="backslashreplace")
