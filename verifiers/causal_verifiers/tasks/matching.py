"""Balances the labels so that no shallow cue predicts them.

A draft waits until drafts with the other labels and the very same cues have turned up, and they leave
together. So any rule that looks only at the cues is right exactly as often as a constant guess.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import count
from random import Random

from causal_verifiers.tasks.cues import Glance
from causal_verifiers.tasks.dials import Dials
from causal_verifiers.tasks.drafts import Draft, Task
from causal_verifiers.tasks.graphs import draw, random_graph
from causal_verifiers.tasks.splits import split_of

_LONGEST_QUEUE = 6


def matched_drafts(
    task: Task, dials: Dials, sizes: tuple[int, int], rng: Random, patience: int | None
) -> Iterator[Draft]:
    """An endless stream, or an empty one if `patience` graphs give no match."""
    needed = Counter(task.labels)
    waiting: dict[Hashable, dict[str, list[Draft]]] = {}
    by_cues = task.is_yes_no and dials.difficulty != "easy"
    least, most = sizes
    for graphs_drawn in count():
        if graphs_drawn == patience:
            return
        size = least + int(rng.random() * (most - least + 1))
        graph = random_graph(rng, size, dials, task.hidden_causes)
        glance = Glance(graph, task, dials)
        for draft in task.propose(rng, graph):
            if draft.label not in needed:
                continue
            cues = glance.cues(draft) if by_cues else (size, draft.ask)
            cell = waiting.get(cues)
            if cell is None:
                cell = waiting[cues] = {label: [] for label in needed}
            queue = cell[draft.label]
            if len(queue) < _LONGEST_QUEUE:
                queue.append(draft)
            # Only the draft that fills its label's share can complete a group.
            if len(queue) == needed[draft.label] and (group := _take_group(cell, needed, task, dials)):
                patience = None
                yield from draw(rng, group, len(group))


def _take_group(cell: dict[str, list[Draft]], needed: Counter[str], task: Task, dials: Dials) -> list[Draft]:
    for label, queue in cell.items():
        if len(queue) < needed[label]:
            return []
    if dials.split != "all":
        # Hashing is slow, so only drafts that are about to leave are hashed.
        for label, queue in cell.items():
            for place in range(needed[label]):
                while place < len(queue) and split_of(queue[place], task.skeleton_only) != dials.split:
                    del queue[place]
            if len(queue) < needed[label]:
                return []
    return [queue.pop(0) for label, queue in cell.items() for _ in range(needed[label])]
