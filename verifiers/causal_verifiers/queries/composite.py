"""Questions built from other questions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from causal_verifiers.answers import NO, NONE_EXISTS, YES, Answer, Form, WrittenNumber, plain, yes_no
from causal_verifiers.axioms.budget import PastLimit
from causal_verifiers.axioms.paths import is_acyclic
from causal_verifiers.errors import Invalid, Undetermined
from causal_verifiers.graph.causal_graph import as_names
from causal_verifiers.graph.path import Path
from causal_verifiers.problem import Problem
from causal_verifiers.queries import sets
from causal_verifiers.queries.adjustment import FindAdjustment
from causal_verifiers.queries.base import Finding, Names, Proof, Query
from causal_verifiers.queries.paths import FindBlockingSet, FindPath, Paths
from causal_verifiers.queries.separation import FindSeparator

_LISTINGS = (Form.SET, Form.SETS, Form.PATHS, Form.INDEPENDENCES)


@dataclass(frozen=True)
class Not(Query):
    """The opposite of a yes/no question."""

    kind = "not"
    query: Query

    def describe(self) -> str:
        return f"Is the answer to this no? {self.query.describe()}"

    def variables(self) -> Iterator[str]:
        return self.query.variables()

    def solve(self, problem: Problem) -> Finding:
        inner = _solve(self.query, problem, Form.YES_NO)
        return replace(inner, answer=yes_no(inner.answer == NO))


@dataclass(frozen=True)
class AllOf(Query):
    """Do all of these yes/no questions hold?"""

    kind = "all_of"
    queries: tuple[Query, ...]

    def describe(self) -> str:
        return f"Do all of these hold? {' '.join(query.describe() for query in self.queries)}"

    def variables(self) -> Iterator[str]:
        return (name for query in self.queries for name in query.variables())

    def solve(self, problem: Problem) -> Finding:
        return _combine(self.queries, problem, decisive=NO)


@dataclass(frozen=True)
class AnyOf(Query):
    """Does at least one of these yes/no questions hold?"""

    kind = "any_of"
    queries: tuple[Query, ...]

    def describe(self) -> str:
        return f"Does any of these hold? {' '.join(query.describe() for query in self.queries)}"

    def variables(self) -> Iterator[str]:
        return (name for query in self.queries for name in query.variables())

    def solve(self, problem: Problem) -> Finding:
        return _combine(self.queries, problem, decisive=YES)


@dataclass(frozen=True)
class Exists(Query):
    """Is there any of what the inner question looks for?"""

    kind = "exists"
    query: Query

    def describe(self) -> str:
        return f"Does this find anything? {self.query.describe()}"

    def variables(self) -> Iterator[str]:
        return self.query.variables()

    def solve(self, problem: Problem) -> Finding:
        query = self.query
        if isinstance(query, Paths | FindPath):
            query = FindPath(query.x, query.y, query.which, query.given)
        elif isinstance(query, FindAdjustment | FindSeparator | FindBlockingSet) and query.form is Form.SETS:
            query = replace(query, want="any")
        inner = _solve(query, problem, *_LISTINGS, Form.PATH, Form.FORMULA, Form.GRAPH)
        # An empty listing is one for which "none" is right; an empty set that was found is not.
        nothing = inner.answer == NONE_EXISTS or (
            inner.answer == [] and query.accepts(problem, [], NONE_EXISTS)
        )
        return replace(inner, answer=yes_no(not nothing))


@dataclass(frozen=True)
class Count(Query):
    """How many items does the inner question list?"""

    kind = "count"
    query: Query

    @property
    def form(self) -> Form:
        return Form.NUMBER

    def describe(self) -> str:
        return f"How many does this find? {self.query.describe()}"

    def variables(self) -> Iterator[str]:
        return self.query.variables()

    def solve(self, problem: Problem) -> Finding:
        if isinstance(self.query, Paths) and self.query.which == "directed" and is_acyclic(problem.graph):
            return self.query.count_directed(problem)
        inner = _solve(self.query, problem, *_LISTINGS)
        if not isinstance(inner.answer, list) and self.query.form is Form.SET:
            raise Invalid(f"There is no set whose members could be counted. {inner.prove().explanation}")
        count = len(inner.answer) if isinstance(inner.answer, list) else 0
        return _concluding(inner, count, f"That makes {count:,}.")

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        if given == NONE_EXISTS:
            return expected == 0
        return (given.value if isinstance(given, WrittenNumber) else given) == expected


@dataclass(frozen=True)
class IsAnswer(Query):
    """Is this a right answer to the inner question?"""

    kind = "is_answer"
    query: Query
    answer: Answer

    def describe(self) -> str:
        return f"Is {self._written} a right answer to this? {self.query.describe()}"

    def variables(self) -> Iterator[str]:
        yield from self.query.variables()
        if self.query.form is Form.SET:
            yield from sorted(sets.as_set(self.answer) or ())

    def solve(self, problem: Problem) -> Finding:
        inner = self.query.solve(problem)
        right = self.query.accepts(problem, inner.answer, self.answer)
        verdict = "is a right answer" if right else "is not a right answer"
        return _concluding(inner, yes_no(right), f"{self._written} {verdict}.")

    @property
    def _written(self) -> str:
        if (members := sets.as_set(self.answer)) is not None:
            return sets.braces(members)
        if listing := sets.as_sets(self.answer):
            return ", ".join(map(sets.braces, listing))
        if isinstance(self.answer, list):
            return "; ".join(str(path) for path in self.answer if isinstance(path, Path))
        return str(plain(self.answer))


@dataclass(frozen=True)
class Includes(Query):
    """Does the inner question's listing hold these variables, or hold them as one of its sets?"""

    kind = "includes"
    query: Query
    members: Names

    def describe(self) -> str:
        return f"Does the answer to this include {sets.named(self.members)}? {self.query.describe()}"

    def variables(self) -> Iterator[str]:
        return iter((*self.query.variables(), *self.members))

    def solve(self, problem: Problem) -> Finding:
        inner, members = _solve(self.query, problem, Form.SET, Form.SETS), frozenset(self.members)
        if self.query.form is Form.SETS:
            holds = members in (sets.as_sets(inner.answer) or ())
        else:
            holds = members <= (sets.as_set(inner.answer) or frozenset())
        verb = "includes" if holds else "does not include"
        return _concluding(inner, yes_no(holds), f"That {verb} {sets.named(self.members)}.")


