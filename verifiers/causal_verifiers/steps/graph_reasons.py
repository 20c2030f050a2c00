"""What must be shown about a graph to give the reason for each kind of answer."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from causal_verifiers.answers import NO
from causal_verifiers.axioms.paths import is_kind
from causal_verifiers.axioms.structure import relatives
from causal_verifiers.errors import Refusal
from causal_verifiers.graph.causal_graph import CausalGraph, Edge, reach
from causal_verifiers.graph.path import Path
from causal_verifiers.language.claims.claim import InGraph
from causal_verifiers.language.claims.topic import Topic
from causal_verifiers.queries.adjustment import ValidAdjustment
from causal_verifiers.queries.avoiding import CausesAvoiding, MustAdjust
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Exists, IsAnswer
from causal_verifiers.queries.do_calculus import DoCalculusStep
from causal_verifiers.queries.finding import find
from causal_verifiers.queries.front_door import FrontDoor
from causal_verifiers.queries.identification import Estimand
from causal_verifiers.queries.instruments import Instrument
from causal_verifiers.queries.paths import FindPath, PathBlocked, Paths
from causal_verifiers.queries.roles import HasRole
from causal_verifiers.queries.separation import DSeparated
from causal_verifiers.queries.structure import Causes, Relatives
from causal_verifiers.steps.shown import Shown


def _is_directed(path: Path) -> bool:
    return is_kind(path, "directed", (), ())


def _leads(shown: Shown, x: str, y: str) -> bool:
    return any(
        _is_directed(path) and x in path.nodes and y in path.nodes[path.nodes.index(x) + 1 :]
        for path in shown.paths
    )


def reach_shown(topic: Topic, shown: Shown, query: Causes, yes: bool) -> bool:
    graph, x, y = topic.problem.graph, query.x, query.y
    if query.route == "direct":
        return bool({(x, "children"), (y, "parents")} & shown.listed) or (not yes and _leads(shown, x, y))
    if yes:
        on_the_way = graph.descendants((x,)) & graph.ancestors((y,))
        cited = CausalGraph(shown.edges, nodes=(x, y))
        picks_out_a_route = on_the_way.issuperset(cited.nodes)
        # "X causes Y" alone is the conclusion; the arrow is the premise.
        is_a_reason = len(cited.edges) > 1 or Causes(x, y, "direct") in shown.affirmed
        return _leads(shown, x, y) or (picks_out_a_route and is_a_reason and y in cited.descendants((x,)))
    paths = (topic.paths or []) if (topic.x, topic.y) == ((x,), (y,)) else []
    return (
        bool({(x, "descendants"), (y, "ancestors")} & shown.listed)
        or all((name, "children") in shown.listed for name in reach(graph.children, (x,)))
        or all((name, "parents") in shown.listed for name in reach(graph.parents, (y,)))
        or _leads(shown, y, x)
        or ((y, x) in shown.causes and x not in graph.children[y])
        or (bool(paths) and shown.lists_paths((x,), (y,), "any"))
        or (bool(paths) and shown.paths.issuperset(paths) and shown.is_selective)
    )


def bypass_shown(topic: Topic, shown: Shown, query: CausesAvoiding, yes: bool) -> bool:
    """A directed path that avoids the variables, or else every directed path."""
    directed = [path for path in _candidates(topic, shown) if _is_directed(path)]
    if yes:
        around = (path for path in directed if set(query.avoiding).isdisjoint(path.nodes))
        return any(path in shown.paths or shown.edges.issuperset(_edges_of(path)) for path in around)
    if not directed:
        return reach_shown(topic, shown, Causes(query.x, query.y), False)
    return topic.paths is not None and shown.paths.issuperset(directed)


def _is_open(topic: Topic, path: Path, given: Names) -> bool:
    return is_kind(path, "open", given, topic.problem.graph.ancestors(given))


def _some_open(topic: Topic, shown: Shown, paths: Iterable[Path], given: Names) -> bool:
    return any(_is_open(topic, path, given) and shown.has_status(path, given) for path in paths)


def _candidates(topic: Topic, shown: Shown) -> list[Path]:
    """The paths between the question's ends or, if there are too many to list, those written out."""
    written = (path for path in shown.paths if path.nodes[0] in topic.x and path.nodes[-1] in topic.y)
    return list(written) if topic.paths is None else topic.paths


def separation_shown(topic: Topic, shown: Shown, given: Names, yes: bool) -> bool:
    if not yes:
        return _some_open(topic, shown, _candidates(topic, shown), given)
    return shown.lists_paths(topic.x, topic.y, "any") or bool(
        topic.paths and all(shown.has_status(path, given) for path in topic.paths)
    )


