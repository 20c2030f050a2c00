"""Tasks about blocked paths, d-separation and adjustment."""

from collections.abc import Iterator
from functools import partial
from random import Random

from causal_verifiers.answers import yes_no
from causal_verifiers.axioms.adjustment import AdjustmentSets
from causal_verifiers.axioms.paths import Step, blocker, path_of, steps_from
from causal_verifiers.axioms.separation import connected_to, open_walks
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.queries.adjustment import FindAdjustment, ValidAdjustment
from causal_verifiers.queries.composite import Exists
from causal_verifiers.queries.paths import FindPath, PathBlocked
from causal_verifiers.queries.separation import DSeparated, FindSeparator
from causal_verifiers.tasks.drafts import OPEN, TRIVIAL, Ask, Draft, Task, solved
from causal_verifiers.tasks.graphs import causal_pairs, pick, pick_some, without

_LARGEST_SET = 3

_PATH_BLOCKED = Ask(
    lambda path, z: PathBlocked(path, z),
    "Is the path {path} blocked{given}?",
    "Does {z} block the path {path}?",
)
_SEPARATED = Ask(
    lambda x, y, z: DSeparated(x, y, z),
    "Are {x} and {y} d-separated{given}?",
    "Are {x} and {y} independent{given}?",
    "Is {x} independent of {y}{given}?",
    "Does {z} d-separate {x} and {y}?",
)
_BACKDOOR = Ask(
    lambda x, y, z: ValidAdjustment(x, y, z, "backdoor"),
    "Does {z} satisfy the back-door criterion for the effect of {x} on {y}?",
    "Is {z} a back-door set for the effect of {x} on {y}?",
)
_OPEN_BACKDOOR = Ask(
    lambda x, y, z: Exists(FindPath(x, y, "open_backdoor", z)),
    "Is there an open back-door path from {x} to {y}{given}?",
)
_VALID = Ask(
    lambda x, y, z: ValidAdjustment(x, y, z),
    "Is {z} a valid adjustment set for the effect of {x} on {y}?",
    "To estimate the effect of {x} on {y}, is it enough to adjust for {z}?",
)
_MINIMAL = Ask(
    lambda x, y, z: ValidAdjustment(x, y, z, minimal=True),
    "Is {z} a minimal valid adjustment set for the effect of {x} on {y}?",
)
_FIND_SEPARATOR = Ask(
    partial(FindSeparator, want="minimal"), "Find a minimal set that d-separates {x} and {y}."
)
_FIND_ADJUSTMENT = (
    Ask(
        FindAdjustment,
        "Find a valid adjustment set for the effect of {x} on {y}.",
        "What should we adjust for to estimate the effect of {x} on {y}?",
    ),
    Ask(
        partial(FindAdjustment, want="minimal"),
        "Find a minimal valid adjustment set for the effect of {x} on {y}.",
    ),
)


def _path_blocked(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    visited = [pick(rng, graph.nodes)]
    steps: list[Step] = []
    for _ in range(rng.randint(2, 5)):
        if onward := [step for step in steps_from(graph, visited[-1]) if step[1] not in visited]:
            steps.append(pick(rng, onward))
            visited.append(steps[-1][1])
    if len(steps) > 1:
        path = path_of(visited[0], steps)
        others = without(graph, visited[0], visited[-1])
        for z in dict.fromkeys(pick_some(rng, others, _LARGEST_SET) for _ in range(3)):
            blocked = blocker(path, z, graph.ancestors(z)) is not None
            on_path = sum(name in z for name in visited)
            degrees = tuple(sorted((len(graph.parents[name]), len(graph.children[name])) for name in z))
            cue = degrees, on_path, len(steps), path.arrows.count("->"), path.arrows[0], path.arrows[-1]
            yield Draft(graph, _PATH_BLOCKED, {"path": path, "z": z}, yes_no(blocked), cue)


def _d_separation(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    for x in graph.nodes:
        z = pick_some(rng, without(graph, x), _LARGEST_SET)
        connected = connected_to(graph, (x,), z)
        for y in without(graph, x, *z, *graph.parents[x], *graph.children[x]):
            yield Draft(graph, _SEPARATED, {"x": x, "y": y, "z": z}, yes_no(y not in connected))


def _backdoor(rng: Random, graph: CausalGraph, ask: Ask = _BACKDOOR) -> Iterator[Draft]:
    for x in graph.nodes:
        if graph.parents[x] and graph.children[x]:
            below = graph.descendants((x,))
            # Most random sets fail by holding a descendant, so the second is drawn without any.
            pools = without(graph, x), without(graph, *below)
            for z in dict.fromkeys([pick_some(rng, pool, _LARGEST_SET) for pool in pools]):
                confounded = {name for name, _ in open_walks(graph, (x,), z, backdoor=True)}
                allowed = below.isdisjoint(z)
                for y in graph.nodes:
                    if y in below and y != x and y not in z:
                        holds = allowed and y not in confounded if ask is _BACKDOOR else y in confounded
                        yield Draft(graph, ask, {"x": x, "y": y, "z": z}, yes_no(holds))


def _adjustment(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    x, y = pick(rng, causal_pairs(graph))
    valid = AdjustmentSets(graph, x, y)
    for z in dict.fromkeys(pick_some(rng, without(graph, x, y), _LARGEST_SET) for _ in range(4)):
        yield Draft(graph, _VALID, {"x": x, "y": y, "z": z}, yes_no(valid.works(set(z))))


def _minimal_adjustment(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    x, y = pick(rng, causal_pairs(graph))
    before = without(graph, *graph.descendants((x,)))
    sets = dict.fromkeys(tuple(sorted(pick_some(rng, before, _LARGEST_SET))) for _ in range(4))
    return solved(Draft(graph, _MINIMAL, {"x": x, "y": y, "z": z}) for z in sets if z)


def _find_separator(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    x, y = rng.sample(graph.nodes, 2)
    return solved([Draft(graph, _FIND_SEPARATOR, {"x": x, "y": y})])


def _find_adjustment(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    x, y = pick(rng, causal_pairs(graph))
    return solved([Draft(graph, pick(rng, _FIND_ADJUSTMENT), {"x": x, "y": y})])


TASKS = {
    "paths": Task(_path_blocked),
    "d-separation": Task(_d_separation),
    "find-separator": Task(_find_separator, (OPEN, OPEN, OPEN, TRIVIAL)),
    "backdoor": Task(_backdoor),
    "adjustment": Task(_adjustment),
    "minimal-adjustment": Task(_minimal_adjustment),
    "find-adjustment": Task(_find_adjustment, (OPEN, OPEN, OPEN, TRIVIAL), hidden_causes=True),
    "backdoor+d-separation": Task(partial(_backdoor, ask=_OPEN_BACKDOOR)),
}
