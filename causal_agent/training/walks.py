"""Worked steps: the search behind a certificate, written one edge at a time.

A search that succeeds stands at the end of the certificate's path. One that fails has listed all that
the start reaches. Each step needs one look into the text so far, however large the graph is.
"""

from collections.abc import Callable, Collection, Iterator
from random import Random
from typing import NamedTuple

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries.adjustment import ValidAdjustment
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes

# A directed search follows edges. An open one also goes against them, where the given set allows.
FOLLOW, DOWN, UP = " =>", " ->", " <-"
EFFECTS, OPEN_PATHS, BACK_DOORS = " Effects of", " Open paths from", " Back doors of"
FOUND, EXHAUSTED, AGAIN = ", found.", ", no more.", " again"
# The words for a retreat tell how the variable was first entered, which decides where one may go from it.
_RETREAT = {FOLLOW: "; return to", DOWN: "; back into", UP: "; back to"}
WORDS = (FOLLOW, DOWN, UP, EFFECTS, OPEN_PATHS, BACK_DOORS, FOUND, EXHAUSTED, AGAIN, *_RETREAT.values())


class Step(NamedTuple):
    arrow: str
    name: str


# The steps that lead on from a step, given the step before it.
Moves = Callable[[Step, Step], list[Step]]


def worked_steps(rng: Random, problem: Problem) -> str:
    """For a question of transitivity, d-separation or the back-door criterion."""
    graph = problem.graph
    match problem.query:
        case Causes(x=x, y=y):
            return EFFECTS + _search(rng, Step(FOLLOW, x), _directed(graph), (y,))
        case DSeparated(x=(x,), y=ends, given=given):
            return OPEN_PATHS + _search(rng, Step(UP, x), _open(graph, given), ends)
        case ValidAdjustment(x=(x,), y=ends, adjust=given):
            steps = EFFECTS + _search(rng, Step(FOLLOW, x), _directed(graph), given)
            if steps.endswith(FOUND):
                return steps
            cut = CausalGraph([edge for edge in graph.edges if edge[0] != x], nodes=graph.nodes)
            return steps + BACK_DOORS + _search(rng, Step(UP, x), _open(cut, given), ends)
    raise ValueError(f"There are no worked steps for this question: {problem.query.describe()}")


def _directed(graph: CausalGraph) -> Moves:
    return lambda at, _: [Step(FOLLOW, child) for child in graph.children[at.name]]


def _open(graph: CausalGraph, given: Collection[str]) -> Moves:
    """Shachter's Bayes ball: it turns round at a given variable, and so opens the colliders above it."""

    def moves(at: Step, before: Step) -> list[Step]:
        up = [Step(UP, parent) for parent in graph.parents[at.name]]
        down = [Step(DOWN, child) for child in graph.children[at.name] if child != before.name]
        if at.name in given:
            return [step for step in up if step != before] if at.arrow == DOWN else []
        return down if at.arrow == DOWN else up + down

    return moves


def _search(rng: Random, start: Step, moves: Moves, goals: Collection[str]) -> str:
    """Depth first. A goal within reach is taken at once, and other steps come in random order."""

    def choices(at: Step, before: Step) -> Iterator[Step]:
        return iter(sorted(moves(at, before), key=lambda step: (step.name not in goals, rng.random())))

    text = f" {start.name}"
    seen = {start}
    trail = [(start, choices(start, start))]
    while trail:
        at, untried = trail[-1]
        step = next(untried, None)
        if step is None:
            trail.pop()
        else:
            text += f"{step.arrow} {step.name}"
            if step.name in goals:
                return text + FOUND
            if step not in seen:
                seen.add(step)
                trail.append((step, choices(step, at)))
                continue
            text += AGAIN
        if trail:
            last = trail[-1][0]
            text += f"{_RETREAT[last.arrow]} {last.name}"
    return text + EXHAUSTED
