"""What a sentence of reasoning can claim."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from causal_verifiers.queries.base import Names, Query

Feature = Literal["skeleton", "v-structures"]


class Interval(NamedTuple):
    """The values that a written number, or a sum of such numbers, may have been rounded from."""

    low: Fraction
    high: Fraction

    def meets(self, other: Interval) -> bool:
        return self.low <= other.high and other.low <= self.high


@dataclass(frozen=True)
class Calculation:
    """`left relation right`, as written. `value` is what the left side comes to."""

    left: str
    relation: str
    right: str
    holds: bool
    value: Fraction
    operands: tuple[Fraction, ...]
    results: tuple[Fraction, ...]  # the numbers on the right


@dataclass(frozen=True)
class StatedValue:
    """That a probability or an effect is about `written`."""

    quantity: Query
    written: Fraction
    allowed: Interval


@dataclass(frozen=True)
class Membership:
    """That `variable` is, or is not, among the `members` which the question calls `status`."""

    variable: str
    status: str
    members: tuple[str, ...]
    inside: bool


@dataclass(frozen=True)
class InGraph:
    """That `query` holds once arrows are cut, or in the second graph of a question that has two."""

    query: Query
    cut_into: Names = ()
    cut_out_of: Names = ()
    second: bool = False


@dataclass(frozen=True)
class Likeness:
    """That a question's two graphs do, or do not, have these in common."""

    features: tuple[Feature, ...]
    same: bool


Reading = Query | Calculation | StatedValue | Membership | InGraph | Likeness


@dataclass(frozen=True)
class Claim:
    """A claim is false only if each of its `readings` is.

    `unconditioned` reads "the path is blocked" with nothing conditioned on, which is what a reply
    means when it comes to the question's conditioning set later. `firm` is set by "remains blocked".
    """

    readings: tuple[Reading, ...]
    unconditioned: tuple[Reading, ...] = ()
    firm: bool = False
    states_condition: bool = False
    about_cut_graph: tuple[str, ...] = ()  # the reply may have cut the arrows into or out of these
    may_be_partial: bool = False  # its conditions may stand elsewhere, so it counts only if true


class Sentence(NamedTuple):
    """A verbatim span of the completion, with its claims and what it takes back."""

    text: str
    claims: tuple[Claim, ...]
    admits_error: bool = False
    reconsiders: bool = False
    refutes: bool = False  # it only says that the line before is false
