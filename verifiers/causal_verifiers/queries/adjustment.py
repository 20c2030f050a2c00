"""Questions about which variables to adjust for."""

from __future__ import annotations

from dataclasses import dataclass

from causal_verifiers.answers import NONE_EXISTS, Answer, Form, yes_no
from causal_verifiers.axioms.adjustment import AdjustmentSets, Criterion, is_valid_adjustment
from causal_verifiers.axioms.optimal_adjustment import is_surely_optimal, optimal_adjustment
from causal_verifiers.axioms.separation import separated
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries import sets
from causal_verifiers.queries.adjustment_proofs import AdjustmentProofs
from causal_verifiers.queries.base import Finding, Names, Proof, Query
from causal_verifiers.queries.sets import Want, braces, named

_JOINT_BACKDOOR = "With several treatments, a back-door path is one that passes through no other treatment."
_NO_OPTIMUM = (
    "No set is guaranteed to be graphically optimal here, because {}. The set given is valid, but another "
    "may have a smaller variance for some distributions."
)


@dataclass(frozen=True)
class ValidAdjustment(Query):
    """Does adjusting for this set give the effect of x on y, and if asked, is the set minimal?"""

    kind = "valid_adjustment"
    x: Names
    y: Names
    adjust: Names = ()
    criterion: Criterion = "adjustment"
    minimal: bool = False

    def describe(self) -> str:
        if self.minimal:
            return f"Is {braces(self.adjust)} a minimal set that {_purpose(self)}?"
        return f"Is it true that {braces(self.adjust)} {_purpose(self)}?"

    def solve(self, problem: Problem) -> Finding:
        sets.require_disjoint(self.x, self.y, self.adjust)
        problem.graph.require_acyclic()
        members = frozenset(self.adjust)
        valid = is_valid_adjustment(problem.graph, self.x, self.y, members, self.criterion)
        holds = valid and (not self.minimal or _family(self, problem).is_minimal(members))

        def prove() -> Proof:
            proofs = AdjustmentProofs(problem.graph, _family(self, problem), self.criterion)
            if not holds:
                return proofs.not_minimal(members) if valid else proofs.invalid(members)
            proof = proofs.valid(members)
            claim = sets.explain_sets(sorted(members), "minimal" if self.minimal else "any", _purpose(self))
            return Proof(f"{claim} {proof.explanation}", proof.certificate)

        return Finding(yes_no(holds), prove, _assumptions(self, problem.graph))


@dataclass(frozen=True)
class FindAdjustment(Query):
    """A set to adjust for to get the effect of x on y: any, minimal, smallest, maximal, optimal or all."""

    kind = "find_adjustment"
    x: Names
    y: Names
    criterion: Criterion = "adjustment"
    want: Want = "any"

    @property
    def form(self) -> Form:
        return sets.form_of(self.want)

    def describe(self) -> str:
        return f"Find {sets.WANTED[self.want]} that {_purpose(self)}."

    def solve(self, problem: Problem) -> Finding:
        sets.require_disjoint(self.x, self.y)
        graph, family = problem.graph, _family(self, problem)
        best = optimal_adjustment(graph, family) if self.want == "optimal" else None
        answer = sets.pick_sets(family, self._fallback) if best is None else sorted(best)
        remark, caveats = "", _assumptions(self, problem.graph)
        if self.want == "optimal" and answer != NONE_EXISTS:
            if is_surely_optimal(graph, family):
                remark = " It has the least variance: it is the other parents of the outcome and mediators."
            else:
                affected = family.causal.issuperset(self.y)
                caveat = _NO_OPTIMUM.format("of hidden variables" if affected else "an outcome is unaffected")
                remark, caveats = f" {caveat}", (*caveats, caveat)

        def prove() -> Proof:
            proofs = AdjustmentProofs(graph, family, self.criterion)
            proof = sets.prove_sets(answer, self.want, _purpose(self), proofs.valid, proofs.none_valid)
            return Proof(proof.explanation + remark, proof.certificate)

        return Finding(answer, prove, caveats)

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        family = _family(self, problem)
        if self.want == "optimal" and optimal_adjustment(problem.graph, family) is not None:
            return sets.as_set(given) == sets.as_set(expected)
        return sets.accepts_sets(family, self._fallback, expected, given)

    @property
    def _fallback(self) -> Want:
        """Where no set stands out as optimal, any valid one will do."""
        return "any" if self.want == "optimal" else self.want


