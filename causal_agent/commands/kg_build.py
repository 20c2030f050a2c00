"""`causal-agent kg build`, `add` and `info`."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from causal_agent.commands.kg_options import Graph, loaded, reported_errors
from causal_agent.commands.options import AsJson, BaseUrl, Encoding, Overwrite
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.knowledge.articles import DateOrder, Reading, read_articles
from causal_agent.knowledge.extraction import Method

if TYPE_CHECKING:
    from causal_agent.knowledge.building import Added, Progress

MOST_WARNINGS_SHOWN = 10

Articles = Annotated[
    list[Path],
    typer.Argument(metavar="ARTICLES...", help="Folders, text files, or tables such as JSON Lines and CSV."),
]
Order = Annotated[DateOrder | None, typer.Option(help="How to read 01/02/2024, if no other date shows it.")]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="By default text, body, content ...")]
DateColumn = Annotated[str | None, typer.Option(metavar="NAME", help="By default date, published ...")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="Have this chat model find the claims.")]
_METHOD = "How to find the claims; patterns needs no model."


def build(
    articles: Articles,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The graph's new file.")],
    date_order: Order = None,
    text_column: TextColumn = None,
    date_column: DateColumn = None,
    encoding: Encoding = "utf-8-sig",
    method: Annotated[Method, typer.Option(help=_METHOD)] = Method.JOINED,
    embedder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A sentence encoder's hub name or folder; or words, which needs none."
        ),
    ] = None,
    gather: Annotated[
        bool, typer.Option(help="Put rare phrases under broad topics, to connect the graph.")
    ] = True,
    model: Model = None,
    base_url: BaseUrl = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Make a graph from articles. The first run downloads two small models."""
    from causal_agent.knowledge.building import build_graph, require_free
    from causal_agent.knowledge.claims import graph_extractor
    from causal_agent.knowledge.topics.embedding import DEFAULT_EMBEDDER, load_embedder

    with reported_errors():
        require_free(output, overwrite)
        reading = _read(articles, date_order, text_column, date_column, encoding)
        extractor, encoder = (
            graph_extractor(method, model, base_url),
            load_embedder(embedder or DEFAULT_EMBEDDER),
        )
        _run(
            lambda progress: build_graph(
                output,
                reading.articles,
                extractor=extractor,
                embedder=encoder,
                gather=gather,
                overwrite=overwrite,
                progress=progress,
            ),
            output,
            reading,
            as_json,
        )


def add(
    graph: Graph,
    articles: Articles,
    date_order: Order = None,
    text_column: TextColumn = None,
    date_column: DateColumn = None,
    encoding: Encoding = "utf-8-sig",
    method: Annotated[Method | None, typer.Option(help=f"{_METHOD} By default, as at the build.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Add the articles that a graph lacks. This also finishes a build that was stopped."""
    from causal_agent.knowledge.building import add_articles
    from causal_agent.knowledge.claims import graph_extractor
    from causal_agent.knowledge.store import opened

    with reported_errors():
        with opened(graph):
            reading = _read(articles, date_order, text_column, date_column, encoding)
        extractor = (
            graph_extractor(method or Method.JOINED, model, base_url) if method or model or base_url else None
        )
        _run(
            lambda progress: add_articles(graph, reading.articles, extractor=extractor, progress=progress),
            graph,
            reading,
            as_json,
        )


def info(graph: Graph, as_json: AsJson = False) -> None:
    """Show a graph's size, its dates and its main topics."""
    from causal_agent.knowledge.views.overview import overview

    with loaded(graph) as knowledge:
        found = overview(knowledge)
        show(json.dumps(asdict(found)) if as_json else found.text())


def _read(
    paths: list[Path], order: DateOrder | None, text: str | None, date: str | None, encoding: str
) -> Reading:
    reading = read_articles(*paths, date_order=order, text_column=text, date_column=date, encoding=encoding)
    for warning in reading.warnings[:MOST_WARNINGS_SHOWN]:
        show(warning, error=True)
    if (more := len(reading.warnings) - MOST_WARNINGS_SHOWN) > 0:
        show(f"... and {more:,} more warnings, which --json lists.", error=True)
    return reading


def _run(work: Callable[[Progress], Added], path: Path, reading: Reading, as_json: bool) -> None:
    from causal_agent.knowledge.questions.answers import counted
    from causal_agent.knowledge.store import opened

    try:
        with row_progress("Reading", "articles") as progress:
            added = work(progress)
    except KeyboardInterrupt:
        fail(f"Interrupted. To go on: causal-agent kg add {path} ARTICLES", ExitStatus.INTERRUPTED)
    with opened(path) as database:
        (edges,) = database.execute("SELECT count(*) FROM edges").fetchone()
    if as_json:
        show(json.dumps(asdict(added) | {"edges": edges, "warnings": reading.warnings}))
        return
    size = f"{counted(added.articles, 'article')} ({counted(added.sentences, 'sentence')})"
    show(f"Added {size}. {path} has {counted(edges, 'edge')}.")
    if added.already_there:
        show(f"Already there: {counted(added.already_there, 'article')}.")
    if added.dates_filled_in:
        show(f"Given the date that they lacked: {counted(added.dates_filled_in, 'article')}.")
    if added.undated:
        show(f"Undated: {counted(added.undated, 'article')}, kept but left out of trends and time filters.")
