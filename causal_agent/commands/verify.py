"""`causal-agent verify`: check a file of answers."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from causal_agent.batch.checking import check_row
from causal_agent.batch.json_lines import encode_row, read_rows
from causal_agent.batch.summary import Summary
from causal_agent.commands.progress import lines_with_progress
from causal_agent.commands.terminal import ExitStatus, fail, show


def verify(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="IN",
            exists=True,
            dir_okay=False,
            help="JSON Lines with question (or problem), completion and, optionally, a gold answer.",
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="OUT", dir_okay=False, help="Where to write the checked rows."
        ),
    ],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT if it exists.")] = False,
) -> None:
    """Check a file of answers, and write each row back with its verdict.

    Exit status: 0 done, 1 the file has no usable row, 2 bad usage or a file could not be read or written.
    """
    summary = Summary()
    try:
        if output.exists() and output.samefile(source):
            fail(f"{output} is the input. Write the results to another file.")
        with (
            source.open("rb") as reader,
            output.open("wb" if overwrite else "xb") as writer,
            closing(lines_with_progress(reader)) as lines,
        ):
            for checked in map(check_row, read_rows(lines)):
                writer.write(encode_row(checked.to_json()))
                summary.add(checked)
    except FileExistsError:
        fail(f"{output} exists. Choose another name, or add --overwrite to replace it.")
    except OSError as error:
        fail(f"{error.filename or output}: {error.strerror}.")
    except KeyboardInterrupt:
        fail(f"Interrupted. {output} holds only the first rows.", ExitStatus.INTERRUPTED)
    show("\n".join([f"Rows written to {output}: {summary.rows:,}", *summary.lines()]))
    if summary.rows == summary.errors:
        fail(f"{source} has no row that can be checked.", ExitStatus.REFUSED)
