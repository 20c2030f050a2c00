"""`causal-agent extract`: the causes and effects that texts state."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from causal_agent.batch.rows import BadFile
from causal_agent.commands.options import BaseUrl, Encoding, MaxTokens, Overwrite, Timeout
from causal_agent.commands.outputs import check_output
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.extras import MissingExtra
from causal_agent.knowledge.extraction.methods import MIN_CONFIDENCE, Method, load_extractor
from causal_agent.knowledge.extraction.relation import CannotExtract
from causal_agent.models.endpoint import DEFAULT_TIMEOUT, ModelError


def extract(
    source: Annotated[Path, typer.Argument(metavar="IN", help="Rows with a column text, or a .txt file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="Where to write the rows.")],
    column: Annotated[str, typer.Option(metavar="NAME", help="The column that holds the text.")] = "text",
    encoding: Encoding = "utf-8",
    method: Annotated[Method | None, typer.Option(help="A local method; by default, joined.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Higher gives fewer and surer relations.")
    ] = MIN_CONFIDENCE,
    weights: Annotated[Path | None, typer.Option(metavar="FILE", help="A tagger that you trained.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Ask this chat model instead.")] = None,
    base_url: BaseUrl = None,
    max_tokens: MaxTokens = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    overwrite: Overwrite = False,
) -> None:
    """Find the causes and effects that texts state, and add them to each row as relations.

    The tagger downloads its encoder the first time. Exit status: 0 done, 1 the file has no usable row,
    2 bad usage or a file or local model could not be read, 3 the chat model could not be asked.
    """
    from causal_agent.knowledge.extraction.files import Texts, extract_file

    if not model and (model, base_url, max_tokens) != (None, None, None):
        fail("Name the model to ask, with --model NAME.")
    if model and method:
        fail("A chat model takes the place of a local method. Leave out --method or --model.")
    if weights and (model or method is Method.PATTERNS):
        fail("--weights is for the methods joined and tagger.")
    check_output(output, [source, weights], overwrite=overwrite)
    make_extractor = partial(
        load_extractor,
        method or Method.JOINED,
        model,
        base_url,
        min_confidence=min_confidence,
        weights=weights,
        timeout=timeout,
        max_tokens=max_tokens,
    )
    counts = Counter[str]()
    try:
        with row_progress("Extracting") as progress:
            extract_file(Texts(source, column, encoding), output, make_extractor, progress, counts)
    except (CannotExtract, BadFile, MissingExtra, OSError, ModelError, KeyboardInterrupt) as error:
        if counts:
            show(f"{output} holds only the first {counts['rows']:,} rows.", error=True)
        fail(*_explained(error))
    if counts:
        show(f"Rows written to {output}: {counts['rows']:,}. Relations: {counts['relations']:,}")
    if counts["taken"]:
        show("The input has a column relations, which is kept. The new one is result_relations.")
    if counts["bad"]:
        show(f"Not usable, with the reason in error: {counts['bad']:,}")
    if not counts:
        fail(f"{source} has no rows.", ExitStatus.REFUSED)
    if counts["bad"] == counts["rows"]:
        fail(
            f"{source} has no row with a column {column}. Name the right one with --column.",
            ExitStatus.REFUSED,
        )


def _explained(error: BaseException) -> tuple[str, ExitStatus]:
    match error:
        case KeyboardInterrupt():
            return "Interrupted.", ExitStatus.INTERRUPTED
        case ModelError():
            return str(error), ExitStatus.MODEL_FAILED
        case MissingExtra() if "knowledge" in str(error):
            return f"{error} Without it there is --method patterns, which finds less.", ExitStatus.BAD_USAGE
        case OSError(filename=str()):
            return f"{error.filename}: {error.strerror}.", ExitStatus.BAD_USAGE
    return str(error), ExitStatus.BAD_USAGE