@dataclass(frozen=True)
class BetterAdjustment(Query):
    """Is adjusting for the first set more correct than adjusting for the second?"""

    kind = "better_adjustment"
    x: Names
    y: Names
    first: Names
    second: Names

    def describe(self) -> str:
        return (
            f"For the effect of {named(self.x)} on {named(self.y)}, is it more correct to adjust for "
            f"{braces(self.first)} than for {braces(self.second)}?"
        )

    def solve(self, problem: Problem) -> Finding:
        sets.require_disjoint(self.x, self.y, self.first + self.second)
        graph = problem.graph
        graph.require_acyclic()
        all_observed = graph
        if graph.latent:
            all_observed = CausalGraph(graph.edges, nodes=graph.nodes, bidirected=graph.bidirected)
        back_doors = graph.cut(out_of=self.x)

        def merit(members: Names) -> tuple[int, int]:
            if is_valid_adjustment(all_observed, self.x, self.y, members):
                return 2, -len(members)
            return (1, -len(members)) if separated(back_doors, self.x, self.y, members) else (0, 0)

        first, second = merit(self.first), merit(self.second)
        preferred = self.first if first > second else self.second if second > first else ()
        hidden = graph.latent.intersection(preferred)
        caveats = (
            (f"The better analysis needs {sets.in_brief(hidden)}, which is unobserved.",) if hidden else ()
        )

        def prove() -> Proof:
            proofs = AdjustmentProofs(
                all_observed, AdjustmentSets(all_observed, self.x, self.y), "adjustment"
            )
            sentences: list[str] = []
            certificate: dict[str, object] = {"kind": "better_adjustment"}
            for key, members, valid in (
                ("first", self.first, first[0] == 2),
                ("second", self.second, second[0] == 2),
            ):
                proof = proofs.valid(frozenset(members)) if valid else proofs.faults(frozenset(members))
                verdict = "is valid" if valid else "is not valid"
                sentences.append(
                    f"Adjusting for {sets.in_brief(members) or 'nothing'} {verdict}. {proof.explanation}"
                )
                certificate[key] = proof.certificate
            if first == second:
                sentences.append("Neither is more correct than the other.")
            elif first[0] == second[0]:
                sentences.append("Both block the back-door paths, so the smaller set is preferred.")
            elif max(first, second)[0] == 1:
                sentences.append(f"Only {braces(preferred)} blocks the back-door paths, so it is preferred.")
            return Proof(" ".join((*sentences, *caveats)), certificate)

        return Finding(yes_no(first > second), prove, caveats)


def _family(query: ValidAdjustment | FindAdjustment, problem: Problem) -> AdjustmentSets:
    problem.graph.require_acyclic()
    return AdjustmentSets(problem.graph, query.x, query.y, query.criterion)


def _purpose(query: ValidAdjustment | FindAdjustment) -> str:
    meets = "meets the back-door criterion" if query.criterion == "backdoor" else "is a valid adjustment"
    return f"{meets} for the effect of {named(query.x)} on {named(query.y)}"


def _assumptions(query: ValidAdjustment | FindAdjustment, graph: CausalGraph) -> tuple[str, ...]:
    caveats = [_JOINT_BACKDOOR] if query.criterion == "backdoor" and len(query.x) > 1 else []
    if hidden := graph.latent.intersection(query.x + query.y):
        caveats.append(f"To estimate the effect, {sets.in_brief(hidden)} would have to be observed.")
    return tuple(caveats)
