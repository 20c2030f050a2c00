"""Several calls to a model at a time: a server answers a batch almost as fast as one."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

CONCURRENT_REQUESTS = 8

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def concurrently(ask: Callable[[Item], Answer], items: Iterable[Item]) -> list[Answer]:
    """The answers, in the order of the items. A failure cancels the calls that have not begun."""
    with ThreadPoolExecutor(CONCURRENT_REQUESTS) as pool:
        return list(pool.map(ask, items))
