"""`causal-agent generate`: write problems for training and testing."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from causal_agent.batch.formats import Format as FileFormat
from causal_agent.batch.formats import format_named_by, require_library
from causal_agent.commands.progress import row_progress
from causal_agent.commands.terminal import ExitStatus, fail, show
from causal_agent.extras import MissingExtra
from causal_verifiers import tasks
from causal_verifiers.tasks.dials import Dials, Difficulty, Naming, Order, Shape, Split, Wording
from causal_verifiers.tasks.examples import MIX, mixed_tasks
from causal_verifiers.tasks.rows import Format, Row

ROWS_IN_A_GROUP = 4096
_NODES = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_TASK_LIST = f"Tasks: {', '.join(tasks.TASKS)}."


def generate(
    task: Annotated[
        str, typer.Option(metavar="NAME", help=f"A task, several joined by commas, or mix. {_TASK_LIST}")
    ],
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many rows.")] = 10,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same rows.")] = 0,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            dir_okay=False,
            help="A .jsonl or .parquet file. By default, JSON Lines go to standard output.",
        ),
    ] = None,
    format: Annotated[Format, typer.Option(help="The columns, for a trainer or a method.")] = "plain",
    chat: Annotated[bool, typer.Option("--chat", help="Messages, for trl, sft and preference.")] = False,
    split: Annotated[Split, typer.Option(help="train and test share no problem.")] = Dials.split,
    difficulty: Annotated[
        Difficulty, typer.Option(help="Sets the size. Only easy lets shortcuts work.")
    ] = Dials.difficulty,
    nodes: Annotated[str | None, typer.Option(metavar="N|A-B", help="Variables in a problem.")] = None,
    shape: Annotated[Shape, typer.Option(help="The kind of graph.")] = Dials.shape,
    flips: Annotated[
        float, typer.Option(help="Chance that a chain's or tree's edge is reversed.")
    ] = Dials.flips,
    branching: Annotated[float, typer.Option(help="Edges per variable in a dag.")] = Dials.branching,
    order: Annotated[Order, typer.Option(help="The order of the premises.")] = Dials.order,
    names: Annotated[Naming, typer.Option(help="What the variables are called.")] = Dials.names,
    wording: Annotated[Wording, typer.Option(help="How the problem is put.")] = Dials.wording,
    start: Annotated[int, typer.Option(min=0, metavar="ROW", help="Skip this many rows.")] = 0,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT if it exists.")] = False,
) -> None:
    """Write seeded, label-balanced problems with proved answers.

    Exit status: 0 done, 2 bad usage or the file could not be written.
    """
    try:
        parquet = output is not None and _is_parquet(output)
        sizes = None if nodes is None else _node_range(nodes)
        dials = Dials(sizes, shape, flips, branching, order, names, wording, difficulty, split)
        rows = tasks.generate(task, n, seed, format=format, chat=chat, start=start, **asdict(dials))
    except (ValueError, MissingExtra) as error:
        fail(str(error))
    if task == MIX and (left_out := [name for name in tasks.TASKS if name not in mixed_tasks(dials)]):
        show(f"Left out, for want of balanced problems in this shape: {', '.join(left_out)}.", error=True)
    if output is None:
        _write_lines(rows, sys.stdout.buffer)
        return
    try:
        with output.open("wb" if overwrite else "xb") as file, row_progress("Generating") as update:

            def counted() -> Iterator[Row]:
                for done, row in enumerate(rows, 1):
                    yield row
                    update(done, done / n)

            (_write_parquet if parquet else _write_lines)(counted(), file)
    except FileExistsError:
        fail(f"{output} exists. Choose another name, or add --overwrite to replace it.")
    except OSError as error:
        fail(f"{output}: {error.strerror}.")
    except KeyboardInterrupt:
        fail(f"Interrupted. {output} holds only the first rows.", ExitStatus.INTERRUPTED)
    show(f"Rows written to {output}: {n:,}")


def _node_range(text: str) -> tuple[int, int]:
    if not (match := _NODES.fullmatch(text)):
        raise ValueError(f"--nodes takes a number or a range such as 3-6, not {text!r}.")
    return int(match[1]), int(match[2] or match[1])


def _is_parquet(output: Path) -> bool:
    named = format_named_by(output) or FileFormat.JSONL
    if named not in (FileFormat.JSONL, FileFormat.PARQUET) or output.suffix.lower() == ".gz":
        raise ValueError(f"{output} cannot be written. End its name in .jsonl or .parquet.")
    require_library(named)
    return named is FileFormat.PARQUET


def _write_lines(rows: Iterator[Row], file: IO[bytes]) -> None:
    file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n".encode() for row in rows)
    file.flush()


def _write_parquet(rows: Iterator[Row], file: IO[bytes]) -> None:
    import pyarrow
    import pyarrow.parquet

    def next_group() -> Any:
        return pyarrow.Table.from_pylist(list(islice(rows, ROWS_IN_A_GROUP)))

    group = next_group()
    with pyarrow.parquet.ParquetWriter(file, group.schema) as writer:
        while group.num_rows:
            writer.write_table(group)
            group = next_group()
