"""JSON Lines, and JSON documents."""

import json
import re
from collections.abc import Iterator
from typing import IO

from causal_agent.batch.columns import Chosen
from causal_agent.batch.readers.json_tables import rows_in
from causal_agent.batch.rows import NOT_TEXT, BadFile, Record, Row, is_undecoded, row_of

_BLOCK = 1 << 18
_BETWEEN_VALUES = re.compile(r"(?:[\s,]+|(?:#|//)[^\r\n]*+[\r\n]|```\w*)*+")
_NO_ROW = re.compile(r"\s*(?:$|#|//|```)")  # a blank line, a comment, or the fence of a pasted block
_CHAT = re.compile(r'\[\s*\{\s*"role"\s*:\s*"(?:system|developer|user)"')  # an array that is one row
_LONGEST_TOKEN = 16  # an error this near the end of a block may only be a number or an escape cut in two


def read_json(text: IO[str], chosen: Chosen, *, named_lines: bool) -> Iterator[Record]:
    """People give either kind of file either extension, so the first line tells which this is."""
    head = text.read(_BLOCK)
    head = head[_next_value(head, 0) :].strip().removesuffix("```").rstrip().replace("\r", "\n")
    first, _, rest = head.partition("\n")
    text.seek(0)
    is_spread = first.rstrip().endswith(("[", "{", ","))
    is_whole = not rest and (first.startswith("[") or not named_lines)
    if first.startswith(("[", "{")) and (is_spread or is_whole):
        rows = (
            row for value in _values(text, unwrap=not _CHAT.match(head)) for row in rows_in(value, chosen)
        )
        return (_row(f"Item {number}", row) for number, row in enumerate(rows, 1))
    return (record for record in enumerate(text, 1) if not _NO_ROW.match(record[1]))


def _row(place: str, value: object) -> Row:
    if isinstance(value, _Undecoded):
        return Row(place, {"raw": str(value)}, NOT_TEXT)
    return row_of(place, value)


class _Undecoded(str):
    """The text of a value that is not in the file's encoding."""


def _values(text: IO[str], *, unwrap: bool) -> Iterator[object]:
    """The items of the file's array, or its values one after another, with only one in memory at a time."""
    decoder = json.JSONDecoder()
    buffer, position, lines_before = text.read(_BLOCK), 0, 0
    in_array = False
    while True:
        position = _next_value(buffer, position)
        if unwrap and buffer.startswith("]" if in_array else "[", position):
            in_array, position = not in_array, position + 1
            continue
        try:
            value, end = decoder.raw_decode(buffer, position)
        except json.JSONDecodeError as error:
            may_go_on = error.pos > len(buffer) - _LONGEST_TOKEN or error.msg.startswith("Unterminated")
            if more := may_go_on and text.read(max(_BLOCK, len(buffer) - position)):
                lines_before += buffer.count("\n", 0, position)
                buffer, position = buffer[position:] + more, 0
                continue
            if position == len(buffer) and not in_array:
                return
            raise BadFile(f"Line {lines_before + error.lineno} is not JSON ({error.msg}).") from None
        except (ValueError, RecursionError) as error:
            raise BadFile(f"It is not JSON ({error}).") from None
        yield _Undecoded(source) if is_undecoded(source := buffer[position:end]) else value
        position = end


def _next_value(text: str, position: int) -> int:
    between = _BETWEEN_VALUES.match(text, position)
    return between.end() if between else position
