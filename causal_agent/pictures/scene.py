"""What a picture shows: which variables and edges, their roles, and the path that decides the answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, Literal

from causal_verifiers import CausalGraph, Problem, Solution
from causal_verifiers.graph.causal_graph import as_names
from causal_verifiers.queries.base import Query

MAX_VARIABLES = 60
MAX_LINKS = 200

Role = Literal["treatment", "outcome", "asked about"]

_ARROW = re.compile(" (<->|->|<-) ")
_CONDITIONING_FIELDS = ("given", "adjust", "held", "observed")
_FINDING_KINDS = ("conditional_instrument", "find_adjustment", "find_blocking_set", "find_separator")
# In these questions x and y can change places, so neither is a treatment.
_SYMMETRIC_KINDS = (
    "d_separated",
    "find_path",
    "find_separator",
    "has_role",
    "is_path",
    "joined",
    "paths",
    "with_role",
)


@dataclass(frozen=True)
class Link:
    source: str
    target: str
    bidirected: bool = False
    doubtful: bool = False


@dataclass(frozen=True)
class Scene:
    variables: list[str]
    links: list[Link]
    lit: frozenset[Link]
    roles: dict[str, Role]
    conditioned: frozenset[str]
    hidden: frozenset[str]
    notes: list[str]


def scene_of(solution: Solution) -> Scene:
    problem = solution.problem
    if problem is None:
        return Scene([], [], frozenset(), {}, frozenset(), frozenset(), ["No graph was read."])
    certificate = solution.certificate
    graph, notes = _graph_to_draw(problem, certificate)
    links = [Link(a, b) for a, b in graph.edges] + [Link(a, b, True) for a, b in graph.bidirected]
    lit = frozenset(links).intersection(_deciding_links(certificate))
    links += [Link(doubt.source, doubt.target, doubt.arrow == "<->", True) for doubt in problem.doubts]
    roles, conditioned = _roles(problem.query)
    if found := _set_found(problem.query, certificate):
        conditioned = found
        notes.append("The boxes mark one set that answers the question.")

    on_path = [name for link in links if link in lit for name in (link.source, link.target)]
    shown = _nearest(graph, [*roles, *on_path, *conditioned])
    kept = [link for link in dict.fromkeys(links) if link.source in shown and link.target in shown]
    kept = sorted(kept, key=lambda link: link not in lit)[:MAX_LINKS] if len(kept) > MAX_LINKS else kept
    if len(shown) < len(graph.nodes) or len(kept) == MAX_LINKS < len(links):
        notes.append(
            f"Only a part is drawn: {len(shown)} of {len(graph.nodes)} variables, "
            f"{len(kept)} of {len(links)} edges."
        )
    variables = [name for name in graph.nodes if name in shown]
    return Scene(variables, kept, lit.intersection(kept), roles, frozenset(conditioned), graph.latent, notes)


def _graph_to_draw(problem: Problem, certificate: dict[str, Any]) -> tuple[CausalGraph, list[str]]:
    if example := certificate.get("graph"):
        graph = CausalGraph(
            example["edges"],
            nodes=example["nodes"],
            bidirected=example["bidirected"],
            latent=example["latent"],
        )
        return graph, ["This is one of the graphs that fit the premises."]
    if problem.independences or problem.all_independences:
        return problem.graph, ["Only independences are stated, so the edges are unknown."]
    return problem.graph, []


def _roles(query: Query) -> tuple[dict[str, Role], list[str]]:
    """The roles of the question's variables, and the variables that it conditions on."""
    while inner := [it for field in fields(query) if isinstance(it := getattr(query, field.name), Query)]:
        query = inner[0]
    asked = vars(query)
    conditioned = _names(asked, *_CONDITIONING_FIELDS)
    roles: dict[str, Role] = {name: "asked about" for name in query.variables() if name not in conditioned}
    if query.kind not in _SYMMETRIC_KINDS:
        roles |= dict.fromkeys(_names(asked, "x", "do"), "treatment")
        roles |= dict.fromkeys(_names(asked, "y", "event"), "outcome")
    return roles, conditioned


def _set_found(query: Query, certificate: dict[str, Any]) -> list[str]:
    """What to condition on, where that is the answer."""
    if query.kind not in _FINDING_KINDS:
        return []
    return _names(certificate.get("first", certificate), "adjust", "given")


def _names(record: Any, *keys: str) -> list[str]:
    return [name for key in keys for name in as_names(record.get(key, ()))]


def _deciding_links(certificate: dict[str, Any]) -> Iterator[Link]:
    for nodes, arrows in _paths_in(certificate):
        for a, arrow, b in zip(nodes, arrows, nodes[1:], strict=False):
            if arrow == "<->":
                yield Link(min(a, b), max(a, b), True)
            else:
                yield Link(a, b) if arrow == "->" else Link(b, a)


def _paths_in(certificate: dict[str, Any]) -> Iterator[tuple[list[str], list[str]]]:
    """The nodes and arrows of each path that the certificate rests on, at any depth."""
    pending: list[Any] = [certificate]
    for part in pending:
        if isinstance(part, list):
            pending += part
        elif not isinstance(part, dict):
            continue
        elif part.get("kind") == "choice":
            pending += [proof for label, proof in part["options"].items() if label in part["right"]]
        elif isinstance(part.get("arrows"), list) and "nodes" in part:
            yield part["nodes"], part["arrows"]
        elif isinstance(cycle := part.get("cycle"), list):
            yield cycle, ["->"] * len(cycle)
        elif isinstance(written := part.get("path"), str):
            pieces = _ARROW.split(written)
            yield pieces[::2], pieces[1::2]
        else:
            pending += [value for key, value in part.items() if key != "instead"]


def _nearest(graph: CausalGraph, focus: list[str]) -> set[str]:
    """As many variables as fit: those in focus, then the ones closest to them, then any."""
    order = [name for name in dict.fromkeys(focus) if name in graph] or list(graph.nodes[:1])
    seen = set(order)
    for name in order:
        if len(order) >= MAX_VARIABLES:
            break
        for neighbour in graph.parents[name] + graph.children[name] + graph.siblings[name]:
            if neighbour not in seen:
                seen.add(neighbour)
                order.append(neighbour)
    return set((order + [name for name in graph.nodes if name not in seen])[:MAX_VARIABLES])
