"""Progress through a file, on standard error."""

import os
import sys
from collections.abc import Generator
from time import monotonic
from typing import BinaryIO

from causal_agent.commands.terminal import show

SECONDS_BETWEEN_LOG_LINES = 10.0


def lines_with_progress(file: BinaryIO) -> Generator[bytes, None, None]:
    """The file's lines. A terminal shows a bar; a log gets a line now and then."""
    size = os.fstat(file.fileno()).st_size  # 0 for a pipe
    return _with_bar(file, size) if sys.stderr.isatty() else _with_log_lines(file, size)


def _with_bar(file: BinaryIO, size: int) -> Generator[bytes, None, None]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Verifying", total=size or None)
        for line in file:
            yield line
            progress.advance(task, len(line))


def _with_log_lines(file: BinaryIO, size: int) -> Generator[bytes, None, None]:
    done, last_shown = 0, monotonic()
    for count, line in enumerate(file, 1):
        yield line
        done += len(line)
        if monotonic() - last_shown >= SECONDS_BETWEEN_LOG_LINES:
            show(f"{count:,} lines done" + (f" ({done / size:.0%})" if size else ""), error=True)
            last_shown = monotonic()
