"""Questions that list, find or classify paths."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from causal_verifiers.answers import NO, NONE_EXISTS, Answer, Form, yes_no
from causal_verifiers.axioms import paths
from causal_verifiers.axioms.blocking import BlockingSets
from causal_verifiers.axioms.paths import PathKind
from causal_verifiers.errors import Invalid
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path
from causal_verifiers.problem import Problem
from causal_verifiers.queries import evidence, sets
from causal_verifiers.queries.base import Finding, Name, Names, Proof, Query
from causal_verifiers.queries.evidence import given_phrase, path_certificate, path_data, shown, why_blocked
from causal_verifiers.queries.sets import Want

_UNDER_GIVEN = ("open", "blocked", "open_backdoor")


@dataclass(frozen=True)
class Paths(Query):
    """Every path from x to y, or every directed, back-door, open or blocked one."""

    kind = "paths"
    x: Name
    y: Name
    which: PathKind = "any"
    given: Names = ()

    @property
    def form(self) -> Form:
        return Form.PATHS

    def describe(self) -> str:
        return f"List every {_phrase(self)}."

    def solve(self, problem: Problem) -> Finding:
        graph = _checked(self, problem)
        found = sets.listed(paths.all_paths(graph, self.x, self.y, self.which, self.given), "paths")
        found.sort(key=lambda path: (len(path.arrows), path.nodes, path.arrows))

        def prove() -> Proof:
            if not found:
                return _no_path_proof(self, graph)
            listing = sets.in_brief([shown(path) for path in found], "; ")
            return Proof(f"Every {_phrase(self)}: {listing}.", _listing_certificate(self, found))

        return Finding(found, prove)

    def count_directed(self, problem: Problem) -> Finding:
        """The number of directed paths in a DAG, found without listing them."""
        counts = paths.directed_path_counts(_checked(self, problem), self.x, self.y)
        total = counts.get(self.y, 0)
        text = (
            f"The number of directed paths from {self.x} to {self.y} is {total:,}: "
            "the number that reach a variable is the sum of those that reach its parents."
        )
        return Finding(
            total, lambda: Proof(text, {"kind": "path_counts", "x": self.x, "y": self.y, "counts": counts})
        )

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        if not isinstance(given, list) or not isinstance(expected, list):
            return given == NONE_EXISTS and expected == []
        written = {_from(self.x, path) if isinstance(path, Path) else None for path in given}
        return written == {path for path in expected if isinstance(path, Path)}


@dataclass(frozen=True)
class FindPath(Query):
    """One path of a kind from x to y: any, a shortest or a longest."""

    kind = "find_path"
    x: Name
    y: Name
    which: PathKind = "any"
    given: Names = ()
    want: Literal["any", "shortest", "longest"] = "any"

    @property
    def form(self) -> Form:
        return Form.PATH

    def describe(self) -> str:
        return f"Find {self._wanted}."

    def solve(self, problem: Problem) -> Finding:
        graph = _checked(self, problem)
        find = {"any": paths.some_path, "shortest": paths.shortest_path, "longest": paths.longest_path}
        path = find[self.want](graph, self.x, self.y, self.which, self.given)
        if path is None:
            return Finding(NONE_EXISTS, lambda: _no_path_proof(self, graph))

        def prove() -> Proof:
            text = f"{shown(path)} is {self._wanted}."
            if self.which in _UNDER_GIVEN:
                text += f" The path {why_blocked(graph, path, self.given)}."
            return Proof(text, path_certificate(path, self.which, self.given))

        return Finding(path, prove)

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        if not isinstance(given, Path) or not isinstance(expected, Path):
            return given == expected
        right_length = self.want == "any" or len(given.arrows) == len(expected.arrows)
        return right_length and _mismatch(self, problem.graph, _from(self.x, given)) is None

    @property
    def _wanted(self) -> str:
        return _one(_phrase(self) if self.want == "any" else f"{self.want} {_phrase(self)}")


@dataclass(frozen=True)
class IsPath(Query):
    """Is this a path from x to y, or a directed, back-door, open or blocked one?"""

    kind = "is_path"
    path: Path
    x: Name
    y: Name
    which: PathKind = "any"
    given: Names = ()

    def describe(self) -> str:
        return f"Is {self.path} {_one(_phrase(self))}?"

    def variables(self) -> Iterator[str]:
        return iter((*self.path.nodes, self.x, self.y, *self.given))

    def solve(self, problem: Problem) -> Finding:
        graph, path = _checked(self, problem), _from(self.x, self.path)
        reason = _mismatch(self, graph, path)
        if reason is None:
            text, certificate = (
                f"{shown(path)} is {_one(_phrase(self))}.",
                path_certificate(path, self.which, self.given),
            )
        else:
            text = f"{shown(path)} is not {_one(_phrase(self))}: {reason}."
            certificate = {
                **path_certificate(path, self.which, self.given),
                "kind": "not_path",
                "x": self.x,
                "y": self.y,
            }
        return Finding(yes_no(reason is None), lambda: Proof(text, certificate))


@dataclass(frozen=True)
class PathBlocked(Query):
    """Is this path blocked, given these variables?"""

    kind = "path_blocked"
    path: Path
    given: Names = ()

    def describe(self) -> str:
        return f"Is the path {self.path} blocked {given_phrase(self.given)}?"

    def variables(self) -> Iterator[str]:
        return iter((*self.path.nodes, *self.given))

    def solve(self, problem: Problem) -> Finding:
        graph, path = _graph_with(self.path, problem), self.path
        sets.require_disjoint(path.nodes[:1], path.nodes[-1:], self.given)
        blocked = paths.is_kind(path, "blocked", set(self.given), graph.ancestors(self.given))

        def prove() -> Proof:
            certificate = path_certificate(path, "blocked" if blocked else "open", self.given)
            return Proof(f"The path {why_blocked(graph, path, self.given)}.", certificate)

        return Finding(yes_no(blocked), prove)


@dataclass(frozen=True)
class FindBlockingSet(Query):
    """A set of observed variables that blocks this path."""

    kind = "find_blocking_set"
    path: Path
    want: Want = "any"

    @property
    def form(self) -> Form:
        return sets.form_of(self.want)

    def describe(self) -> str:
        return f"Find {sets.WANTED[self.want]} that blocks the path {self.path}."

    def variables(self) -> Iterator[str]:
        return iter(self.path.nodes)

    def solve(self, problem: Problem) -> Finding:
        graph, path = _graph_with(self.path, problem), self.path
        family = BlockingSets(graph, path)
        answer = sets.pick_sets(family, self.want)

        def for_set(members: frozenset[str]) -> Proof:
            return PathBlocked(path, tuple(sorted(members))).solve(problem).prove()

        def for_none() -> Proof:
            reason = evidence.why_unblockable(graph, path, "path")
            return Proof(reason, path_certificate(path, "open", family.candidates))

        purpose = f"blocks {shown(path)}"
        return Finding(answer, lambda: sets.prove_sets(answer, self.want, purpose, for_set, for_none))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return sets.accepts_sets(BlockingSets(problem.graph, self.path), self.want, expected, given)


@dataclass(frozen=True)
class RoleOnPath(Query):
    """Is a variable a collider, the middle of a chain or the middle of a fork on this path?"""

    kind = "role_on_path"
    variable: Name
    role: Literal["collider", "chain", "fork"]
    path: Path

    def describe(self) -> str:
        return f"Is {self.variable} a {self.role} on the path {self.path}?"

    def variables(self) -> Iterator[str]:
        return iter((self.variable, *self.path.nodes))

    def solve(self, problem: Problem) -> Finding:
        _graph_with(self.path, problem)
        name, path = self.variable, self.path
        certificate = {"kind": "role_on_path", "variable": name, "role": None, **path_data(path)}
        if name not in path.nodes[1:-1]:
            return Finding(
                NO, lambda: Proof(f"{name} is not between the ends of {shown(path)}.", certificate)
            )
        index = path.nodes.index(name)
        around = Path(path.nodes[index - 1 : index + 2], path.arrows[index - 1 : index + 1])
        role = "collider" if path.is_collider(index) else "fork" if around.arrows == ("<-", "->") else "chain"
        text = f"The path runs {around}, which is a {role} at {name}."
        return Finding(yes_no(role == self.role), lambda: Proof(text, {**certificate, "role": role}))


def _phrase(query: Paths | FindPath | IsPath) -> str:
    adjective = "" if query.which == "any" else query.which.replace("_", " ").replace("backdoor", "back-door")
    given = given_phrase(query.given) if query.which in _UNDER_GIVEN else ""
    return f"{adjective} path from {query.x} to {query.y} {given}".strip()


def _one(phrase: str) -> str:
    return f"an {phrase}" if phrase.startswith("open") else f"a {phrase}"


def _from(x: str, path: Path) -> Path:
    """A path may be written from either end."""
    return path.reversed() if path.nodes[-1:] == (x,) else path


def _checked(query: Paths | FindPath | IsPath, problem: Problem) -> CausalGraph:
    sets.require_disjoint((query.x,), (query.y,), query.given)
    if query.which not in ("any", "directed"):
        problem.graph.require_acyclic()
    return problem.graph


def _graph_with(path: Path, problem: Problem) -> CausalGraph:
    problem.graph.require_acyclic()
    if flaw := paths.flaw_in(problem.graph, path):
        raise Invalid(f"The question's path is not a path of the graph: {flaw}.")
    return problem.graph


def _mismatch(query: FindPath | IsPath, graph: CausalGraph, path: Path) -> str | None:
    """Why the path is not of the kind that the query asks about, or None if it is."""
    if flaw := paths.flaw_in(graph, path):
        return flaw
    if (path.nodes[0], path.nodes[-1]) != (query.x, query.y):
        return f"its ends are {path.nodes[0]} and {path.nodes[-1]}"
    if paths.is_kind(path, query.which, set(query.given), graph.ancestors(query.given)):
        return None
    if query.which == "directed":
        return f"not all of its edges point towards {query.y}"
    if query.which in ("backdoor", "open_backdoor") and path.arrows[0] == "->":
        return f"it does not begin with an arrow into {query.x}"
    return why_blocked(graph, path, query.given)


def _listing_certificate(query: Paths | FindPath, found: list[Path]) -> evidence.Certificate:
    asked = {"x": query.x, "y": query.y, "which": query.which, "given": sorted(query.given)}
    return {"kind": "paths", **asked, "paths": [path_data(path) for path in found]}


def _no_path_proof(query: Paths | FindPath, graph: CausalGraph) -> Proof:
    x, y, which, given = query.x, query.y, query.which, query.given
    text = f"There is no {_phrase(query)}."
    if which == "blocked":
        return Proof(f"{text} Each path was tried.", _listing_certificate(query, []))
    if which in ("open", "open_backdoor"):
        backdoor = which == "open_backdoor"
        few = evidence.readable_paths(graph, (x,), (y,))
        few = few and [path for path in few if not backdoor or path.arrows[0] != "->"]
        return Proof(
            f"{text} {evidence.why_all_blocked(graph, few, given, 'back-door path' if backdoor else 'path')}",
            evidence.separation_certificate(graph, (x,), (y,), given, backdoor),
        )
    reached = paths.search(graph, x, paths.steps_from(graph, x, which, first=True), which).keys()
    others = sets.in_brief(reached - {x})
    return Proof(
        f"{text} Such paths from {x} reach {f'only {others}' if others else 'nothing'}.",
        evidence.unreachable_certificate(x, y, which, reached),
    )
