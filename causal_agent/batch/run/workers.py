"""Checks chunks on this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from causal_agent.batch.rows import Record
from causal_agent.batch.run.chunks import CheckedChunk, Task, check_chunk

# A file of so few chunks is done before other processes would have started.
CHUNKS_IN_A_SMALL_FILE = 3

Engine = Callable[[Task, Iterator[list[Record]]], Generator[CheckedChunk, None, None]]
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class WorkerLost(RuntimeError):
    """The run cannot go on, but what it has done is kept."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_cores(workers: int, task: Task, chunks: Iterator[list[Record]]) -> Generator[CheckedChunk, None, None]:
    """The checked chunks, in order."""
    check = partial(check_chunk, task)
    first = list(islice(chunks, CHUNKS_IN_A_SMALL_FILE + 1)) if workers > 1 else []
    if len(first) <= CHUNKS_IN_A_SMALL_FILE:
        yield from map(check, chain(first, chunks))
        return
    # Forking is unsafe beside the threads of a progress bar or of model calls.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from map_in_order(pool, check, chain(first, chunks), ahead=4 * workers)
    except BrokenProcessPool:
        raise WorkerLost("A worker process was killed, perhaps for lack of memory.") from None


def map_in_order(
    pool: Executor, function: Callable[[Item], Outcome], items: Iterable[Item], ahead: int
) -> Generator[Outcome, None, None]:
    """Like `pool.map`, but it reads only so many items ahead, and shuts the pool down at the end."""
    pending: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle
    # Rows leave few cycles behind, and looking for them at the usual pace takes a tenth of the time.
    gc.freeze()
    gc.set_threshold(50_000)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
