"""Rows in groups of a bounded size, so that long replies take no more memory than short ones."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def in_groups(
    items: Iterable[Item], most_items: int, most_size: int, size_of: Callable[[Item], int]
) -> Iterator[list[Item]]:
    group: list[Item] = []
    size = 0
    for item in items:
        group.append(item)
        size += size_of(item)
        if len(group) == most_items or size >= most_size:
            yield group
            group, size = [], 0
    if group:
        yield group


def text_size(cells: Iterable[object]) -> int:
    """Roughly the characters in a row's cells, those of chat messages included."""
    nested = (list, dict)
    return sum(
        len(cell) if isinstance(cell, str) else len(str(cell)) if isinstance(cell, nested) else 0
        for cell in cells
    )
