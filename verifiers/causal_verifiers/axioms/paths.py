"""Paths between two variables: classifying one, finding one, listing and counting them."""

from collections.abc import Collection, Container, Iterable, Iterator, Set
from typing import Literal

from causal_verifiers.axioms.budget import Budget, PastLimit
from causal_verifiers.axioms.separation import open_path, open_walks
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Arrow, Path

PathKind = Literal["any", "directed", "backdoor", "open", "blocked", "open_backdoor"]
Step = tuple[Arrow, str]

MAX_COUNT = 10**100


def is_acyclic(graph: CausalGraph) -> bool:
    try:
        graph.require_acyclic()
    except Invalid:
        return False
    return True


def steps_from(graph: CausalGraph, name: str, which: PathKind = "any", first: bool = False) -> list[Step]:
    """The edges by which a path of this kind may leave a variable."""
    steps: list[Step] = []
    if not (first and which in ("backdoor", "open_backdoor")):
        for child in graph.children[name]:
            steps.append(("->", child))
    if which != "directed":
        for parent in graph.parents[name]:
            steps.append(("<-", parent))
        for sibling in graph.siblings[name]:
            steps.append(("<->", sibling))
    return steps


def path_of(start: str, steps: Collection[Step]) -> Path:
    return Path((start, *(name for _, name in steps)), tuple(arrow for arrow, _ in steps))


def flaw_in(graph: CausalGraph, path: Path) -> str | None:
    """Why this is not a path of the graph, or None if it is one."""
    if not path.arrows or len(path.nodes) != len(path.arrows) + 1:
        return "a path needs two or more variables, with an edge between each and the next"
    if len(set(path.nodes)) < len(path.nodes):
        return "it visits a variable twice"
    for start, arrow, end in zip(path.nodes, path.arrows, path.nodes[1:], strict=False):
        if start not in graph or (arrow, end) not in steps_from(graph, start):
            return f"the graph has no edge {start} {arrow} {end}"
    return None


def blocker(path: Path, given: Container[str], above_given: Container[str]) -> int | None:
    """The index of the first variable that blocks the path. `above_given` is the ancestors of `given`."""
    for index, name in enumerate(path.nodes[1:-1], start=1):
        if name not in above_given if path.is_collider(index) else name in given:
            return index
    return None


def is_kind(path: Path, which: PathKind, given: Container[str], above_given: Container[str]) -> bool:
    if which == "directed":
        return all(arrow == "->" for arrow in path.arrows)
    if which in ("backdoor", "open_backdoor") and path.arrows[0] == "->":
        return False
    return which in ("any", "backdoor") or (blocker(path, given, above_given) is None) != (which == "blocked")


def search(
    graph: CausalGraph, x: str, first: Iterable[Step], which: PathKind, avoiding: Container[str] = ()
) -> dict[str, tuple[str, Arrow]]:
    """How a shortest path that begins with one of `first` reaches each variable; `x` too, by a cycle."""
    trail: dict[str, tuple[str, Arrow]] = {}
    pending = [x]
    for name in pending:
        for arrow, other in first if name == x else steps_from(graph, name, which):
            if other not in trail and other not in avoiding:
                trail[other] = (name, arrow)
                if other != x:
                    pending.append(other)
    return trail


def trace(trail: dict[str, tuple[str, Arrow]], x: str, y: str) -> Path | None:
    """The path from `x` to `y` that a search recorded."""
    if y not in trail:
        return None
    steps: list[Step] = []
    while not steps or y != x:
        before, arrow = trail[y]
        steps.append((arrow, y))
        y = before
    return path_of(x, steps[::-1])


def directed_path(graph: CausalGraph, x: str, y: str, avoiding: Container[str] = ()) -> Path | None:
    """A shortest directed path, or a shortest cycle if the ends are the same."""
    return trace(search(graph, x, steps_from(graph, x, "directed"), "directed", avoiding), x, y)


def shortest_path(
    graph: CausalGraph, x: str, y: str, which: PathKind = "any", given: Collection[str] = ()
) -> Path | None:
    """In linear time, except for a blocked path, which takes a bounded enumeration."""
    if which in ("open", "open_backdoor"):
        return open_path(graph, (x,), (y,), given, backdoor=which == "open_backdoor")
    if which == "blocked":
        return min(all_paths(graph, x, y, which, given), key=lambda path: len(path.arrows), default=None)
    return trace(search(graph, x, steps_from(graph, x, which, first=True), which), x, y)


