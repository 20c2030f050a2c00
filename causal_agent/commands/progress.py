"""Progress through long work, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from causal_agent.commands.terminal import show

SECONDS_BETWEEN_LOG_LINES = 10.0


@contextmanager
def row_progress(activity: str, unit: str = "rows") -> Iterator[Callable[[int, float], None]]:
    """A function that takes the rows done and their share. A terminal shows a bar, and a log gets lines."""
    if not sys.stderr.isatty():
        yield _log_lines(unit)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(activity, total=1)
        yield lambda rows, share: bar.update(
            task, completed=share, description=f"{activity}: {rows:,} {unit}"
        )


def _log_lines(unit: str) -> Callable[[int, float], None]:
    last_shown = monotonic()

    def update(rows: int, share: float) -> None:
        nonlocal last_shown
        if monotonic() - last_shown >= SECONDS_BETWEEN_LOG_LINES:
            show(f"{rows:,} {unit} done ({share:.0%})", error=True)
            last_shown = monotonic()

    return update
