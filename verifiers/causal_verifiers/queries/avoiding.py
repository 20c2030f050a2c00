"""Questions about what still holds when some variables are left out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from causal_verifiers.answers import NO, YES, yes_no
from causal_verifiers.axioms.adjustment import AdjustmentSets
from causal_verifiers.axioms.paths import search, steps_from, trace
from causal_verifiers.axioms.set_family import NOTHING
from causal_verifiers.errors import Undetermined
from causal_verifiers.problem import Problem
from causal_verifiers.queries.adjustment import FindAdjustment
from causal_verifiers.queries.base import Finding, Name, Names, Proof, Query
from causal_verifiers.queries.evidence import path_certificate, shown, unreachable_certificate
from causal_verifiers.queries.sets import in_brief, named, require_disjoint


@dataclass(frozen=True)
class CausesAvoiding(Query):
    """Does x cause y by a directed path that passes through none of these variables?"""

    kind = "causes_avoiding"
    x: Name
    y: Name
    avoiding: Names

    def describe(self) -> str:
        return f"Does {self.x} cause {self.y} other than through {named(self.avoiding)}?"

    def solve(self, problem: Problem) -> Finding:
        graph, x, y = problem.graph, self.x, self.y
        require_disjoint((x,), (y,), self.avoiding)
        trail = search(graph, x, steps_from(graph, x, "directed"), "directed", set(self.avoiding))

        def prove() -> Proof:
            avoided = named(self.avoiding)
            if path := trace(trail, x, y):
                text = f"The directed path {shown(path)} avoids {avoided}."
                return Proof(text, path_certificate(path, "directed"))
            reached = f"only {in_brief(trail.keys())}" if trail else "nothing"
            return Proof(
                f"Directed paths from {x} that avoid {avoided} reach {reached}, and not {y}.",
                unreachable_certificate(x, y, "directed", trail) | {"avoiding": sorted(self.avoiding)},
            )

        return Finding(yes_no(y in trail), prove)


@dataclass(frozen=True)
class MustAdjust(Query):
    """Is this variable in every valid adjustment set for the effect of x on y?"""

    kind = "must_adjust"
    x: Names
    y: Names
    variable: Name

    def describe(self) -> str:
        return f"Is {self.variable} in every valid set for the effect of {named(self.x)} on {named(self.y)}?"

    def solve(self, problem: Problem) -> Finding:
        require_disjoint(self.x, self.y, (self.variable,))
        graph, find, name = problem.graph, FindAdjustment(self.x, self.y, want="minimal"), self.variable
        graph.require_acyclic()
        family = AdjustmentSets(graph, self.x, self.y)

        def prove_without() -> Proof:
            return find.solve(replace(problem, graph=graph.amended(latent=[name]))).prove()

        def prove_needless() -> Proof:
            proof = prove_without()
            return Proof(f"{name} is not needed. {proof.explanation}", proof.certificate)

        if family.between(NOTHING, family.candidates - {name}) is not None:
            return Finding(NO, prove_needless)
        if family.between(NOTHING, family.candidates) is None:
            why = find.solve(problem).prove().explanation
            raise Undetermined(f"No adjustment works, with or without {name}. {why}")

        def prove_needed() -> Proof:
            valid, failing = find.solve(problem).prove(), prove_without()
            parts = {"variable": name, "with": valid.certificate, "without": failing.certificate}
            text = f"{valid.explanation} Suppose that {name} could not be adjusted for. {failing.explanation}"
            return Proof(text, {"kind": "needed", **parts})

        return Finding(YES, prove_needed)
