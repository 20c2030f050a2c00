"""Streams of finished problems."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count, cycle, islice
from random import Random
from typing import NamedTuple

from causal_verifiers.answers import YES, spoken, yes_no
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.premises import Probability
from causal_verifiers.problem import Problem
from causal_verifiers.tasks.dials import Dials, Difficulty, require_one_of
from causal_verifiers.tasks.drafts import Draft, Task, renamed
from causal_verifiers.tasks.families import TASKS
from causal_verifiers.tasks.graphs import MAX_NODES, draw
from causal_verifiers.tasks.matching import matched_drafts
from causal_verifiers.tasks.names import MOST_NAMES, choose_names
from causal_verifiers.tasks.wording import write_question

MIX = "mix"
BLOCK = 16_384  # rows whose graphs are drawn from one generator, and matched with one another
PATIENCE = 50_000  # graphs drawn for a stream's first row; words or an order make matches rare
TRIAL = 2_500  # graphs drawn to see whether a task of the mix can be had in a shape

_SIZES: dict[Difficulty, tuple[int, int]] = {"easy": (3, 5), "medium": (5, 7), "hard": (8, 12)}
_SMALL_SIZES: dict[Difficulty, tuple[int, int]] = {"easy": (3, 4), "medium": (4, 5), "hard": (5, 6)}


class Example(NamedTuple):
    id: str
    task: str
    question: str
    answer: str
    problem: Problem


def examples(task: str, seed: int, start: int, dials: Dials) -> Iterator[Example]:
    """The endless stream from row `start` on. Several tasks take turns. Bad settings raise at once."""
    names = mixed_tasks(dials) if task == MIX else tuple(dict.fromkeys(map(str.strip, task.split(","))))
    for name in names:
        require_one_of("task", name, (*TASKS, MIX) if len(names) == 1 else tuple(TASKS))
    rounds, turn = divmod(start, len(names))
    streams = []
    for place, name in enumerate(names):
        sizes = _sizes(name, dials, shrink=len(names) > 1)
        stream = _stream(name, sizes, seed, rounds + (place < turn), dials)
        streams.append(chain([next(stream)], stream))
    return map(next, cycle(streams[turn:] + streams[:turn]))


@lru_cache(maxsize=16)
def mixed_tasks(dials: Dials) -> tuple[str, ...]:
    """All tasks, or those that chains or trees allow: some need two routes between a pair of variables."""

    def is_possible(name: str) -> bool:
        sizes = _sizes(name, dials, shrink=True)
        return any(matched_drafts(TASKS[name], dials, sizes, Random(name), TRIAL))

    possible = () if dials.shape == "dag" else tuple(filter(is_possible, TASKS))
    return possible or tuple(TASKS)  # if none is possible, the first task's stream says why


def _sizes(name: str, dials: Dials, shrink: bool) -> tuple[int, int]:
    limit = TASKS[name].max_nodes
    if dials.nodes is None:
        return (_SIZES if limit >= _SIZES["hard"][1] else _SMALL_SIZES)[dials.difficulty]
    least, most = (dials.nodes, dials.nodes) if isinstance(dials.nodes, int) else dials.nodes
    if most > (MAX_NODES if shrink else limit):
        raise ValueError(f"The task {name} takes at most {limit} nodes, not {most}.")
    if most > MOST_NAMES[dials.names]:
        raise ValueError(
            f'There are {MOST_NAMES[dials.names]} "{dials.names}" names, too few for {most} nodes. '
            'Set names to "random".'
        )
    return min(least, limit), min(most, limit)


def _stream(name: str, sizes: tuple[int, int], seed: int, start: int, dials: Dials) -> Iterator[Example]:
    task = TASKS[name]
    prefix = f"{name}-{seed}" if dials.split == "all" else f"{name}-{dials.split}-{seed}"
    for block in count(start // BLOCK):
        first = max(start, block * BLOCK)
        patience = PATIENCE if first == start else None
        drafts = matched_drafts(task, dials, sizes, Random(f"{prefix} block {block}"), patience)
        index = None
        for index, draft in enumerate(islice(drafts, first % BLOCK, BLOCK), first):
            yield _finish(f"{prefix}-{index}", name, task, draft, dials)
        if index is None:
            raise ValueError(
                f"No balanced {name} problems came of {PATIENCE:,} graphs of {sizes[0]}-{sizes[1]} nodes."
                ' Allow more nodes or the shape "dag", or set difficulty to "easy", which lets shortcuts in.'
            )


def _finish(row_id: str, name: str, task: Task, draft: Draft, dials: Dials) -> Example:
    """Names, order and wording come from the row's own generator."""
    rng = Random(row_id)
    names = choose_names(rng, draft.graph, dials.names)
    edges = [(names[a], names[b]) for a, b in draft.graph.edges]
    hidden = [(names[a], names[b]) for a, b in draft.graph.bidirected]
    premises = [renamed(premise, names) for premise in draft.premises]
    is_table = bool(premises) and isinstance(premises[0], Probability)
    for part in (edges, hidden) if is_table else (edges, hidden, premises):
        if dials.order == "shuffled" and part:
            part[:] = draw(rng, part, len(part))
        elif dials.order == "reversed":
            part.reverse()
    slots = {key: renamed(value, names) for key, value in draft.slots.items()}
    named = Draft(CausalGraph(edges, bidirected=hidden), draft.ask, slots, premises=tuple(premises))
    problem = named.problem()
    answer = yes_no(draft.label == YES) if task.is_yes_no else spoken(problem.query.solve(problem).answer)
    return Example(row_id, name, write_question(rng, named, dials), answer, problem)