def some_path(graph: CausalGraph, x: str, y: str, which: PathKind, given: Collection[str]) -> Path | None:
    if which == "blocked":
        return next(all_paths(graph, x, y, which, given), None)
    return shortest_path(graph, x, y, which, given)


def longest_path(graph: CausalGraph, x: str, y: str, which: PathKind, given: Collection[str]) -> Path | None:
    """In linear time for a directed path in a DAG. The other cases are NP-hard, and bounded."""
    if which != "directed" or not is_acyclic(graph):
        return max(all_paths(graph, x, y, which, given), key=lambda path: len(path.arrows), default=None)
    length = {x: 0}
    trail: dict[str, tuple[str, Arrow]] = {}
    for name in graph.topological_order:
        if reached := [parent for parent in graph.parents[name] if parent in length]:
            furthest = max(reached, key=length.__getitem__)
            length[name], trail[name] = length[furthest] + 1, (furthest, "->")
    return trace(trail, x, y)


def directed_path_counts(graph: CausalGraph, x: str, y: str) -> dict[str, int]:
    """How many directed paths lead from `x` to each variable on the way to `y`. Needs a DAG."""
    on_the_way = graph.descendants((x,)) & graph.ancestors((y,))
    counts: dict[str, int] = {}
    for name in filter(on_the_way.__contains__, graph.topological_order):
        counts[name] = 1 if name == x else sum(counts.get(parent, 0) for parent in graph.parents[name])
        if counts[name] > MAX_COUNT:
            raise PastLimit(f"There are more than {MAX_COUNT:.0e} such paths, the limit for a count.")
    return counts


def all_paths(
    graph: CausalGraph,
    x: str,
    y: str,
    which: PathKind = "any",
    given: Collection[str] = (),
    budget: Budget | None = None,
) -> Iterator[Path]:
    """Each path of the kind, lazily. Raises `PastLimit` when the budget is spent.

    A dead end stays closed until a variable that caused it is free again (Johnson 1975), so the
    search does not wander through the parts of the graph that lead nowhere.
    """
    budget = budget or Budget()
    given, above_given = set(given), graph.ancestors(given)
    only_open = which in ("open", "open_backdoor")
    if only_open and shortest_path(graph, x, y, which, given) is None:
        return
    from_y = open_walks(graph, (y,), given) if only_open else {}

    def may_stay_open(arrow: Arrow, name: str) -> bool:
        """Whether an open walk from `y` can meet this step without being blocked where they meet."""
        passes = name not in given
        meets_head = passes if arrow == "<-" else name in above_given
        return (passes and (name, False) in from_y) or (meets_head and (name, True) in from_y)

    closed = {x}
    waiting_on: dict[str, set[str]] = {}
    taken: list[Step] = []
    choices = [iter(steps_from(graph, x, which, first=True))]
    hopeful = 0  # how many of the steps taken are known not to be dead ends
    while choices:
        budget.spend(3)
        step = next(choices[-1], None)
        if step is None:
            choices.pop()
            if not taken:
                return
            name = taken.pop()[1]
            if hopeful > len(taken):
                hopeful = len(taken)
                _reopen(name, closed, waiting_on)
            else:
                for _, other in steps_from(graph, name, which):
                    waiting_on.setdefault(other, set()).add(name)
        elif only_open and taken and blocker(path_of(x, (taken[-1], step)), given, above_given):
            hopeful = len(taken)  # entered by another edge, this variable may lead on
        elif step[1] == y:
            hopeful = len(taken)
            budget.spend(len(taken))
            path = path_of(x, [*taken, step])
            if is_kind(path, which, given, above_given):
                yield path
        elif step[1] not in closed and (not only_open or may_stay_open(*step)):
            closed.add(step[1])
            taken.append(step)
            choices.append(iter(steps_from(graph, step[1], which)))


def _reopen(name: str, closed: set[str], waiting_on: dict[str, set[str]]) -> None:
    pending = [name]
    for free in pending:
        if free in closed:
            closed.remove(free)
            pending += waiting_on.pop(free, ())


def few_paths(graph: CausalGraph, x: Collection[str], y: Collection[str], most: int) -> list[Path] | None:
    """The paths that meet `x` and `y` only at their ends, or None if there are too many to read."""
    budget = Budget(50_000)
    ends: Set[str] = {*x, *y}
    found: list[Path] = []
    try:
        for start in x:
            for end in y:
                budget.spend(len(graph.nodes))
                paths = all_paths(graph, start, end, budget=budget)
                found += (path for path in paths if ends.isdisjoint(path.nodes[1:-1]))
    except PastLimit:
        return None
    return found if len(found) <= most else None
