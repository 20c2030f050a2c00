"""Balances the labels so that no shallow cue predicts them.

A draft waits until drafts with the other labels and the very same cues have turned up, and they leave
together. So any rule that looks only at the cues is right exactly as often as a constant guess.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import count
from random import Random

from causal_verifiers.tasks.dials import Dials
from causal_verifiers.tasks.drafts import Draft, Task
from causal_verifiers.tasks.graphs import POSITION, random_graph
from causal_verifiers.tasks.splits import split_of

_DEGREE_CLASSES = {"medium": 2, "hard": 3}  # degrees from here up count as the same
_LONGEST_QUEUE = 32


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
        degrees: dict[str, Hashable] = {}
        for draft in task.propose(rng, graph):
            if draft.label not in needed:
                continue
            cues = _cues(draft, task, dials, degrees) if by_cues else (size, draft.ask)
            cell = waiting.get(cues)
            if cell is None:
                cell = waiting[cues] = {label: [] for label in needed}
            queue = cell[draft.label]
            if len(queue) < _LONGEST_QUEUE:
                queue.append(draft)
            # Only the draft that fills its label's share can complete a group.
            if len(queue) == needed[draft.label] and (group := _take_group(cell, needed, task, dials)):
                patience = None
                rng.shuffle(group)
                yield from group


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


def _cues(draft: Draft, task: Task, dials: Dials, degrees: dict[str, Hashable]) -> Hashable:
    """The sizes, the kind of question, and what a glance shows of the variables that it names."""
    graph, slots = draft.graph, draft.slots
    parents = graph.parents
    if not degrees:
        most = _DEGREE_CLASSES[dials.difficulty]
        for name, children in graph.children.items():
            into, out = len(parents[name]), len(children)
            degrees[name] = (
                into + out
                if task.skeleton_only
                else (min(into, most), min(out, most), bool(graph.siblings[name]))
            )
    cues = (draft.ask, draft.cue, len(graph.nodes), len(graph.edges), len(graph.bidirected))
    if "x" not in slots:
        return cues
    x, y, z = slots["x"], slots["y"], slots.get("z", ())
    edge: Hashable = None
    if task.skeleton_only:
        edge = x in parents[y] or y in parents[x]
    elif task.edges_are_cues:
        edge = x in parents[y], y in parents[x], x in graph.siblings[y]
    layout = 0 if dials.order == "shuffled" else POSITION[x] - POSITION[y]
    meaning = 0
    if dials.names in ("plausible", "anti-commonsense"):
        meaning = graph.topological_order.index(x) - graph.topological_order.index(y)
    if not task.edges_are_cues:
        layout, meaning = abs(layout), abs(meaning)
    return cues, degrees[x], degrees[y], degrees[z] if isinstance(z, str) else len(z), edge, layout, meaning