def adjustment_shown(topic: Topic, shown: Shown, given: Names, yes: bool) -> bool:
    graph = topic.problem.graph
    biasing = [path for path in _candidates(topic, shown) if not _is_directed(path)]
    if not yes:
        below = graph.descendants(topic.x).intersection(given)
        if topic.criterion != "backdoor":
            on_the_way = (graph.descendants(topic.x) & graph.ancestors(topic.y)).difference(topic.x)
            below &= graph.descendants(on_the_way)
        return _some_open(topic, shown, biasing, given) or any(
            name in shown.with_role
            or any(shown.singles_out(y, name) for y in topic.y)
            or (x, "descendants") in shown.listed
            or shown.singles_out(x, name)
            or _leads(shown, x, name)
            for name in below
            for x in topic.x
        )
    back_doors = [path for path in biasing if path.arrows[0] != "->"]
    if not back_doors and biasing and all(shown.has_status(path, given) for path in biasing):
        return topic.paths is not None
    if not back_doors:
        has_no_parents = all((x, "parents") in shown.listed for x in topic.x)
        return topic.paths is not None and (has_no_parents or shown.lists_paths(topic.x, topic.y, "backdoor"))
    return topic.paths is not None and all(shown.has_status(path, given) for path in back_doors)


def need_shown(topic: Topic, shown: Shown, query: MustAdjust, yes: bool) -> bool:
    """A biasing path that the variable would block; or a valid set without it, or the harm that it does."""
    name = query.variable
    if yes:
        return any(
            not _is_directed(path)
            and name in path.nodes
            and not _is_open(topic, path, (name,))
            and (name in shown.with_role or shown.has_status(path, ()) or shown.has_status(path, (name,)))
            for path in _candidates(topic, shown)
        )
    sets = (q for q in shown.affirmed if isinstance(q, ValidAdjustment) and (q.x, q.y) == (query.x, query.y))
    back_doors = (path for path in topic.paths or () if path.arrows[0] != "->")
    return (
        any(name not in valid.adjust for valid in sets)
        or adjustment_shown(topic, shown, (name,), False)
        or (
            shown.lists_paths(query.x, query.y, "backdoor")
            and not any(name in path.nodes for path in back_doors)
        )
    )


def obstacle_shown(topic: Topic, shown: Shown, *, non_causal: bool) -> bool:
    """A path that no set can block, since it has nothing observed between its ends."""
    latent = topic.problem.graph.latent
    return any(
        latent.issuperset(path.nodes[1:-1]) and not (non_causal and _is_directed(path))
        for path in _candidates(topic, shown)
        if _is_open(topic, path, ()) and (path in shown.paths or shown.has_status(path, ()))
    )


def smaller_set_shown(shown: Shown, query: ValidAdjustment) -> bool:
    return any(
        isinstance(q, ValidAdjustment) and (q.x, q.y) == (query.x, query.y) and {*q.adjust} < {*query.adjust}
        for q in shown.affirmed
    )


def role_shown(topic: Topic, shown: Shown, query: HasRole, yes: bool) -> bool:
    name, x, y = query.variable, query.x, query.y
    through = any(
        name in path.nodes[1:-1] and {path.nodes[0], path.nodes[-1]} == {x, y} for path in shown.paths
    )
    if yes:
        joined = all(
            any(shown.singles_out(a, b) or _leads(shown, a, b) for a, b in ((name, end), (end, name)))
            for end in (x, y)
        )
        return through or joined
    other_role = any(
        isinstance(q, HasRole) and (q.variable, q.x, q.y) == (name, x, y) for q in shown.affirmed
    )
    needed = {
        "mediator": [(x, name), (name, y)],
        "confounder": [(name, x), (name, y)],
        "common_effect": [(x, name), (y, name)],
    }.get(query.role, [])
    missing = [(a, b) for a, b in needed if b not in topic.problem.graph.descendants((a,))]
    return (
        through
        or other_role
        or any(
            Causes(a, b) in shown.denied or reach_shown(topic, shown, Causes(a, b), False) for a, b in missing
        )
    )


def front_door_shown(topic: Topic, shown: Shown, mediators: Names, yes: bool) -> bool:
    if yes:
        return shown.lists_paths(topic.x, topic.y, "directed") and any(
            isinstance(q, PathBlocked | Exists) and not set(mediators).isdisjoint(q.variables())
            for q in shown.affirmed + shown.denied
        )
    bypasses = (
        p for p in _candidates(topic, shown) if _is_directed(p) and set(mediators).isdisjoint(p.nodes)
    )
    return any(path in shown.paths or shown.has_status(path, ()) for path in bypasses) or any(
        isinstance(q, PathBlocked) and _is_back_door_of(q, mediators, topic) for q in shown.denied
    )


