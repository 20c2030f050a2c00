"""Tasks with probability tables or Boolean equations, on all three rungs."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any

from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.premises import BINARY, Assignment, Equation, Probability
from causal_verifiers.queries.quantities import Chance, Compare, Effect, ProbabilityOfCausation
from causal_verifiers.queries.would_hold import WouldHold
from causal_verifiers.tasks.drafts import OPEN, Ask, Draft, Task, solved
from causal_verifiers.tasks.graphs import causal_pairs, pick, without

_MAX_PARENTS = 3
_MAX_NODES = 6
_MARGIN = 0.01  # an answer this close to 0 or 1 could be guessed


def _effect(x: str, y: str, effect: Any = "ate") -> Effect:
    return Effect(x, y, effect, "1", "0", "1")


def _ask_effect(effect: str, *nouns: str) -> Ask:
    return Ask(partial(_effect, effect=effect), *(f"What is the {noun} of {{x}} on {{y}}?" for noun in nouns))


def _ask_bound(measure: Any, noun: str, bound: Any) -> Ask:
    return Ask(
        lambda x, y: ProbabilityOfCausation(x, y, measure, "1", "1", bound),
        f"What is the {bound} bound on the probability of {noun} of {{x}} on {{y}}?",
    )


_MARGINAL = Ask(lambda y: Chance({y: "1"}), "What is P({y}=1)?", "What is the probability that {y}=1?")
_CONDITIONAL = Ask(
    lambda x, y: Chance({y: "1"}, {x: "1"}),
    "What is P({y}=1 | {x}=1)?",
    "What is the probability that {y}=1 given {x}=1?",
)
_INTERVENTION = Ask(lambda x, y: Chance({y: "1"}, do={x: "1"}), "What is P({y}=1 | do({x}=1))?")
_ATE = _ask_effect("ate", "average treatment effect", "average causal effect", "ATE")
_ETT = _ask_effect("ett", "effect of treatment on the treated (ETT)", "ETT")
_MEDIATION = _ask_effect("nde", "natural direct effect"), _ask_effect("nie", "natural indirect effect")
_BOUNDS = tuple(
    _ask_bound(measure, "necessity and sufficiency" if measure == "both" else measure, bound)
    for measure, bound in product(("necessity", "sufficiency", "both"), ("lower", "upper"))
)
_RAISES = Ask(
    lambda x, y: Compare(_effect(x, y), ">"),
    "Is the average treatment effect of {x} on {y} positive?",
    "Is the average causal effect of {x} on {y} positive?",
)
_WOULD = Ask(
    lambda x, y, do, seen: WouldHold({y: "1"}, do, seen),
    "We observed {seen}. Would {y} occur if {do}?",
    "We observed {seen}. If {do}, would {y} occur?",
)


def _tables(rng: Random, graph: CausalGraph) -> tuple[Probability, ...]:
    return tuple(
        Probability({name: "1"}, rng.randint(5, 95) / 100, dict(zip(parents, levels, strict=True)))
        for name, parents in graph.parents.items()
        for levels in product(BINARY, repeat=len(parents))
    )


def _is_small(graph: CausalGraph) -> bool:
    return max(map(len, graph.parents.values())) <= _MAX_PARENTS


def _is_informative(answer: object) -> bool:
    return isinstance(answer, float) and _MARGIN <= abs(answer) <= 1 - _MARGIN


def _needs_work(draft: Draft) -> Iterator[Draft]:
    """The draft, unless its answer can be guessed or copied from the tables."""
    answer = draft.answer()
    copied = any(isinstance(it, Probability) and it.value == answer for it in draft.premises)
    if _is_informative(answer) and not copied:
        yield draft


def _both_ways(graph: CausalGraph) -> list[Edge]:
    return [pair for x, y in causal_pairs(graph) for pair in ((x, y), (y, x))]


def _confounded(graph: CausalGraph) -> list[Edge]:
    """Cause and effect with a common cause or, in a graph without such a pair, any cause and effect."""
    pairs = causal_pairs(graph)
    shared = [(x, y) for x, y in pairs if graph.ancestors(graph.parents[x]) & graph.ancestors((y,), {x})]
    return shared or pairs


def _mediated(graph: CausalGraph) -> list[Edge]:
    """The edges beside which runs a longer directed path."""
    return [(x, y) for x, y in graph.edges if y in graph.descendants(set(graph.children[x]) - {y})]


def _number_task(pairs_of: Callable[[CausalGraph], list[Edge]], *asks: Ask) -> Task:
    def propose(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
        if _is_small(graph) and (pairs := pairs_of(graph)):
            x, y = pick(rng, pairs)
            ask = pick(rng, asks)
            slots = {"y": y} if ask is _MARGINAL else {"x": x, "y": y}
            yield from _needs_work(Draft(graph, ask, slots, premises=_tables(rng, graph)))

    return Task(propose, (OPEN,), max_nodes=_MAX_NODES)


def _front_door_effect(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    """An edge from a root to a sink becomes a hidden cause. Any tables for the first graph fit the second."""
    pairs = [(x, y) for x, y in _mediated(graph) if not graph.parents[x] and not graph.children[y]]
    if _is_small(graph) and pairs:
        x, y = pick(rng, pairs)
        edges = [edge for edge in graph.edges if edge != (x, y)]
        hidden = CausalGraph(edges, nodes=graph.nodes, bidirected=[(x, y)])
        yield from _needs_work(Draft(hidden, _ATE, {"x": x, "y": y}, premises=_tables(rng, graph)))


def _effect_sign(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    if _is_small(graph):
        x, y = pick(rng, _confounded(graph))
        draft = Draft(graph, _ATE, {"x": x, "y": y}, premises=_tables(rng, graph))
        if _is_informative(draft.answer()):
            yield from solved([draft._replace(ask=_RAISES)])


def _counterfactual(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    if not _is_small(graph):
        return
    equations = {name: _equation(rng, name, parents) for name, parents in graph.parents.items() if parents}
    actual: Assignment = {}
    for name in graph.topological_order:
        if name in equations:
            actual[name] = BINARY[any(case.items() <= actual.items() for case in equations[name].when)]
        else:
            actual[name] = pick(rng, BINARY)
    x, y = pick(rng, causal_pairs(graph))
    seen = {name: actual[name] for name in without(graph, y) if name == x or rng.random() < 0.5}
    slots = {"x": x, "y": y, "do": {x: BINARY[actual[x] == "0"]}, "seen": seen}
    cue = actual[x], actual[y], len(equations[y].when)
    yield from solved([Draft(graph, _WOULD, slots, cue=cue, premises=tuple(equations.values()))])


def _equation(rng: Random, name: str, parents: list[str]) -> Equation:
    # Negations come last, so that no "not" seems to reach over an "and" or an "or".
    levels = sorted((BINARY[rng.random() < 0.65] for _ in parents), reverse=True)
    inputs = dict(zip(parents, levels, strict=True))
    return Equation(name, (inputs,) if rng.random() < 0.5 else tuple({a: b} for a, b in inputs.items()))


TASKS = {
    "marginal": _number_task(causal_pairs, _MARGINAL),
    "conditional": _number_task(_both_ways, _CONDITIONAL),
    "intervention": _number_task(_confounded, _INTERVENTION),
    "ate": _number_task(_confounded, _ATE),
    "effect-sign": Task(_effect_sign, max_nodes=_MAX_NODES),
    "ett": _number_task(_confounded, _ETT),
    "mediation": _number_task(_mediated, *_MEDIATION),
    "probability-of-causation": _number_task(_confounded, *_BOUNDS),
    "counterfactual": Task(_counterfactual, max_nodes=12),
    "front-door+ate": Task(_front_door_effect, (OPEN,), max_nodes=_MAX_NODES),
}
