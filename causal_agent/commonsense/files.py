"""Files of choice questions, and of known causes with their effects, in any format that `verify` reads."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count, islice, takewhile
from pathlib import Path
from typing import Any

from causal_agent.batch.checking import CheckedRow
from causal_agent.batch.columns import Chosen, plain_name, renamings
from causal_agent.batch.readers.source import Source, open_source
from causal_agent.batch.rows import BadFile, Row, as_row, is_blank, list_in
from causal_agent.batch.writers.lines import encodable, json_line, table_line
from causal_agent.batch.writers.output import Output
from causal_agent.commonsense.events import CannotJudge, ChoiceQuestion, Pair, check_event
from causal_agent.commonsense.judge import Choice, Judge

ROWS_PER_CHUNK = 64


def question_in(columns: Mapping[str, object]) -> ChoiceQuestion:
    """The choices are a list, a list written as text, or the columns choice1, choice2 and so on."""
    cells: dict[str, Any] = {plain_name(name): cell for name, cell in columns.items() if not is_blank(cell)}
    if missing := [name for name in ("premise", "ask") if name not in cells]:
        raise CannotJudge(f"The row has no {' and no '.join(missing)}.")
    cells |= {name.replace("_", ""): cell for name, cell in cells.items() if name.startswith("choice_")}
    numbered = takewhile(cells.__contains__, (f"choice{number}" for number in count(1)))
    choices = cells.get("choices", [cells[name] for name in numbered])
    if isinstance(choices, str):
        choices = list_in(choices)
    if not isinstance(choices, list):
        raise CannotJudge('choices must be a list, such as ["It rained.", "It was noon."].')
    return ChoiceQuestion(cells["premise"], str(cells["ask"]).strip().lower(), tuple(choices))


def read_columns(path: Path, with_column: str = "premise") -> list[Mapping[str, Any]]:
    """Every row of a file. Raises `BadFile` at the first that cannot be read."""
    with _opened(path, with_column) as source:
        rows = list(map(as_row, source.records()))
    if bad := next((row for row in rows if row.error), None):
        raise BadFile(f"{path}, {bad.place.lower()}: {bad.error}")
    return [row.columns for row in rows]


def read_pairs(path: Path) -> list[Pair]:
    """The columns cause and effect of a file."""
    rows = [{plain_name(name): cell for name, cell in row.items()} for row in read_columns(path, "cause")]
    return [
        Pair(*(check_event(row.get(side), f"The {side} in row {number} of {path}") for side in Pair._fields))
        for number, row in enumerate(rows, 1)
    ]


def judge_file(
    path: Path,
    destination: Path,
    make_judge: Callable[[], Judge],
    progress: Callable[[int, float], None],
    encoding: str = "utf-8",
) -> Counter[str]:
    """Writes each row back with its choice, and counts the rows "chosen", "undecided" and "bad".

    If the run is stopped, the rows that were done are written all the same.
    """
    output, counts, judge = Output(destination), Counter[str](), None
    with (
        _opened(path, "premise", encoding) as source,
        tempfile.TemporaryDirectory(dir=destination.resolve().parent) as folder,
    ):
        source.count_rows()
        rows, lines = map(as_row, source.records()), Path(folder, "rows.jsonl")
        try:
            with lines.open("w", encoding="utf-8", newline="\n") as file:
                while chunk := list(islice(rows, ROWS_PER_CHUNK)):
                    readings = list(map(_reading, chunk))
                    questions = [it for it in readings if isinstance(it, ChoiceQuestion)]
                    judge = judge or (make_judge() if questions else None)  # a wrong file loads no model
                    choices = iter(judge.choose(questions) if judge else [])
                    for row, reading in zip(chunk, readings, strict=True):
                        result = reading if isinstance(reading, str) else next(choices)
                        file.write(_line(CheckedRow(row, _fields(row, result, judge)), output))
                        counts[_outcome(result)] += 1
                    progress(counts.total(), source.share_read(counts.total()))
        finally:
            if counts:
                output.finished(lines, source.arrow_types).replace(destination.resolve())
    return counts


@contextmanager
def _opened(path: Path, with_column: str, encoding: str = "utf-8") -> Iterator[Source]:
    with open_source(path, Chosen(question=with_column), encoding, Path(tempfile.gettempdir())) as source:
        yield source


def _reading(row: Row) -> ChoiceQuestion | str:
    """The row's question, or what is wrong with it."""
    try:
        return row.error or question_in(row.columns)
    except CannotJudge as error:
        return str(error)


def _fields(row: Row, result: Choice | str, judge: Judge | None) -> dict[str, object]:
    if isinstance(result, str) or not judge:
        return {"choice": None, "error": f"{row.place}: {result}"}
    fields: dict[str, object] = {"choice": result.index, "estimated_by": judge.name}
    if result.estimates:
        fields["strengths"] = [estimate.strength for estimate in result.estimates]
    if any(estimate.grounds for estimate in result.estimates):
        fields["grounds"] = [estimate.grounds for estimate in result.estimates]
    return fields


def _outcome(result: Choice | str) -> str:
    if isinstance(result, str):
        return "bad"
    return "undecided" if result.index is None else "chosen"


def _line(checked: CheckedRow, output: Output) -> str:
    if output.is_table:
        return encodable(table_line(checked))
    return encodable(json_line(checked, renamings(tuple(checked.fields), tuple(checked.row.columns))))
