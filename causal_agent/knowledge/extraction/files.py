"""Adds the column `relations` to a file of texts."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from causal_agent.batch.checking import CheckedRow
from causal_agent.batch.columns import Chosen, plain_name, renamings
from causal_agent.batch.readers.source import open_source
from causal_agent.batch.rows import NOT_TEXT, BadFile, Row, as_row, is_blank
from causal_agent.batch.writers.lines import as_text, encodable, json_line, table_line
from causal_agent.batch.writers.output import Output
from causal_agent.knowledge.extraction.relation import Extractor, Relation
from causal_agent.knowledge.extraction.texts import relations_in

# Enough sentences to fill batches of equal length, and few enough for progress to show.
CHARACTERS_PER_CHUNK = 40_000
_PLAIN_TEXT = (".txt", ".md")


class Texts(NamedTuple):
    """Where the texts are. A plain text file is one row, with the single column `column`."""

    path: Path
    column: str = "text"
    encoding: str = "utf-8"


class _Rows(NamedTuple):
    rows: Iterator[Row]
    share_read: Callable[[int], float]
    arrow_types: dict[str, Any]


def extract_file(
    texts: Texts,
    destination: Path,
    make_extractor: Callable[[], Extractor],
    progress: Callable[[int, float], None],
    counts: Counter[str],
) -> None:
    """`counts` gets the "rows", the "bad" ones, the "relations", and the rows where that name is "taken".

    If the run is stopped, the rows that were done are written all the same.
    """
    extractor = cache(make_extractor)  # on first use, so that a wrong file loads no model
    with _opened(texts) as source, _writer(destination, source.arrow_types) as write:
        for chunk in _chunks(source.rows, texts.column):
            usable = [text for _, text in chunk if text is not None]
            found = iter(relations_in(usable, extractor()) if usable else [])
            for row, text in chunk:
                relations = None if text is None else next(found)
                write(CheckedRow(row, _fields(row, relations, texts.column)))
                is_taken = "relations" in map(plain_name, row.columns)
                counts.update(
                    rows=1, bad=int(text is None), relations=len(relations or []), taken=int(is_taken)
                )
            progress(counts["rows"], source.share_read(counts["rows"]))


@contextmanager
def _writer(destination: Path, arrow_types: dict[str, Any]) -> Iterator[Callable[[CheckedRow], None]]:
    output = Output(destination)

    def write(checked: CheckedRow) -> None:
        renamed = renamings(tuple(checked.fields), tuple(checked.row.columns))
        file.write(encodable(table_line(checked) if output.is_table else json_line(checked, renamed)))

    with tempfile.TemporaryDirectory(dir=destination.resolve().parent) as folder:
        lines = Path(folder, "rows.jsonl")
        try:
            with lines.open("w", encoding="utf-8", newline="\n") as file:
                yield write
        finally:
            if lines.stat().st_size:
                output.finished(lines, arrow_types).replace(destination.resolve())


@contextmanager
def _opened(texts: Texts) -> Iterator[_Rows]:
    if texts.path.suffix.lower() not in _PLAIN_TEXT:
        chosen = Chosen(question=texts.column)
        with open_source(texts.path, chosen, texts.encoding, Path(tempfile.gettempdir())) as source:
            source.count_rows()
            yield _Rows(map(as_row, source.records()), source.share_read, source.arrow_types)
        return
    try:
        text = texts.path.read_bytes().decode(texts.encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise BadFile(f"{texts.path}: {NOT_TEXT.replace('row', 'file')}") from None
    yield _Rows(iter([Row("The file", {texts.column: text})]), float, {})


def _chunks(rows: Iterator[Row], column: str) -> Iterator[list[tuple[Row, str | None]]]:
    chunk, size = [], 0
    for row in rows:
        text = _text_of(row, column)
        chunk.append((row, text))
        size += max(len(text or ""), 100)
        if size >= CHARACTERS_PER_CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _text_of(row: Row, column: str) -> str | None:
    """An empty cell is an empty text."""
    names = [name for name in row.columns if plain_name(name) == plain_name(column)]
    if row.error or not names:
        return None
    cell = row.columns[column if column in names else names[0]]
    if isinstance(cell, list | dict | bytes):
        return None
    return "" if is_blank(cell) else as_text(cell)


def _fields(row: Row, relations: list[Relation] | None, column: str) -> dict[str, object]:
    if relations is None:
        reason = row.error or f"The row has no text in a column {column!r}."
        return {"relations": None, "error": f"{row.place}: {reason}"}
    return {"relations": [asdict(it) | {"confidence": round(it.confidence, 3)} for it in relations]}
