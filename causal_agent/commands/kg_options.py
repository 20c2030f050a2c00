"""What the commands that use a knowledge graph have in common."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from causal_agent.commands.terminal import ExitStatus, fail
from causal_agent.extras import MissingExtra
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.models.endpoint import ModelError

if TYPE_CHECKING:
    from causal_agent.knowledge.graph import KnowledgeGraph

Graph = Annotated[Path, typer.Argument(metavar="GRAPH", help="The file that `kg build` made.")]
Kg = Annotated[
    Path | None, typer.Option("--kg", metavar="GRAPH", help="Also answer from this file of `kg build`.")
]
Since = Annotated[
    str | None, typer.Option(metavar="DATE", help="Only articles from this year, month (2024-03) or day on.")
]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Only articles up to the end of this one.")]


@contextmanager
def reported_errors() -> Iterator[None]:
    from causal_agent.knowledge.extraction import CannotExtract

    try:
        yield
    except (KnowledgeError, CannotExtract, MissingExtra) as error:
        fail(str(error))
    except ModelError as error:
        fail(str(error), ExitStatus.MODEL_FAILED)
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(f"{error.filename}: {error.strerror or error}.")
    except KeyboardInterrupt:
        fail("Interrupted.", ExitStatus.INTERRUPTED)


@contextmanager
def loaded(path: Path, since: str | None = None, until: str | None = None) -> Iterator[KnowledgeGraph]:
    from causal_agent.knowledge.graph import KnowledgeGraph

    with reported_errors():
        yield KnowledgeGraph.load(path).between(since, until)


def served_graph(path: Path | None) -> KnowledgeGraph | None:
    """With its embedder loaded, so that a server fails at its start or not at all."""
    if not path:
        return None
    with loaded(path) as graph:
        graph.embedder()
        return graph
