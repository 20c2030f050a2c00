"""The output file, in the format that its name asks for."""

import gzip
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, cast

from causal_agent.batch.formats import Format, format_named_by, require_library
from causal_agent.batch.rows import BadFile
from causal_agent.batch.writers.delimited import write_delimited
from causal_agent.batch.writers.table import Table


class Output:
    """Raises `BadFile` or `MissingExtra` at once if the file could not be written at the end."""

    def __init__(self, path: Path) -> None:
        self.format = format_named_by(path) or Format.JSONL
        self.is_table = self.format not in (Format.JSONL, Format.JSON)
        self._gzipped = path.suffix.lower() == ".gz"
        self.renamed: dict[str, str] = {}  # the fields whose names a table's own columns had taken
        require_library(self.format)
        if self._gzipped and self.format in (Format.XLSX, Format.PARQUET):
            raise BadFile(f"A .{self.format} file is compressed already. Leave .gz off {path}.")
        if path.suffix.lower() in (".xls", ".xlsm", ".ods"):
            raise BadFile(f"{path} cannot be written. For a spreadsheet, end its name in .xlsx or .csv.")
        if path.suffix.lower() in (".html", ".htm"):
            raise BadFile(f"{path} cannot be written. Give -o a .jsonl or .csv file, and this to --report.")

    def finished(self, lines: Path, input_types: Mapping[str, Any]) -> Path:
        """The file to move into place: the run's lines, or one that is made from them beside them."""
        if self.format is Format.JSONL and not self._gzipped:
            return lines
        converted = lines.with_name("output")
        try:
            with converted.open("wb") as raw:
                with ExitStack() as stack:
                    zipped = self._gzipped and stack.enter_context(gzip.GzipFile("", "wb", 6, raw, mtime=0))
                    self._convert(lines, cast(IO[bytes], zipped or raw), input_types)
                raw.flush()
                os.fsync(raw.fileno())
        except OSError:
            converted.unlink(missing_ok=True)  # it may be what filled the disk
            raise
        return converted

    def _table(self, lines: Path) -> Table:
        table = Table(lines)
        self.renamed = dict(table.renamed)
        return table

    def _convert(self, lines: Path, file: IO[bytes], input_types: Mapping[str, Any]) -> None:
        match self.format:
            case Format.CSV | Format.TSV:
                write_delimited(self._table(lines), file, "," if self.format is Format.CSV else "\t")
            case Format.XLSX:
                from causal_agent.batch.writers.excel import write_excel

                write_excel(self._table(lines), file)
            case Format.PARQUET:
                from causal_agent.batch.writers.parquet import write_parquet

                write_parquet(self._table(lines), file, input_types)
            case Format.JSON:
                with lines.open("rb") as source:
                    file.write(b"[")
                    file.writelines((b",\n" if n else b"\n") + line[:-1] for n, line in enumerate(source))
                    file.write(b"\n]\n")
            case Format.JSONL:
                with lines.open("rb") as source:
                    shutil.copyfileobj(source, file)
