"""Finds the articles in files and folders."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from causal_agent.batch.formats import format_named_by
from causal_agent.batch.rows import BadFile
from causal_agent.knowledge.articles.article import Article, Draft
from causal_agent.knowledge.articles.dates import DateOrder, settle_dates
from causal_agent.knowledge.articles.tables import Columns, read_table
from causal_agent.knowledge.articles.text_files import read_text_file
from causal_agent.knowledge.errors import KnowledgeError

TEXT_SUFFIXES = (".txt", ".text", ".md")
_FORMATS = "text (.txt, .md) or a table (.jsonl, .json, .csv, .tsv, .xlsx, .parquet)"


@dataclass
class Reading:
    articles: list[Article] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # what was skipped or left undated, and why

    def _keep(self, found: Iterable[Draft | str], order: DateOrder | None) -> None:
        """Takes drafts whose dates are one column."""
        drafts = []
        for draft in found:
            if isinstance(draft, str):
                self.warnings.append(f"Skipped {draft}")
            elif not draft.text.strip():
                self.warnings.append(f"Skipped {draft.place}: It has no text.")
            else:
                drafts.append(draft)
        dates = settle_dates({draft.place: draft.date for draft in drafts if draft.date is not None}, order)
        for place, text, date, title, source in drafts:
            if date is not None and place not in dates:
                self.warnings.append(f"Kept undated {place}: {date!r:.80} is not a day, month and year.")
            self.articles.append(Article(text, dates.get(place), title, source))


def read_articles(
    *paths: str | os.PathLike[str],
    date_order: DateOrder | None = None,
    text_column: str | None = None,
    date_column: str | None = None,
    encoding: str = "utf-8-sig",
) -> Reading:
    """The articles of these files, and of the files in and below these folders.

    A bad row, or a bad file in a folder, costs a warning. Raises `KnowledgeError` if a file that was named
    cannot be read, if a date is ambiguous, or if there is no article at all.
    """
    reading, text_files = Reading(), list[Draft]()
    for named in map(Path, paths):
        for path in _files(named):
            try:
                if path.suffix.lower() in TEXT_SUFFIXES:
                    text_files.append(read_text_file(path, encoding))
                    continue
                if not format_named_by(path):
                    raise KnowledgeError(f"{path} is not {_FORMATS}.")
                rows = list(read_table(path, Columns(text_column, date_column), encoding))
            except (KnowledgeError, BadFile, OSError) as error:
                reason = f"{path}: {error.strerror}." if isinstance(error, OSError) else str(error)
                if path == named:
                    raise KnowledgeError(reason) from None
                reading.warnings.append(f"Skipped a file. {reason}")
            else:
                reading._keep(rows, date_order)
    reading._keep(text_files, date_order)
    if not reading.articles:
        raise KnowledgeError(
            " ".join([f"There is no article to read. Give {_FORMATS}.", *reading.warnings[:3]])
        )
    return reading


def _files(path: Path) -> Iterator[Path]:
    """In a fixed order, without hidden files and the lock files of office programs."""
    if not path.exists():
        raise KnowledgeError(f"There is no file or folder {path}.")
    if not path.is_dir():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$")))
