"""Questions about the front-door criterion."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from causal_verifiers.answers import Answer, Form, yes_no
from causal_verifiers.axioms.front_door import FrontDoorSets, front_door_fault, is_front_door
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.formula_text import write_formula
from causal_verifiers.quantities.identification import front_door_formula
from causal_verifiers.queries.base import Finding, Names, Proof, Query
from causal_verifiers.queries.sets import (
    WANTED,
    Want,
    accepts_sets,
    as_set,
    braces,
    explain_sets,
    form_of,
    in_brief,
    named,
    pick_sets,
    require_disjoint,
)


@dataclass(frozen=True)
class FrontDoor(Query):
    """Do the mediators, as a set, meet the front-door criterion for the effect of x on y?"""

    kind: ClassVar[str] = "front_door"
    x: Names
    y: Names
    mediators: Names

    def describe(self) -> str:
        return f"Is {braces(self.mediators)} a set that {_purpose(self.x, self.y)}?"

    def solve(self, problem: Problem) -> Finding:
        graph = problem.graph
        graph.require_acyclic()
        require_disjoint(self.x, self.y, self.mediators)
        holds = is_front_door(graph, self.x, self.y, self.mediators)
        return Finding(yes_no(holds), lambda: _prove(graph, self.x, self.y, self.mediators))


@dataclass(frozen=True)
class FindFrontDoor(Query):
    """Find a set that meets the front-door criterion for the effect of x on y."""

    kind: ClassVar[str] = "find_front_door"
    x: Names
    y: Names
    want: Want = "any"

    @property
    def form(self) -> Form:
        return form_of(self.want)

    def describe(self) -> str:
        return f"Find {WANTED[self.want]} that {_purpose(self.x, self.y)}."

    def solve(self, problem: Problem) -> Finding:
        problem.graph.require_acyclic()
        require_disjoint(self.x, self.y)
        answer = pick_sets(FrontDoorSets(problem.graph, self.x, self.y), self.want)
        return Finding(answer, lambda: self._prove(problem.graph, answer))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return accepts_sets(FrontDoorSets(problem.graph, self.x, self.y), self.want, expected, given)

    def _prove(self, graph: CausalGraph, answer: Answer) -> Proof:
        found = explain_sets(answer, self.want, _purpose(self.x, self.y))
        if self.form is Form.SET and (members := as_set(answer)) is not None:
            proof = _prove(graph, self.x, self.y, sorted(members))
            return Proof(f"{found} {proof.explanation}", proof.certificate)
        if isinstance(answer, list) and answer:
            return Proof(found, {"kind": "front_door_sets", "sets": answer})
        usable = FrontDoorSets(graph, self.x, self.y).usable(graph.observed)
        fault = front_door_fault(graph, self.x, self.y, usable)
        bypass = str(fault and fault.path)
        return Proof(
            f"{found} The largest observed set that meets both back-door conditions is {braces(usable)}, "
            f"and {bypass} passes it by.",
            {"kind": "no_front_door", "usable": sorted(usable), "path": bypass},
        )


def _purpose(x: Names, y: Names) -> str:
    return f"meets the front-door criterion for the effect of {named(x)} on {named(y)}"


def _prove(graph: CausalGraph, x: Names, y: Names, mediators: Collection[str]) -> Proof:
    cause, effect, members = named(x), named(y), braces(mediators)
    if hidden := sorted(graph.latent.intersection(mediators)):
        return Proof(
            f"A front-door set must be observed, and {in_brief(hidden)} is not.",
            {"kind": "unobserved", "variables": hidden},
        )
    if fault := front_door_fault(graph, x, y, mediators):
        explanation = {
            "bypass": f"{members} does not intercept the directed path {fault.path}.",
            "back_door_to_mediator": f"The back-door path {fault.path} from {cause} to {members} is open.",
            "back_door_to_outcome": f"{cause} does not block the back-door path {fault.path}.",
        }[fault.condition]
        return Proof(
            explanation, {"kind": "front_door_fault", "condition": fault.condition, "path": str(fault.path)}
        )
    formula = write_formula(front_door_formula(x, y, mediators))
    return Proof(
        f"{members} intercepts every directed path from {cause} to {effect}, no back-door path from {cause} "
        f"to it is open, and {cause} blocks every back-door path from it to {effect}. "
        f"The effect is {formula}.",
        {"kind": "front_door", "mediators": sorted(mediators), "formula": formula},
    )
