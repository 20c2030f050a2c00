"""Questions about what still holds when some variables are left out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from causal_verifiers.answers import NO, NONE_EXISTS, YES, yes_no
from causal_verifiers.axioms.paths import search, steps_from, trace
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
        find, name = FindAdjustment(self.x, self.y, want="minimal"), self.variable
        without = find.solve(replace(problem, graph=problem.graph.amended(latent=[name])))
        if without.answer != NONE_EXISTS:

            def prove_needless() -> Proof:
                proof = without.prove()
                return Proof(f"{name} is not needed. {proof.explanation}", proof.certificate)

            return Finding(NO, prove_needless)
        with_it = find.solve(problem)
        if with_it.answer == NONE_EXISTS:
            raise Undetermined(f"No adjustment works, with or without {name}. {with_it.prove().explanation}")

        def prove_needed() -> Proof:
            valid, failing = with_it.prove(), without.prove()
            parts = {"variable": name, "with": valid.certificate, "without": failing.certificate}
            text = f"{valid.explanation} Suppose that {name} could not be adjusted for. {failing.explanation}"
            return Proof(text, {"kind": "needed", **parts})

        return Finding(YES, prove_needed)
