"""Joins the output of OpenAI Batch or `vllm run-batch` to its input."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from causal_agent.batch.rows import BadFile, Record, Row, as_row


def joined(responses: Iterable[Record], requests: Iterable[Record]) -> Iterator[Row]:
    """Each response with its request's body as `request`, and then the requests that got no response."""
    with closing(sqlite3.connect("")) as index:  # a temporary database, which spills to disk
        index.execute("CREATE TABLE requests (id TEXT PRIMARY KEY, body TEXT, answered INTEGER DEFAULT 0)")
        for request in map(as_row, requests):
            _add(index, request)
        for row in map(as_row, responses):
            key = json.dumps(row.columns.get("custom_id"))
            found = index.execute("SELECT body FROM requests WHERE id = ?", (key,)).fetchone()
            if not found:
                yield row._replace(error=row.error or f"No request has the custom_id {key}.")
                continue
            index.execute("UPDATE requests SET answered = 1 WHERE id = ?", (key,))
            yield Row(row.place, {**row.columns, "request": row.columns.get("request", json.loads(found[0]))})
        for key, body in index.execute("SELECT id, body FROM requests WHERE NOT answered ORDER BY rowid"):
            columns = {"custom_id": json.loads(key), "request": json.loads(body), "response": None}
            yield Row(f"Request {key}", columns | {"error": None})


def _add(index: sqlite3.Connection, request: Row) -> None:
    where = f"{request.place} of the requests"
    if request.error or "custom_id" not in request.columns or "body" not in request.columns:
        raise BadFile(f"{where}: {request.error or 'A request needs a custom_id and a body.'}")
    key, body = (json.dumps(request.columns[name]) for name in ("custom_id", "body"))
    try:
        index.execute("INSERT INTO requests (id, body) VALUES (?, ?)", (key, body))
    except sqlite3.IntegrityError:
        raise BadFile(f"{where} repeats the custom_id {key}, so its response cannot be told.") from None
