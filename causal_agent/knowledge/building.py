"""Builds a graph from articles, and adds articles to one."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from causal_agent.knowledge import store
from causal_agent.knowledge.articles import Article
from causal_agent.knowledge.claims import SplitArticle, claims_in, graph_extractor, split
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.extraction import Extractor, Method
from causal_agent.knowledge.topics.embedding import DEFAULT_EMBEDDER, Embedder, load_embedder
from causal_agent.knowledge.writer import Writer

SENTENCES_PER_COMMIT = 1000  # the most work that a kill loses, give or take an article

Progress = Callable[[int, float], None]  # takes the articles done, and their share


@dataclass
class Added:
    articles: int = 0
    sentences: int = 0
    undated: int = 0  # among the new articles
    already_there: int = 0
    dates_filled_in: int = 0  # of articles that were there without one


def build_graph(
    path: str | os.PathLike[str],
    articles: Iterable[Article],
    *,
    extractor: Extractor | None = None,
    embedder: Embedder | None = None,
    gather: bool = True,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Added:
    """Makes a new graph. If it is stopped, `add_articles` takes it up where it was.

    Without `gather`, a topic holds only paraphrases, so the graph is more exact and far less connected.
    With `overwrite`, an old graph stays as it is until the new one is whole. No other file is replaced.
    """
    target = Path(path).resolve()
    require_free(Path(path), overwrite)
    extractor, embedder = extractor or graph_extractor(), embedder or load_embedder(DEFAULT_EMBEDDER)
    draft = target.with_name(f".{target.name}.{uuid4().hex[:8]}")
    try:
        draft.touch()
        store.create(draft, {"extractor": extractor.name, "embedder": embedder.name, "gather": str(gather)})
        if not overwrite:
            require_free(target, overwrite)
            draft.replace(target)
        added = add_articles(
            draft if overwrite else target,
            articles,
            extractor=extractor,
            embedder=embedder,
            progress=progress,
        )
        if overwrite:
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return added


def require_free(path: Path, overwrite: bool) -> None:
    """Raises `KnowledgeError` if a new graph may not be written here."""
    if not path.parent.is_dir():
        raise KnowledgeError(f"There is no folder {path.parent}.")
    if path.is_dir():
        raise KnowledgeError(f"{path} is a folder. Name the graph's file, such as {path / 'news.db'}.")
    if path.exists() and path.stat().st_size:
        try:
            with store.opened(path):
                pass
        except KnowledgeError as error:
            raise KnowledgeError(f"{error} The file is left as it is; choose another name.") from None
        if not overwrite:
            raise KnowledgeError(f"{path} exists. Add to it with `kg add`, or replace it with --overwrite.")


def add_articles(
    path: str | os.PathLike[str],
    articles: Iterable[Article],
    *,
    extractor: Extractor | None = None,
    embedder: Embedder | None = None,
    progress: Progress | None = None,
) -> Added:
    """Adds the articles that the graph lacks. By default the models are those of the build."""
    added, articles = Added(), list(articles)
    with store.opened(Path(path)) as database:
        if embedder:
            store.require_embedder(database, embedder.name)
        if new := _new_among(articles, database, added):
            extractor = extractor or _first_extractor(database)
            writer = Writer(
                database, embedder or load_embedder(store.setting(database, "embedder")), extractor.name
            )
            for batch, last in _batches(new):
                for article, sentences in writer.write(batch, claims_in(batch, extractor), last=last):
                    added.articles += 1
                    added.sentences += len(sentences)
                    added.undated += article.date is None
                if progress:
                    progress(added.articles, added.articles / len(new))
    added.already_there = len(articles) - added.articles
    return added


def _first_extractor(database: sqlite3.Connection) -> Extractor:
    """A chat model is never called unless it is named again."""
    name = store.setting(database, "extractor")
    if name not in list(Method):
        raise KnowledgeError(
            f"The graph was built with {name}. Name it again with --model, or choose a --method."
        )
    return graph_extractor(name)


def _new_among(articles: list[Article], database: sqlite3.Connection, added: Added) -> list[Article]:
    """One of each. A dated copy of an undated article gives it its date."""
    new: dict[str, Article] = {}
    dates: dict[str, str] = {}
    for article in articles:
        digest = article.digest
        stored = database.execute("SELECT date FROM articles WHERE digest = ?", [digest]).fetchone()
        if not stored and (digest not in new or (article.date and not new[digest].date)):
            new[digest] = article
        elif stored and not stored[0] and article.date:
            dates.setdefault(digest, article.date.isoformat())
    if dates:
        with database:
            database.execute("BEGIN IMMEDIATE")
            database.executemany("UPDATE articles SET date = ?2 WHERE digest = ?1", dates.items())
    added.dates_filled_in = len(dates)
    return list(new.values())


def _batches(articles: list[Article]) -> Iterator[tuple[list[SplitArticle], bool]]:
    """Each with whether it is the last."""
    batch, sentences = [], 0
    for number, article in enumerate(map(split, articles), 1):
        batch.append(article)
        sentences += len(article.sentences)
        if sentences >= SENTENCES_PER_COMMIT or number == len(articles):
            yield batch, number == len(articles)
            batch, sentences = [], 0
