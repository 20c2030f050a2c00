"""Tasks about effects under hidden confounding: the front door, instruments, identification, do-calculus."""

from collections.abc import Iterator
from random import Random

from causal_verifiers.answers import yes_no
from causal_verifiers.axioms.do_calculus import Rule, check_rule
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.front_door import FrontDoor
from causal_verifiers.queries.identification import Estimand, Identifiable
from causal_verifiers.queries.instruments import Instrument
from causal_verifiers.tasks.drafts import OPEN, TRIVIAL, Ask, Draft, Task, solved
from causal_verifiers.tasks.graphs import causal_pairs, pick, pick_some, without

_FRONT_DOOR = Ask(
    lambda x, y, z: FrontDoor(x, y, z),
    "Does {z} satisfy the front-door criterion for the effect of {x} on {y}?",
    "Is {z} a front-door set for the effect of {x} on {y}?",
)
_INSTRUMENT = Ask(
    lambda x, y, z, known: Instrument(z, x, y, known),
    "Is {z} an instrument for the effect of {x} on {y}{given}?",
    "Is {z} a valid instrumental variable for the effect of {x} on {y}{given}?",
)
_IDENTIFIABLE = Ask(
    Identifiable,
    "Is the effect of {x} on {y} identifiable?",
    "Is P({y} | do({x})) identifiable?",
    "Can the effect of {x} on {y} be identified?",
)
_ESTIMAND = Ask(
    Estimand, "Give a formula for P({y} | do({x})).", "Give an estimand for the effect of {x} on {y}."
)


def _ask_rule(rule: Rule, before: str, after: str) -> tuple[Rule, Ask]:
    def build(**slots: str) -> DoCalculusStep:
        return DoCalculusStep(before.format_map(slots), after.format_map(slots), rule)

    return rule, Ask(
        build,
        f"Does rule {rule} of do-calculus justify {before} = {after}?",
        f"Can {before} be replaced by {after} by rule {rule}?",
    )


# Each rule changes x. The third variable is set in the first three, and observed in the others.
_RULES_UNDER_ACTION = (
    _ask_rule(1, "P({y} | do({z}), {x})", "P({y} | do({z}))"),
    _ask_rule(2, "P({y} | do({z}), do({x}))", "P({y} | do({z}), {x})"),
    _ask_rule(3, "P({y} | do({z}), do({x}))", "P({y} | do({z}))"),
)
_RULES_UNDER_OBSERVATION = (
    _ask_rule(2, "P({y} | do({x}), {z})", "P({y} | {x}, {z})"),
    _ask_rule(3, "P({y} | do({x}), {z})", "P({y} | {z})"),
)


def _front_door(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    for x, y in _some_pairs(rng, graph):
        inside = graph.descendants((x,)) & graph.ancestors((y,))
        z = pick_some(rng, [name for name in without(graph, x, y) if name in inside], 2)
        if z and y not in graph.children[x]:
            cue = any(graph.siblings[name] for name in z)
            yield from solved([Draft(graph, _FRONT_DOOR, {"x": x, "y": y, "z": z}, cue=cue)])


def _instrument(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    for x, y in _some_pairs(rng, graph):
        if before := without(graph, *graph.descendants((x,))):
            z = pick(rng, before)
            known = pick_some(rng, [name for name in before if name != z], 1)
            slots = {"x": x, "y": y, "z": z, "known": known}
            yield from solved([Draft(graph, _INSTRUMENT, slots, cue=len(known))])


def _identifiability(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    # With no hidden cause at the treatment, its parents always serve.
    pairs = [(x, y) for x, y in _some_pairs(rng, graph) if graph.siblings[x]]
    return solved(Draft(graph, _IDENTIFIABLE, {"x": x, "y": y}) for x, y in pairs)


def _estimand(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    x, y = pick(rng, causal_pairs(graph))
    draft = Draft(graph, _ESTIMAND, {"x": x, "y": y})
    return solved([] if draft.answer() == f"P({y} | {x})" else [draft])


def _do_calculus(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    if len(graph.nodes) > 2:
        for rules in (_RULES_UNDER_ACTION, _RULES_UNDER_OBSERVATION):
            for rule, ask in rules:
                x, y, z = rng.sample(graph.nodes, 3)
                done, seen = ((z,), ()) if rules is _RULES_UNDER_ACTION else ((), (z,))
                holds = check_rule(graph, rule, (y,), (x,), done, seen).holds
                yield Draft(graph, ask, {"x": x, "y": y, "z": z}, yes_no(holds))


def _some_pairs(rng: Random, graph: CausalGraph) -> list[tuple[str, str]]:
    pairs = causal_pairs(graph)
    return rng.sample(pairs, min(len(pairs), 4))


TASKS = {
    "front-door": Task(_front_door, hidden_causes=True),
    "instrument": Task(_instrument, hidden_causes=True),
    "identifiability": Task(_identifiability, hidden_causes=True),
    "estimand": Task(_estimand, (OPEN, OPEN, OPEN, TRIVIAL), hidden_causes=True, max_nodes=12),
    "do-calculus": Task(_do_calculus, hidden_causes=True),
}
