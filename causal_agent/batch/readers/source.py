"""An input file, whatever its format."""

import codecs
import gzip
import hashlib
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, cast

from causal_agent.batch.columns import Chosen
from causal_agent.batch.formats import Format, format_named_by, require_library
from causal_agent.batch.readers.delimited import read_delimited
from causal_agent.batch.readers.json_text import read_json
from causal_agent.batch.rows import BadFile, Record, Row

STANDARD_INPUT = Path("-")
_SIGNATURES = {b"PAR1": Format.PARQUET, b"PK\x03\x04": Format.XLSX}
_JSON_OPENING = re.compile(r"\s*(?:[\[{]|```json)")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ARCHIVES = (".zip", ".bz2", ".xz", ".zst", ".7z", ".tar", ".tgz", ".tar.gz")


class Source:
    """After `records` has ended, `damage` says why the end of the file could not be read, if so."""

    def __init__(self, path: Path, file: IO[bytes], chosen: Chosen, encoding: str) -> None:
        self.name = "standard input" if path == STANDARD_INPUT else str(path)
        self.digest = hashlib.file_digest(cast(io.BufferedReader, file), "sha256").hexdigest()
        self.damage: str | None = None
        self.arrow_types: dict[str, Any] = {}  # a Parquet file's columns, for an output that keeps them
        self._named = format_named_by(path)
        self._file, self._size = file, file.tell()
        self._chosen = chosen
        self._encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
        self._row_count: int | None = None

    def count_rows(self) -> None:
        """Makes `share_read` exact, for the price of reading the file once more."""
        self._row_count = sum(1 for _ in self.records())

    def share_read(self, rows: int) -> float:
        """How far through the file its first `rows` rows are, given that they have just been read."""
        return min(1.0, rows / self._row_count if self._row_count else self._file.tell() / (self._size or 1))

    def records(self) -> Iterator[Record]:
        """Raises `BadFile` if not even one can be read."""
        started = False
        try:
            for record in self._read():
                started = True
                yield record
        except (BadFile, EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
            if not started:
                kind = type(error) if isinstance(error, BadFile) else BadFile
                raise kind(f"{self.name} cannot be read. {error}") from None
            self.damage = f"The rest of {self.name} cannot be read. {error}"
            yield Row("After the last row", {}, self.damage)

    def _read(self) -> Iterator[Record]:
        if self.name.lower().endswith(_ARCHIVES):
            raise BadFile("Only gzip is unpacked. Unpack it first, or pipe its content to standard input.")
        stream = self._file
        stream.seek(0)
        if _peek(stream).startswith(b"\x1f\x8b"):
            stream = cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
        start = _peek(stream)
        if start == _OLD_EXCEL:
            raise BadFile("It is an old or password-protected Excel file. Save it as .xlsx or .csv.")
        if format := _SIGNATURES.get(start):
            require_library(format)
        if format is Format.PARQUET:
            from causal_agent.batch.readers.parquet import read_parquet

            self._row_count, self.arrow_types, rows = read_parquet(stream)
            yield from rows
        elif format is Format.XLSX:
            from causal_agent.batch.readers.excel import read_excel

            yield from read_excel(stream, self._chosen)
        else:
            text = io.TextIOWrapper(stream, self._encoding, "surrogateescape", newline="")
            try:
                yield from self._read_text(text)
            finally:
                if not text.closed:
                    text.detach()  # or it would close the file

    def _read_text(self, text: IO[str]) -> Iterator[Record]:
        opens_as_json = _JSON_OPENING.match(text.read(4096))
        text.seek(0)
        named_json = self._named in (Format.JSON, Format.JSONL)
        if named_json or (self._named is None and opens_as_json):
            return read_json(text, self._chosen, named_lines=self._named is Format.JSONL)
        return read_delimited(text, self._chosen)


@contextmanager
def open_source(path: Path, chosen: Chosen, encoding: str, scratch: Path) -> Iterator[Source]:
    """A pipe is first copied to a nameless file in `scratch`, so that it can be recognised and reread."""
    with ExitStack() as stack:
        file: IO[bytes] = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        if path == STANDARD_INPUT or not os.path.isfile(path):
            copy = stack.enter_context(tempfile.TemporaryFile(dir=scratch))
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            file = copy
        yield Source(path, file, chosen, encoding)


def _peek(stream: IO[bytes]) -> bytes:
    start = stream.read(4)
    stream.seek(0)
    return start
