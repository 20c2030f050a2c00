"""Tasks about what independences can and cannot tell of a graph."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import permutations
from random import Random

from causal_verifiers.answers import yes_no
from causal_verifiers.axioms.equivalence import (
    covered_edges,
    equivalent_dags,
    independences,
    v_structures,
    with_reversed,
)
from causal_verifiers.axioms.paths import is_acyclic
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.queries.equivalence import InEveryFit, MarkovEquivalent
from causal_verifiers.queries.structure import Causes
from causal_verifiers.tasks.drafts import Ask, Draft, Task
from causal_verifiers.tasks.graphs import pick

_EQUIVALENT = Ask(
    MarkovEquivalent,
    "Is this graph Markov equivalent to the graph with edges {other}?",
    "Is the graph with edges {other} in the same Markov equivalence class as this graph?",
)
_EDGE_FOLLOWS = Ask(
    lambda x, y: InEveryFit(Causes(x, y, "direct"), hypothesis=True),
    "Hypothesis: {x} directly causes {y}.",
    "Hypothesis: {x} is a parent of {y}.",
)
_CAUSE_FOLLOWS = Ask(
    lambda x, y: InEveryFit(Causes(x, y), hypothesis=True),
    "Hypothesis: {x} causes {y}.",
    "Hypothesis: {x} is an ancestor of {y}.",
)


def _markov_equivalence(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    """The second graph has the same skeleton, so only its v-structures can tell it apart."""
    other = graph
    for _ in range(3):
        safe = list(covered_edges(other))
        other = with_reversed(other, pick(rng, safe if safe and rng.random() < 0.6 else other.edges))
        if not is_acyclic(other):
            return
        if turned := len(set(other.edges) - set(graph.edges)):
            same = v_structures(graph) == v_structures(other)
            degrees = [tuple(sorted(map(len, each.parents.values()))) for each in (graph, other)]
            yield Draft(graph, _EQUIVALENT, {"other": other}, yes_no(same), (turned, *degrees))


def _discovery(rng: Random, graph: CausalGraph, direct: bool) -> Iterator[Draft]:
    stated = tuple(independences(graph, graph.nodes))
    fits = list(equivalent_dags(graph))
    mentions = Counter(name for it in stated for name in (it.x, it.y, *it.given))
    for x, y in permutations(graph.nodes, 2):
        if stated and direct == (y in graph.children[x] + graph.parents[x]):
            follows = all(y in (fit.children[x] if direct else fit.descendants((x,))) for fit in fits)
            ask = _EDGE_FOLLOWS if direct else _CAUSE_FOLLOWS
            cue = len(stated), mentions[x], mentions[y]
            yield Draft(graph, ask, {"x": x, "y": y}, yes_no(follows), cue, stated)


TASKS = {
    "markov-equivalence": Task(_markov_equivalence, skeleton_only=True),
    "discovery": Task(partial(_discovery, direct=True), max_nodes=6, skeleton_only=True),
    "discovery+transitivity": Task(partial(_discovery, direct=False), max_nodes=6, skeleton_only=True),
}
