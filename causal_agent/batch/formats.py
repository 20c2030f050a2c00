"""The file formats, by name."""

from enum import StrEnum
from pathlib import Path

from causal_agent.extras import require_extra


class Format(StrEnum):
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"
    PARQUET = "parquet"


_SUFFIXES = {f".{format}": format for format in Format} | {
    ".ndjson": Format.JSONL,
    ".tab": Format.TSV,
    ".xlsm": Format.XLSX,
    ".pq": Format.PARQUET,
}
_LIBRARIES = {Format.XLSX: "openpyxl", Format.PARQUET: "pyarrow"}


def format_named_by(path: Path) -> Format | None:
    return _SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def require_library(format: Format) -> None:
    if format in _LIBRARIES:
        require_extra("tables", _LIBRARIES[format], f"A .{format} file")