@dataclass(frozen=True)
class Option:
    """One option of a `Choice`: its label, the yes/no question that it stands for, and its set or text."""

    label: str
    query: Query
    members: Names = ()
    text: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "members", as_names(self.members))


@dataclass(frozen=True)
class Choice(Query):
    """Which option holds? `prefer` asks for one that is minimal or maximal among those that hold."""

    kind = "choice"
    options: tuple[Option, ...]
    prefer: Literal["minimal", "maximal"] | None = None

    @property
    def form(self) -> Form:
        return Form.CHOICE

    def describe(self) -> str:
        options = " ".join(f"({option.label}) {option.query.describe()}" for option in self.options)
        return f"Which option holds{f' and is {self.prefer}' if self.prefer else ''}? {options}"

    def variables(self) -> Iterator[str]:
        """The question's own variables. A wrong option may name one that is not in the graph."""
        each = [set(option.query.variables()) for option in self.options]
        return iter(sorted(set.intersection(*each)) if each else ())

    def solve(self, problem: Problem) -> Finding:
        outcomes = self._outcomes(problem)
        right = self._right_labels(outcomes)
        strangers = {name for option in self.options for name in _strangers(option, problem)}
        if strangers and not right:
            raise _unknown(strangers)
        caveats = (
            (f"Options that name {sets.in_brief(strangers)}, not in the graph, do not hold.",)
            if strangers
            else ()
        )

        def prove() -> Proof:
            proofs = {
                label: outcome.prove()
                if isinstance(outcome, Finding)
                else Proof(str(outcome), {"kind": outcome.status})
                for label, outcome in outcomes.items()
            }
            if right:
                text = f"Option {right[0]} holds. {proofs[right[0]].explanation}"
                text += f" Among the options that hold, it is {self.prefer}." if self.prefer else ""
                text += f" Also right: {', '.join(right[1:])}." if right[1:] else ""
            else:
                text = " ".join(["No option holds.", *(f"({k}) {p.explanation}" for k, p in proofs.items())])
            certificates = {label: proof.certificate for label, proof in proofs.items()}
            return Proof(text, {"kind": "choice", "right": right, "options": certificates})

        findings = [outcome for outcome in outcomes.values() if isinstance(outcome, Finding)]
        return Finding(right[0] if right else NONE_EXISTS, prove, _assumptions(findings) + caveats)

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        return given == expected or given in self._right_labels(self._outcomes(problem))

    def _outcomes(self, problem: Problem) -> dict[str, Finding | Invalid | Undetermined]:
        if not self.options or len({option.label for option in self.options}) < len(self.options):
            raise Invalid("A choice needs options, each with a label of its own.")
        outcomes: dict[str, Finding | Invalid | Undetermined] = {}
        for option in self.options:
            _require_form(option.query, Form.YES_NO)
            if strangers := _strangers(option, problem):
                outcomes[option.label] = _unknown(strangers)
                continue
            try:
                outcomes[option.label] = option.query.solve(problem)
            except (Invalid, Undetermined) as refusal:
                if isinstance(refusal, PastLimit) or "cycle" in refusal.certificate:
                    raise
                outcomes[option.label] = refusal
        faults = [outcome for outcome in outcomes.values() if isinstance(outcome, Invalid)]
        if len(faults) == len(outcomes) and len(set(map(str, faults))) == 1:
            raise faults[0]  # the fault is the question's, not an option's
        return outcomes

    def _right_labels(self, outcomes: dict[str, Finding | Invalid | Undetermined]) -> list[str]:
        members = {option.label: frozenset(option.members) for option in self.options}
        holding = [
            label for label, found in outcomes.items() if isinstance(found, Finding) and found.answer == YES
        ]
        unknown = {label: found for label, found in outcomes.items() if isinstance(found, Undetermined)}

        def beats(one: str, other: str) -> bool:
            smaller, larger = (one, other) if self.prefer == "minimal" else (other, one)
            return self.prefer is not None and members[smaller] < members[larger]

        right = [label for label in holding if not any(beats(other, label) for other in (*holding, *unknown))]
        if unknown and not right:
            raise next(iter(unknown.values()))
        return right