def _is_back_door_of(claim: PathBlocked, mediators: Names, topic: Topic) -> bool:
    """From the treatment to a mediator, or from a mediator to the outcome given the treatment."""
    for path in (claim.path, claim.path.reversed()):
        first, last = path.nodes[0], path.nodes[-1]
        onward = first in mediators and last in topic.y and set(topic.x).isdisjoint(path.nodes)
        if path.arrows[0] != "->" and (onward or (first in topic.x and last in mediators)):
            return True
    return False


def instrument_shown(topic: Topic, shown: Shown, query: Instrument, yes: bool) -> bool:
    z, x, y = query.instrument, query.x, query.y
    if yes:
        relevant = (z, x) in shown.causes or _leads(shown, z, x) or DSeparated((z,), (x,)) in shown.denied
        excluded = any(
            isinstance(fact, InGraph)
            and fact.cut_into + fact.cut_out_of == (x,)
            and _separates(fact.query, z, y)
            for fact in shown.facts
        )
        return relevant and (
            excluded or shown.lists_paths((z,), (y,), "directed", "any") or (z, "children") in shown.listed
        )
    around_x = (p for p in shown.paths if (p.nodes[0], p.nodes[-1]) == (z, y) and x not in p.nodes)
    return (
        any(_is_open(topic, path, query.given) for path in around_x)
        or (z, y) in shown.edges
        or any(_separates(q, z, x) for q in shown.affirmed)
    )


def _separates(query: Query, a: str, b: str) -> bool:
    return isinstance(query, DSeparated) and {*query.x, *query.y} == {a, b}


def identification_shown(topic: Topic, shown: Shown, yes: bool) -> bool:
    if not yes:
        latent = topic.problem.graph.latent
        paths = _candidates(topic, shown)
        return _some_open(topic, shown, (p for p in paths if "<->" in p.arrows or latent & set(p.nodes)), ())
    return any(_identifies(query, topic) for query in shown.affirmed) or (
        adjustment_shown(topic, shown, (), True)
        and not any(_is_open(topic, path, ()) for path in topic.paths or () if path.arrows[0] != "->")
    )


def _identifies(query: Query, topic: Topic) -> bool:
    if isinstance(query, ValidAdjustment | FrontDoor):
        return (query.x, query.y) == (topic.x, topic.y)
    if not isinstance(query, DoCalculusStep):
        return False
    try:
        return (
            find(replace(topic.problem, query=IsAnswer(Estimand(topic.x, topic.y), query.after))).answer != NO
        )
    except Refusal:
        return False


def path_search_shown(topic: Topic, shown: Shown, query: Paths | FindPath, yes: bool) -> bool:
    """That there is, or is not, a path of the kind."""
    if query.which == "directed":
        return reach_shown(topic, shown, Causes(query.x, query.y), yes)
    if query.which == "open":
        return separation_shown(topic, shown, query.given, not yes)
    above = topic.problem.graph.ancestors(query.given)
    back_doors = [path for path in _candidates(topic, shown) if path.arrows[0] != "->"]
    if yes:
        found = (path for path in _candidates(topic, shown) if is_kind(path, query.which, query.given, above))
        needs_status = query.which not in ("any", "backdoor")
        return any(shown.has_status(p, query.given) if needs_status else p in shown.paths for p in found)
    if query.which == "open_backdoor" and back_doors:
        return adjustment_shown(topic, shown, query.given, True)
    return query.which.endswith("backdoor") and (query.x, "parents") in shown.listed


def relatives_shown(topic: Topic, shown: Shown, query: Relatives, members: Collection[str]) -> bool:
    """The edges that tie each member to the variable, picked out from the rest."""
    graph, of = topic.problem.graph, query.of
    edges = shown.edges | {edge for path in shown.paths for edge in _edges_of(path)}
    cited = CausalGraph(edges, nodes=graph.nodes)
    ties = {name for edge in edges for name in edge} <= {of, *members}
    return (
        bool(members)
        and ties
        and len(edges) < len(graph.edges)
        and relatives(cited, of, query.relation) == {*members}
    )


def _edges_of(path: Path) -> list[Edge]:
    steps = zip(path.nodes, path.arrows, path.nodes[1:], strict=False)
    return [(a, b) if arrow == "->" else (b, a) for a, arrow, b in steps if arrow != "<->"]
