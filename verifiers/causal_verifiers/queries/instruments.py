"""Questions about instrumental variables."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar, Literal

from causal_verifiers.answers import NONE_EXISTS, Answer, Form, yes_no
from causal_verifiers.axioms.instruments import find_conditioning_set, instruments, is_instrument, leak
from causal_verifiers.axioms.separation import open_path
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.problem import Problem
from causal_verifiers.queries.base import Finding, Name, Names, Proof, Query
from causal_verifiers.queries.sets import as_set, braces, in_brief, require_disjoint, same_members


@dataclass(frozen=True)
class Instrument(Query):
    """Is this variable an instrument for the effect of x on y, given some others?"""

    kind: ClassVar[str] = "instrument"
    instrument: Name
    x: Name
    y: Name
    given: Names = ()

    def describe(self) -> str:
        return f"Is {self.instrument} an instrument {_purpose(self.x, self.y, self.given)}?"

    def solve(self, problem: Problem) -> Finding:
        _require_sound(problem.graph, self.x, self.y, [self.instrument, *self.given])
        require_disjoint([self.instrument], [self.y], self.given)
        case = problem.graph, self.instrument, self.x, self.y, self.given
        return Finding(yes_no(is_instrument(*case)), lambda: _prove(*case))


@dataclass(frozen=True)
class FindInstruments(Query):
    """Find one instrument, or every instrument, for the effect of x on y."""

    kind: ClassVar[str] = "find_instruments"
    x: Name
    y: Name
    given: Names = ()
    want: Literal["any", "all"] = "all"

    @property
    def form(self) -> Form:
        return Form.SET

    def describe(self) -> str:
        how_many = "every" if self.want == "all" else "an"
        return f"Find {how_many} instrument {_purpose(self.x, self.y, self.given)}."

    def solve(self, problem: Problem) -> Finding:
        _require_sound(problem.graph, self.x, self.y, self.given)
        found = instruments(problem.graph, self.x, self.y, self.given)
        if self.want == "all":
            return Finding(found, lambda: self._prove(problem.graph, found))
        return Finding(found[:1] or NONE_EXISTS, lambda: self._prove(problem.graph, found[:1]))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        valid = instruments(problem.graph, self.x, self.y, self.given)
        if self.want == "any" and (members := as_set(given)):
            return members.issubset(valid)
        return same_members(valid, given)

    def _prove(self, graph: CausalGraph, found: list[str]) -> Proof:
        certificate: dict[str, object] = {
            "kind": "instruments",
            "instruments": found,
            "given": list(self.given),
        }
        purpose = _purpose(self.x, self.y, self.given)
        if not found:
            return Proof(f"No observed variable is an instrument {purpose}.", certificate)
        first = _prove(graph, found[0], self.x, self.y, self.given).explanation
        listing = f"Every instrument {purpose}: {in_brief(found)}. " if self.want == "all" else ""
        return Proof(listing + first, certificate)


@dataclass(frozen=True)
class ConditionalInstrument(Query):
    """Find a set given which this variable is an instrument for the effect of x on y."""

    kind: ClassVar[str] = "conditional_instrument"
    instrument: Name
    x: Name
    y: Name

    @property
    def form(self) -> Form:
        return Form.SET

    def describe(self) -> str:
        return f"Find a set given which {self.instrument} is an instrument {_purpose(self.x, self.y)}."

    def solve(self, problem: Problem) -> Finding:
        _require_sound(problem.graph, self.x, self.y, [self.instrument])
        case = problem.graph, self.instrument, self.x, self.y
        given = find_conditioning_set(*case)
        if given is not None:
            return Finding(given, lambda: _prove(*case, given))
        return Finding(NONE_EXISTS, lambda: self._prove_none(problem.graph))

    def accepts(self, problem: Problem, expected: Answer, given: Answer) -> bool:
        members = as_set(given)
        if members is None:
            return given == expected
        graph = problem.graph
        return members.issubset(graph.nodes) and is_instrument(
            graph, self.instrument, self.x, self.y, members
        )

    def _prove_none(self, graph: CausalGraph) -> Proof:
        alone = _prove(graph, self.instrument, self.x, self.y, ())
        return Proof(
            f"No set of observed variables that {self.x} does not affect makes {self.instrument} an "
            f"instrument. Given nothing: {alone.explanation}",
            {"kind": "no_conditioning_set", "given_nothing": alone.certificate},
        )


def _require_sound(graph: CausalGraph, x: str, y: str, others: Collection[str]) -> None:
    graph.require_acyclic()
    require_disjoint([x], [y], others)


def _purpose(x: str, y: str, given: Collection[str] = ()) -> str:
    return f"for the effect of {x} on {y}{_given(given)}"


def _given(given: Collection[str]) -> str:
    return f" given {braces(given)}" if given else ""


def _prove(graph: CausalGraph, instrument: str, x: str, y: str, given: Collection[str]) -> Proof:
    used = {instrument, *given}
    if hidden := sorted(graph.latent & used):
        return Proof(
            f"An instrument and its conditions must be observed, and {in_brief(hidden)} is not.",
            {"kind": "unobserved", "variables": hidden},
        )
    if affected := sorted(graph.descendants([x]) & used):
        return Proof(
            f"{x} must affect neither an instrument nor its conditions, but it affects {in_brief(affected)}.",
            {"kind": "affected_by_treatment", "variables": affected},
        )
    relevance = open_path(graph, [instrument], [x], given)
    if relevance is None:
        return Proof(
            f"{instrument} is independent of {x}{_given(given)}, so it tells nothing about the effect.",
            {"kind": "irrelevant_instrument", "instrument": instrument, "given": sorted(given)},
        )
    if path := leak(graph, instrument, x, y, given):
        return Proof(
            f"The path {path} is open{_given(given)} and does not act through {x}.",
            {"kind": "leaking_instrument", "path": str(path), "given": sorted(given)},
        )
    return Proof(
        f"{instrument} is an instrument{_given(given)}: the path {relevance} ties it to {x}, and with the "
        f"arrows into {x} cut it has no open path to {y}.",
        {"kind": "instrument", "instrument": instrument, "path": str(relevance), "given": sorted(given)},
    )
