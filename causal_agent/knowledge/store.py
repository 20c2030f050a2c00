"""The graph's file: one SQLite database, which says what it is and which version. See schema.sql."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

import numpy as np

from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.topics.embedding import Vectors

APPLICATION_ID = int.from_bytes(b"CaKG")
VERSION = 1
LOCK_WAIT_SECONDS = 60
_STORED_FLOAT = np.dtype("<f2")


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Raises `KnowledgeError` unless the file is a graph of this version, or if SQLite fails later."""
    if not path.is_file():
        raise KnowledgeError(
            f"There is no graph {path}. Make one with: causal-agent kg build ARTICLES -o {path}"
        )
    with _connected(path) as database:
        identity, version = (
            database.execute(f"PRAGMA {it}").fetchone()[0] for it in ("application_id", "user_version")
        )
        if identity != APPLICATION_ID:
            raise KnowledgeError(f"{path} is not a knowledge graph that `kg build` made.")
        if version != VERSION:
            raise KnowledgeError(
                f"{path} is in version {version} of the format, and this program reads version {VERSION}. "
                "Upgrade the program, or build the graph again under another name."
            )
        yield database


def create(path: Path, settings: Mapping[str, str]) -> None:
    """Writes an empty graph into an empty file."""
    schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
    with _connected(path) as database:
        database.executescript(
            f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {schema}"
        )
        database.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())
        database.commit()


def setting(database: sqlite3.Connection, name: str) -> str:
    return str(database.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()[0])


def require_embedder(database: sqlite3.Connection, name: str) -> None:
    if name != (own := setting(database, "embedder")):
        raise KnowledgeError(f"The graph was built with the embedder {own}, and cannot be used with {name}.")


def packed(vector: Vectors) -> bytes:
    return vector.astype(_STORED_FLOAT).tobytes()


def unpacked(vectors: Sequence[bytes]) -> Vectors:
    flat = np.frombuffer(b"".join(vectors), _STORED_FLOAT).astype(np.float32)
    return flat.reshape(len(vectors), -1 if vectors else 0)


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Even a reader may have to write, to undo what a killed writer left half done."""
    address = f"{path.resolve().as_uri()}?mode=rw"
    try:
        connection = sqlite3.connect(address, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=True)
        with closing(connection) as database:
            yield database
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise KnowledgeError(f"{path} is not a knowledge graph that `kg build` made.") from None
        raise KnowledgeError(f"{path} cannot be used: {error}.") from None
