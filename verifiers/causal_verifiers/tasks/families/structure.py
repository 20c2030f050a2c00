"""Tasks about edges, directed paths, kinship and roles."""

from collections.abc import Iterator
from functools import partial
from random import Random

from causal_verifiers.answers import NO, YES, yes_no
from causal_verifiers.axioms.roles import Role, with_role
from causal_verifiers.axioms.structure import Relation, relatives
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.queries.composite import Includes
from causal_verifiers.queries.paths import FindPath
from causal_verifiers.queries.roles import HasRole
from causal_verifiers.queries.structure import Causes, Relatives
from causal_verifiers.tasks.drafts import OPEN, TRIVIAL, Ask, Draft, Task, solved
from causal_verifiers.tasks.graphs import pick, without

_CAUSES = Ask(
    Causes,
    "Does {x} cause {y}?",
    "Does {x} affect {y}?",
    "Is {y} influenced by {x}?",
    "Does {x} have a causal effect on {y}?",
)
_DIRECTLY = Ask(
    partial(Causes, route="direct"),
    "Does {x} directly cause {y}?",
    "Is {x} a parent of {y}?",
    "Is {y} a child of {x}?",
    "Is there an edge from {x} to {y}?",
)
_ONLY_INDIRECTLY = Ask(partial(Causes, route="only_indirect"), "Is {x} a cause of {y} but not a direct one?")
_ANCESTOR = Ask(Causes, "Is {x} an ancestor of {y}?", "Is {x} upstream of {y}?")
_DESCENDANT = Ask(Causes, "Is {y} a descendant of {x}?", "Is {y} downstream of {x}?")
_IN_BLANKET = Ask(
    lambda x, y: Includes(Relatives(x, "markov_blanket"), (y,)), "Is {y} in the Markov blanket of {x}?"
)
_DIRECTED_PATH = Ask(
    partial(FindPath, which="directed"),
    "Find a directed path from {x} to {y}.",
    "Give a causal path from {x} to {y}.",
)


def _ask_role(role: Role, *wordings: str) -> tuple[Role, Ask]:
    return role, Ask(lambda x, y, z: HasRole(z, role, x, y), *wordings)


def _ask_relatives(relation: Relation, *wordings: str) -> Ask:
    return Ask(lambda x: Relatives(x, relation), *wordings)


_ROLES = (
    _ask_role("confounder", "Is {z} a confounder of {x} and {y}?", "Is {z} a common cause of {x} and {y}?"),
    _ask_role(
        "mediator", "Is {z} a mediator between {x} and {y}?", "Does {z} mediate the effect of {x} on {y}?"
    ),
    _ask_role("collider", "Is {z} a collider between {x} and {y}?"),
    _ask_role("common_effect", "Is {z} a common effect of {x} and {y}?"),
)
_RELATIVES = (
    _ask_relatives("parents", "List the parents of {x}.", "What are the direct causes of {x}?"),
    _ask_relatives("children", "List the children of {x}.", "What are the children of {x}?"),
    _ask_relatives("ancestors", "List the ancestors of {x}.", "What are the ancestors of {x}?"),
    _ask_relatives("descendants", "List the descendants of {x}.", "What are the descendants of {x}?"),
    _ask_relatives("markov_blanket", "What is the Markov blanket of {x}?"),
)


def _reach(rng: Random, graph: CausalGraph, ask: Ask = _CAUSES) -> Iterator[Draft]:
    # Most pairs are settled at a glance: by an edge, or as x has no child or y no parent. Few are drawn.
    causes = [name for name in graph.nodes if graph.children[name]]
    effects = [name for name in graph.nodes if graph.parents[name]]
    for x in dict.fromkeys([pick(rng, causes) for _ in range(3)]):
        below = graph.descendants((x,))
        for y in effects:
            if y != x and y not in graph.children[x]:
                yield Draft(graph, ask, {"x": x, "y": y}, YES if y in below else NO)
    x = pick(rng, graph.nodes)
    y = pick(rng, without(graph, x))
    if y in graph.children[x] or x not in causes or y not in effects:
        yield Draft(graph, ask, {"x": x, "y": y}, yes_no(y in graph.children[x]))


def _direct_edge(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    for x, y in graph.edges:
        yield Draft(graph, _DIRECTLY, {"x": x, "y": y}, YES)
        yield Draft(graph, _DIRECTLY, {"x": y, "y": x}, "reversed")
    for draft in _reach(rng, graph, _DIRECTLY):
        if draft.label == YES and not _is_edge(draft):
            yield draft._replace(label="indirect")


def _only_indirect(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    for draft in _reach(rng, graph, _ONLY_INDIRECTLY):
        yield draft._replace(label="direct") if _is_edge(draft) else draft


def _is_edge(draft: Draft) -> bool:
    return draft.slots["y"] in draft.graph.children[draft.slots["x"]]


def _kinship(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    yield from _reach(rng, graph, pick(rng, (_ANCESTOR, _DESCENDANT)))
    x = pick(rng, graph.nodes)
    y = pick(rng, without(graph, x))
    yield Draft(graph, _IN_BLANKET, {"x": x, "y": y}, yes_no(y in relatives(graph, x, "markov_blanket")))


def _roles(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    for role, ask in _ROLES:
        x, y = rng.sample(graph.nodes, 2)
        players = with_role(graph, role, x, y)
        for z in without(graph, x, y):
            yield Draft(graph, ask, {"x": x, "y": y, "z": z}, yes_no(z in players))


def _find_relatives(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    draft = Draft(graph, pick(rng, _RELATIVES), {"x": pick(rng, graph.nodes)})
    return solved([draft])


def _find_path(rng: Random, graph: CausalGraph) -> Iterator[Draft]:
    return solved(draft for draft in _reach(rng, graph, _DIRECTED_PATH) if not _is_edge(draft))


TASKS = {
    "transitivity": Task(_reach),
    "direct-edge": Task(_direct_edge, (YES, YES, "reversed", "indirect"), edges_are_cues=False),
    "kinship": Task(_kinship),
    "roles": Task(_roles),
    "find-relatives": Task(_find_relatives, (OPEN,)),
    "find-path": Task(_find_path, (OPEN, OPEN, OPEN, TRIVIAL)),
    "transitivity+direct-edge": Task(_only_indirect, (YES, YES, NO, "direct"), edges_are_cues=False),
}
