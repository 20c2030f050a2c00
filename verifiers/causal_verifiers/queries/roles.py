"""Questions about confounders, mediators and colliders."""

from __future__ import annotations

from dataclasses import dataclass

from causal_verifiers.answers import NO, NONE_EXISTS, YES, Answer, Form, yes_no
from causal_verifiers.axioms.budget import Budget
from causal_verifiers.axioms.roles import Role, collider_path, colliders, role_paths, with_role
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding, Name, Proof, Query
from causal_verifiers.queries.evidence import path_data, shown
from causal_verifiers.queries.paths import FindPath
from causal_verifiers.queries.sets import braces, in_brief, require_disjoint, same_members

_MEANINGS: dict[Role, str] = {
    "confounder": "has a directed path to each of {x} and {y} that avoids the other",
    "mediator": "lies on a directed path from {x} to {y}",
    "collider": "is where two arrowheads meet on a path between {x} and {y}",
    "common_effect": "is reached from each of {x} and {y} by a directed path that avoids the other",
    "common_parent": "has an edge into each of {x} and {y}",
    "common_child": "has an edge from each of {x} and {y}",
}


@dataclass(frozen=True)
class HasRole(Query):
    """Is a variable a confounder, mediator, collider, common effect, parent or child of x and y?"""

    kind = "has_role"
    variable: Name
    role: Role
    x: Name
    y: Name

    def describe(self) -> str:
        return f"Is {self.variable} a {_noun(self.role)} of {self.x} and {self.y}?"

    def solve(self, problem: Problem) -> Finding:
        graph = problem.graph
        require_disjoint((self.x,), (self.y,), (self.variable,))
        graph.require_acyclic()
        if self.role == "collider":
            found = collider_path(graph, self.variable, self.x, self.y, Budget())
            return Finding(yes_no(isinstance(found, Path)), lambda: self._collider_proof(found))
        members = with_role(graph, self.role, self.x, self.y)
        if self.variable in members:
            return Finding(
                YES, lambda: self._proof(list(role_paths(graph, self.variable, self.role, self.x, self.y)))
            )

        def prove() -> Proof:
            listing = _listing_proof(graph, self.role, self.x, self.y, sorted(members))
            return Proof(
                f"{self.variable} is not a {_noun(self.role)}. {listing.explanation}", listing.certificate
            )

        return Finding(NO, prove)

    def _proof(self, paths: list[Path]) -> Proof:
        meaning = _MEANINGS[self.role].format(x=self.x, y=self.y)
        return Proof(
            f"{self.variable} {meaning}: {' and '.join(map(shown, paths))}.",
            {"kind": "role", **vars(self), "paths": [path_data(path) for path in paths]},
        )

    def _collider_proof(self, found: Path | set[str]) -> Proof:
        if isinstance(found, Path):
            return self._proof([found])
        ways = f"from {self.x} or {self.y} to an arrowhead at {self.variable}"
        reason = f"every way {ways} uses {in_brief(found)}, and a path cannot use it twice"
        return Proof(
            f"{self.variable} is a collider on no path between {self.x} and {self.y}: "
            f"{reason if found else f'there is no way {ways}'}.",
            {"kind": "bottleneck", **vars(self), "cut": sorted(found)},
        )


@dataclass(frozen=True)
class WithRole(Query):
    """Every confounder, mediator, collider, common effect, parent or child of x and y."""

    kind = "with_role"
    role: Role
    x: Name
    y: Name

    @property
    def form(self) -> Form:
        return Form.SET

    def describe(self) -> str:
        return f"Find every {_noun(self.role)} of {self.x} and {self.y}."

    def solve(self, problem: Problem) -> Finding:
        require_disjoint((self.x,), (self.y,))
        problem.graph.require_acyclic()
        members = sorted(with_role(problem.graph, self.role, self.x, self.y))
        return Finding(members, lambda: _listing_proof(problem.graph, self.role, self.x, self.y, members))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return same_members(expected, given)


@dataclass(frozen=True)
class Colliders(Query):
    """Every variable of the graph where two arrowheads meet."""

    kind = "colliders"

    @property
    def form(self) -> Form:
        return Form.SET

    def describe(self) -> str:
        return "Find every collider of the graph."

    def solve(self, problem: Problem) -> Finding:
        problem.graph.require_acyclic()
        members = sorted(colliders(problem.graph))
        text = f"Arrowheads from two other variables meet at {in_brief(members) or 'no variable'}."
        return Finding(members, lambda: Proof(text, {"kind": "colliders", "members": members}))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return same_members(expected, given)


@dataclass(frozen=True)
class Confounded(Query):
    """Is there a back-door path from x to y that is open when nothing is adjusted for?"""

    kind = "confounded"
    x: Name
    y: Name

    def describe(self) -> str:
        return f"Is the effect of {self.x} on {self.y} confounded?"

    def solve(self, problem: Problem) -> Finding:
        found = FindPath(self.x, self.y, "open_backdoor").solve(problem)
        return Finding(yes_no(found.answer != NONE_EXISTS), found.prove)


def _noun(role: Role) -> str:
    return role.replace("_", " ")


def _listing_proof(graph: CausalGraph, role: Role, x: str, y: str, members: list[str]) -> Proof:
    found = f"The variables that do so are {braces(members)}" if members else "No variable does so"
    text = f"A {_noun(role)} {_MEANINGS[role].format(x=x, y=y)}. {found}."
    if role in ("confounder", "common_parent") and y in graph.siblings[x]:
        text += f" The edge {x} <-> {y} stands for a hidden common cause, which has no name."
    return Proof(text, {"kind": "role_members", "role": role, "x": x, "y": y, "members": members})
