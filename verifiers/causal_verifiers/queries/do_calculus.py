"""Checking steps of do-calculus, derivations and equalities. Formulas are given as text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import ClassVar, Literal

from causal_verifiers.answers import NO, YES, yes_no
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.do_calculus import RuleCheck
from causal_verifiers.errors import Invalid
from causal_verifiers.problem import Problem
from causal_verifiers.quantities.derivation import rules_applied
from causal_verifiers.quantities.formula import Formula
from causal_verifiers.quantities.formula_equality import equal_by_probability, find_counter_model
from causal_verifiers.quantities.formula_reading import read_formula
from causal_verifiers.queries.base import Finding, Proof, Query
from causal_verifiers.queries.sets import braces, named

MAX_DERIVATION_STEPS = 100


@dataclass(frozen=True)
class DoCalculusStep(Query):
    """Does this rule of do-calculus turn one formula into the other? With no rule: is the step valid?"""

    kind: ClassVar[str] = "do_calculus_step"
    before: str
    after: str
    rule: Literal[1, 2, 3] | None = None

    def describe(self) -> str:
        means = f"rule {self.rule} of do-calculus" if self.rule else "do-calculus"
        return f"Does {means} turn {self.before} into {self.after}?"

    def solve(self, problem: Problem) -> Finding:
        before, after = _read(problem, [self.before, self.after])
        if self.rule is None:
            return _check_step(problem, before, after)
        checks = rules_applied(problem.graph, before, after)
        if {check.rule for check in checks} == {self.rule}:
            return Finding(yes_no(all(check.holds for check in checks)), lambda: _prove_rules(checks))
        return Finding(NO, lambda: self._prove_other_shape(checks))

    def _prove_other_shape(self, checks: Sequence[RuleCheck]) -> Proof:
        does = {
            1: "inserts or deletes observations",
            2: "exchanges actions and observations",
            3: "inserts or deletes actions",
        }[self.rule or 1]
        others = "".join(f" {_explain_rule(check)}" for check in checks)
        return Proof(
            f"Rule {self.rule} only {does}, which is not what this step does.{others}",
            {"kind": "other_shape", "rules": [check.rule for check in checks]},
        )


@dataclass(frozen=True)
class Derivation(Query):
    """Does each formula follow from the one before it, by do-calculus and the laws of probability?"""

    kind: ClassVar[str] = "derivation"
    steps: tuple[str, ...]

    def describe(self) -> str:
        return f"Is this derivation valid: {' = '.join(self.steps)}?"

    def solve(self, problem: Problem) -> Finding:
        if not 2 <= len(self.steps) <= MAX_DERIVATION_STEPS:
            raise Invalid(f"A derivation needs from 2 to {MAX_DERIVATION_STEPS} formulas.")
        findings: list[Finding] = []
        for before, after in pairwise(_read(problem, self.steps)):
            findings.append(_check_step(problem, before, after))
            if findings[-1].answer == NO:
                break
        return Finding(findings[-1].answer, lambda: self._prove(findings))

    def _prove(self, findings: Sequence[Finding]) -> Proof:
        proofs = [finding.prove() for finding in findings]
        bad = len(proofs) if findings[-1].answer == NO else None
        if bad:
            before, after = self.steps[bad - 1 : bad + 1]
            explanation = (
                f"Step {bad}, from {before} to {after}, is the first to fail. {proofs[-1].explanation}"
            )
        else:
            explanation = " ".join(f"Step {n}: {proof.explanation}" for n, proof in enumerate(proofs, 1))
        steps = [proof.certificate for proof in proofs]
        return Proof(explanation, {"kind": "derivation", "first_bad_step": bad, "steps": steps})


@dataclass(frozen=True)
class FormulasEqual(Query):
    """Are two formulas equal in every model of the graph?"""

    kind: ClassVar[str] = "formulas_equal"
    left: str
    right: str

    def describe(self) -> str:
        return f"Does {self.left} equal {self.right} in this graph?"

    def solve(self, problem: Problem) -> Finding:
        return _check_step(problem, *_read(problem, [self.left, self.right]))


def _read(problem: Problem, texts: Sequence[str]) -> list[Formula]:
    problem.graph.require_acyclic()
    return [read_formula(text, problem.graph.nodes) for text in texts]


def _check_step(problem: Problem, before: Formula, after: Formula) -> Finding:
    """A step is valid if its two sides are equal, by a rule or otherwise."""
    checks = rules_applied(problem.graph, before, after)
    if checks and all(check.holds for check in checks):
        return Finding(YES, lambda: _prove_rules(checks))
    counter = find_counter_model(problem.graph, before, after, problem.values)
    if counter is None:
        return Finding(YES, lambda: _prove_equal(problem, before, after))

    def prove() -> Proof:
        clause, certificate = counter.report()
        failed = "".join(f"{_explain_rule(check)} " for check in checks if not check.holds)
        return Proof(f"{failed}The two sides are not equal: {clause}.", certificate)

    return Finding(NO, prove)


def _prove_equal(problem: Problem, before: Formula, after: Formula) -> Proof:
    by_evaluation = "The two sides agree exactly in random models of the graph"
    try:
        if equal_by_probability(before, after, problem.values):
            return Proof("The laws of probability alone give this.", {"kind": "probability_step"})
    except PastLimit:
        return Proof(f"{by_evaluation}.", {"kind": "equal_in_models"})
    return Proof(f"{by_evaluation}, though no single rule gives this.", {"kind": "equal_in_models"})


def _prove_rules(checks: Sequence[RuleCheck]) -> Proof:
    rules = [{**asdict(check), "open_path": check.open_path and str(check.open_path)} for check in checks]
    return Proof(" ".join(map(_explain_rule, checks)), {"kind": "do_calculus", "rules": rules})


def _explain_rule(check: RuleCheck) -> str:
    sides = ("into", check.cut_into), ("out of", check.cut_out_of)
    cuts = " and ".join(f"{side} {named(names)}" for side, names in sides if names)
    where = f"with the arrows {cuts} cut, " if cuts else ""
    given = f" given {braces(check.given)}" if check.given else ""
    if check.holds:
        separation = f"{named(check.outcome)} is separated from {named(check.changed)}"
        return f"Rule {check.rule} applies: {where}{separation}{given}."
    return f"Rule {check.rule} does not apply: {where}the path {check.open_path} is open{given}."
