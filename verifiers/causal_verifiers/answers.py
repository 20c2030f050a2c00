"""The shapes that an answer can take, whether it was proved or read from a reply."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Final

from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.graph.path import Path

YES: Final = "yes"
NO: Final = "no"
NONE_EXISTS: Final = "none"  # no such set, path, formula or graph; not the same as the empty set
CANNOT_TELL: Final = "undetermined"


class Form(Enum):
    """What a question asks for. The value says how to write such an answer."""

    YES_NO = "yes or no"
    CHOICE = "the label of one option"
    SET = "a set such as {A, B}, {} for the empty set, or none if there is no such set"
    SETS = "every set, such as {A, B}, {C}, or none if there is no such set"
    PATH = "a path such as A <- B -> C, or none if there is no such path"
    PATHS = "every path, such as A -> B, A <- C -> B, or none if there is no such path"
    NUMBER = "a number"
    FORMULA = "a formula such as sum_z P(y | x, z) P(z), or none if there is no such formula"
    GRAPH = "the edges of a graph, such as A -> B, B -> C, or none if there is no such graph"
    INDEPENDENCES = "every independence, such as A ⊥ C | B, or none if there is none"


@dataclass(frozen=True)
class WrittenNumber:
    """A number as a reply wrote it. `decimals` counts its places after the point; None means exact."""

    value: Fraction
    decimals: int | None = None

    def matches(self, exact: float) -> bool:
        """Whether this is the number, or its rounding to two or more significant digits or four places."""
        error = abs(float(self.value) - exact)
        if error <= 1e-9:
            return True
        if self.decimals is None:
            return False
        digits = abs(self.value) * 10**self.decimals
        precise_enough = self.decimals >= 4 or (self.decimals > 0 and digits >= 10)
        return precise_enough and error <= 0.5 / 10**self.decimals + 1e-12


# A string is yes, no, none, undetermined, an option's label or a formula. Sets are sorted lists.
Answer = str | float | WrittenNumber | Path | CausalGraph | list[str] | list[list[str]] | list[Path]


def yes_no(holds: bool) -> str:
    return YES if holds else NO


def plain(answer: Answer | None) -> object:
    """The answer as a JSON value."""
    match answer:
        case list():
            return [plain(item) for item in answer]
        case Path():
            return str(answer)
        case CausalGraph():
            return answer.to_json()
        case WrittenNumber():
            return float(answer.value)
    return answer


def spoken(answer: Answer) -> str:
    """The answer as a sentence would quote it."""
    match answer:
        case list() if all(isinstance(item, str) for item in answer):
            return "{" + ", ".join(map(str, answer)) + "}"
        case list():
            return ", ".join(spoken(item) for item in answer)
        case CausalGraph():
            edges = [f"{a} -> {b}" for a, b in answer.edges] + [f"{a} <-> {b}" for a, b in answer.bidirected]
            return ", ".join(edges) or "the graph without edges"
        case WrittenNumber():
            return spoken(float(answer.value))
        case float():
            return f"{answer:.6g}"
    return '"it cannot be determined"' if answer == CANNOT_TELL else str(answer)


def same_answer(gold: Answer, given: Answer) -> bool:
    """Whether a reply gives a gold label's answer, as far as can be told without the question."""
    match gold, given:
        case WrittenNumber() as label, WrittenNumber() as number:
            return number.matches(float(label.value)) or label.matches(float(number.value))
        case list() as wanted, list() as listed:
            return set(map(_spelling, wanted)) == set(map(_spelling, listed))
        case CausalGraph() as first, CausalGraph() as second:
            return set(first.edges) == set(second.edges) and set(first.bidirected) == set(second.bidirected)
        case [], str():
            return given == NONE_EXISTS
    return _spelling(gold) == _spelling(given)


def _spelling(answer: Answer) -> str:
    if isinstance(answer, Path):
        return min(str(answer), str(answer.reversed()))
    return "".join(spoken(answer).split())
