"""Questions about edges, reachability and a variable's relatives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from causal_verifiers.answers import NO, YES, Answer, Form, yes_no
from causal_verifiers.axioms.paths import PathKind, path_of, search, steps_from, trace
from causal_verifiers.axioms.structure import Relation, Shape, names_of_triples, relatives, triples
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Arrow
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding, Name, Proof, Query
from causal_verifiers.queries.evidence import path_certificate, path_data, shown, unreachable_certificate
from causal_verifiers.queries.sets import braces, in_brief, require_disjoint, same_members, same_sets


@dataclass(frozen=True)
class Causes(Query):
    """Does x cause y: by any directed path, by an edge, through another variable, or only so?"""

    kind = "causes"
    x: Name
    y: Name
    route: Literal["any", "direct", "indirect", "only_indirect"] = "any"

    def describe(self) -> str:
        how = {"any": "", "direct": " directly", "indirect": " indirectly"}
        return f"Does {self.x} cause {self.y}{how.get(self.route, ' indirectly but not directly')}?"

    def solve(self, problem: Problem) -> Finding:
        graph, x, y = problem.graph, self.x, self.y
        direct = y in graph.children[x]
        if self.route == "direct" or (direct and self.route == "only_indirect"):
            return Finding(
                yes_no(direct and self.route == "direct"), lambda: _edge_proof(graph, x, y, ("->",))
            )
        if self.route == "any":
            return _reaching(graph, x, y, "directed")
        return _reaching(graph, x, y, "directed", indirect=True)


@dataclass(frozen=True)
class Joined(Query):
    """Are x and y joined by an edge of any direction, by a bidirected edge, or by any path?"""

    kind = "joined"
    x: Name
    y: Name
    by: Literal["edge", "bidirected", "path"] = "edge"

    def describe(self) -> str:
        link = {"edge": "an edge", "bidirected": "a bidirected edge", "path": "a path"}[self.by]
        return f"Are {self.x} and {self.y} joined by {link}?"

    def solve(self, problem: Problem) -> Finding:
        graph, x, y = problem.graph, self.x, self.y
        if self.by == "path":
            require_disjoint((x,), (y,))
            return _reaching(graph, x, y, "any")
        arrows: tuple[Arrow, ...] = ("->", "<-", "<->") if self.by == "edge" else ("<->",)
        joined = any((arrow, y) in steps_from(graph, x) for arrow in arrows)
        return Finding(yes_no(joined), lambda: _edge_proof(graph, x, y, arrows))


@dataclass(frozen=True)
class Relatives(Query):
    """A variable's parents, children, ancestors, descendants, neighbours or Markov blanket."""

    kind = "relatives"
    of: Name
    relation: Relation

    @property
    def form(self) -> Form:
        return Form.SET

    def describe(self) -> str:
        return f"Find the {self._noun} of {self.of}."

    def solve(self, problem: Problem) -> Finding:
        members = sorted(relatives(problem.graph, self.of, self.relation))

        def prove() -> Proof:
            meaning = {
                "parents": "with an edge into it",
                "children": "with an edge from it",
                "ancestors": "with a directed path to it",
                "descendants": "with a directed path from it",
                "neighbours": "that share an edge with it",
                "markov_blanket": "joined to it by an edge, or by a path of colliders only",
            }[self.relation]
            return Proof(
                f"The {self._noun} of {self.of}, the variables {meaning}: {braces(members)}.",
                {"kind": "relatives", "of": self.of, "relation": self.relation, "members": members},
            )

        return Finding(members, prove)

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return same_members(expected, given)

    @property
    def _noun(self) -> str:
        return "Markov blanket" if self.relation == "markov_blanket" else self.relation


@dataclass(frozen=True)
class Triples(Query):
    """Every chain, fork or v-structure: two directed edges whose outer ends no directed edge joins."""

    kind = "triples"
    shape: Shape

    @property
    def form(self) -> Form:
        return Form.SETS

    def describe(self) -> str:
        return f"List the {self._noun}s of the graph."

    def solve(self, problem: Problem) -> Finding:
        problem.graph.require_acyclic()

        def prove() -> Proof:
            found = list(triples(problem.graph, self.shape))
            listing = f"are {in_brief(found, '; ')}" if found else "do not occur in this graph"
            return Proof(
                f"The {self._noun}s, whose ends no directed edge may join, {listing}.",
                {"kind": "triples", "shape": self.shape, "paths": [path_data(path) for path in found]},
            )

        caveats = (
            ("Bidirected edges neither form a triple nor shield one.",) if problem.graph.bidirected else ()
        )
        return Finding(sorted(map(sorted, names_of_triples(problem.graph, self.shape))), prove, caveats)

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return same_sets(expected, [] if given == [[]] else given)  # "{}" can only mean no triple

    @property
    def _noun(self) -> str:
        return self.shape.replace("_", "-")


@dataclass(frozen=True)
class Acyclic(Query):
    """Is the graph free of directed cycles?"""

    kind = "acyclic"

    def describe(self) -> str:
        return "Is the graph acyclic?"

    def solve(self, problem: Problem) -> Finding:
        try:
            order = problem.graph.topological_order
        except Invalid as refusal:
            cycle = refusal.certificate["cycle"]
            assert isinstance(cycle, list)
            text = f"The graph has the cycle {in_brief(cycle, ' -> ')}."
            return Finding(NO, lambda: Proof(text, {"kind": "cycle", "cycle": cycle}))
        text = f"Every directed edge points forwards in the order {in_brief(order)}, so there is no cycle."
        return Finding(YES, lambda: Proof(text, {"kind": "order", "order": list(order)}))


def _edge_proof(graph: CausalGraph, x: str, y: str, arrows: tuple[Arrow, ...]) -> Proof:
    for arrow in arrows:
        if (arrow, y) in steps_from(graph, x):
            edge = path_of(x, [(arrow, y)])
            return Proof(f"The graph has the edge {edge}.", path_certificate(edge, "any"))
    missing = " or ".join(f"{x} {arrow} {y}" for arrow in arrows)
    return Proof(
        f"The graph has no edge {missing}.", {"kind": "no_edge", "x": x, "y": y, "arrows": list(arrows)}
    )


def _reaching(graph: CausalGraph, x: str, y: str, which: PathKind, indirect: bool = False) -> Finding:
    first = [step for step in steps_from(graph, x, which) if not (indirect and step[1] == y)]
    trail = search(graph, x, first, which)

    def prove() -> Proof:
        noun = "directed path" if which == "directed" else "path"
        if path := trace(trail, x, y):
            return Proof(f"There is the {noun} {shown(path)}.", path_certificate(path, which))
        through = " through another variable" if indirect else ""
        reached = f"only {in_brief(trail.keys())}" if trail else "nothing"
        return Proof(
            f"No {noun} leads from {x} to {y}{through}: such paths from {x} reach {reached}.",
            unreachable_certificate(x, y, "indirect" if indirect else which, trail),
        )

    return Finding(yes_no(y in trail), prove)
