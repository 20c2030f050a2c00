"""A file that holds an article to a row, in any format that `verify` reads."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from causal_agent.batch.columns import Chosen, plain_name
from causal_agent.batch.readers.source import open_source
from causal_agent.batch.rows import NoHeader, Row, as_row, is_blank
from causal_agent.knowledge.articles.article import Draft
from causal_agent.knowledge.errors import KnowledgeError

# Where a row has several of these, the first that is not blank counts.
_TEXT = "text body content full_text article_text maintext article story"
_DATE = """date published published_at publishedat published_date publish_date publication_date date_published
    datepublished date_publish pub_date pubdate datetime timestamp created_at time day"""
_TITLE = "title headline"
_SOURCE = "source publisher publication outlet url link id"


class Columns(NamedTuple):
    """The columns that the user named, which replace the usual ones."""

    text: str | None = None
    date: str | None = None


def read_table(path: Path, columns: Columns, encoding: str) -> Iterator[Draft | str]:
    """Each row's article, or why it has none. Raises `KnowledgeError` or `BadFile`."""
    texts = [plain_name(columns.text)] if columns.text else _TEXT.split()
    dates = [plain_name(columns.date)] if columns.date else _DATE.split()
    rows = _rows(path, texts, encoding)
    if columns.date and not any(dates[0] in row.columns for row in rows):
        raise KnowledgeError(f"{path} has no column {columns.date!r}.")
    for row in rows:
        place, text = f"{path}, {row.place.lower()}", _first(row.columns, texts)
        if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
            text = "\n\n".join(text)
        if row.error or not isinstance(text, str):
            yield f"{place}: {row.error or 'The row has no text.'}"
            continue
        title, source = (_named(_first(row.columns, names.split())) for names in (_TITLE, _SOURCE))
        yield Draft(place, text, _first(row.columns, dates), title, source or place)


def _rows(path: Path, texts: list[str], encoding: str) -> list[Row]:
    """With plain names for their columns. The readers find the header by one name, so each is tried."""
    rows: list[Row] = []
    for name in texts:
        try:
            with open_source(path, Chosen(question=name), encoding, Path(tempfile.gettempdir())) as source:
                rows = [
                    row._replace(columns={plain_name(name): cell for name, cell in row.columns.items()})
                    for row in map(as_row, source.records())
                ]
        except NoHeader:
            continue
        if not rows or any(text in row.columns for row in rows for text in texts):
            return rows
    if rows and rows[0].error:
        raise KnowledgeError(f"{path}, {rows[0].place.lower()}: {rows[0].error}")
    raise KnowledgeError(
        f"{path} has no column {' or '.join(map(repr, texts[:3]))}. Name the articles' column with "
        "--text-column or, if the file is not UTF-8, its --encoding."
    )


def _first(cells: Mapping[str, object], names: list[str]) -> object:
    return next((cells[name] for name in names if not is_blank(cells.get(name))), None)


def _named(cell: object) -> str:
    """News services give a source as an object with a name."""
    name = cell.get("name") if isinstance(cell, Mapping) else cell
    return "" if name is None else " ".join(str(name).split())