def _strangers(option: Option, problem: Problem) -> set[str]:
    return {name for name in option.query.variables() if name not in problem.graph}


def _unknown(names: set[str]) -> Invalid:
    return Invalid(f"The graph has no variable named {sets.in_brief(names)}.")


def _require_form(query: Query, *forms: Form) -> None:
    if query.form not in forms:
        raise Invalid(f"A {query.kind} question cannot be used here: its answer is {query.form.value}.")


def _solve(query: Query, problem: Problem, *forms: Form) -> Finding:
    _require_form(query, *forms)
    return query.solve(problem)


def _assumptions(findings: Sequence[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for finding in findings for text in finding.assumptions))


def _concluding(inner: Finding, answer: Answer, conclusion: str) -> Finding:
    def prove() -> Proof:
        proof = inner.prove()
        return Proof(f"{proof.explanation} {conclusion}", proof.certificate)

    return Finding(answer, prove, inner.assumptions)


def _combine(queries: Sequence[Query], problem: Problem, decisive: str) -> Finding:
    """One part with the `decisive` answer settles the whole, even where others are undetermined."""
    if not queries:
        raise Invalid("There are no questions to combine.")
    findings, unknown = [], []
    for query in queries:
        try:
            findings.append(_solve(query, problem, Form.YES_NO))
        except Undetermined as refusal:
            unknown.append(refusal)
    for finding in findings:
        if finding.answer == decisive:
            return finding
    if unknown:
        raise unknown[0]

    def prove() -> Proof:
        proofs = [finding.prove() for finding in findings]
        text = " ".join(proof.explanation for proof in proofs)
        return Proof(text, {"kind": "parts", "parts": [proof.certificate for proof in proofs]})

    return Finding(findings[0].answer, prove, _assumptions(findings))
