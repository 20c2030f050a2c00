"""The details that qualify a question, wherever in the text they stand.

"Given Z", "for the effect of X on Y" and "directly" can come before a question, inside it, after it
or in a sentence of their own. A question takes those that it needs. One that is left over would
have been ignored, so the text is refused.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from causal_verifiers.errors import Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.question.statements import Ask, Detail
from causal_verifiers.language.question.values.phrases import Phrases
from causal_verifiers.queries.base import Names, Query

# Each aspect, as a refusal names it.
ASPECTS = {
    "x": "the treatment",
    "y": "the outcome",
    "given": "what is conditioned on",
    "route": "whether the effect is direct",
    "want": "which set or path is wanted",
    "criterion": "the criterion",
    "path": "the path",
    "measure": "the kind of effect",
    "mediators": "the mediators",
    "subgroup": "the group that it is about",
    "do": "the intervention",
    "methods": "the methods",
    "rule": "the rule",
    "other_graph": "the second graph",
    "monotonic": "monotonicity",
    "options": "options",
    "margin": "a margin",
    "bound": "a bound",
    "held": "what is held fixed",
    "by": "a set of variables",
    "stratum": "a stratum",
    "observed": "what was observed",
    "rest": "all other variables",
    "avoiding": "what a path must avoid",
    "only_through": "what every path must pass",
    "not_given": "what is not conditioned on",
}
_NO_GRAPH = CausalGraph([])
_ADDITIVE = ("given", "do", "methods", "subgroup", "options", "observed")


class Setting:
    def __init__(self, stated: Iterable[Detail], background: Iterable[Detail], phrases: Phrases) -> None:
        """`background` details, such as the treatment named earlier, are there if wanted."""
        self.phrases = phrases
        self.choices = phrases.choices
        self.graph = _NO_GRAPH
        self.has_numbers = False
        self._background = {detail.aspect: detail.value for detail in background}
        self._stated: dict[str, Any] = {}
        self._taken: set[str] = set()
        self.add(stated)

    def add(self, details: Iterable[Detail]) -> None:
        for detail in details:
            held = self._stated.setdefault(detail.aspect, detail.value)
            if held == detail.value:
                continue
            if detail.aspect not in _ADDITIVE or not held or not detail.value:
                raise Unreadable(f"It gives {ASPECTS[detail.aspect]} in two ways.")
            self._stated[detail.aspect] = held + detail.value

    def has(self, aspect: str) -> bool:
        return aspect in self._stated

    def take(self, aspect: str, default: Any = None) -> Any:
        self._taken.add(aspect)
        return self._stated.get(aspect, self._background.get(aspect, default))

    def peek(self, aspect: str) -> Any:
        return self._stated.get(aspect)

    def remove(self, aspect: str, default: Any = None) -> Any:
        """Takes a detail so that nothing else sees it."""
        if default is None and aspect not in self._stated:
            raise Unreadable(f"It does not say {ASPECTS[aspect]}.")
        return self._stated.pop(aspect, default)

    def need(self, aspect: str) -> Any:
        value = self.take(aspect)
        if value is None:
            raise Unreadable(f'It does not name {ASPECTS[aspect]}. Add "for the effect of X on Y".')
        return value

    def given(self) -> Names:
        return tuple(self.take("given", ()))

    def means(self) -> Names:
        """What is conditioned on, in a question where "by Z" or "with Z" also says so."""
        return self.given() + tuple(self.take("by", ()))

    def want(self, *allowed: str) -> Any:
        """Which set or path is wanted. The first of `allowed` is the default."""
        want = self.take("want", allowed[0])
        if want not in allowed:
            raise Unreadable(f'"{want}" does not fit what is asked for.')
        return want

    def wanted_sets(self, every: bool) -> Any:
        if every:
            return {"any": "all", "minimal": "all_minimal"}[self.want("any", "minimal")]
        return self.want("any", "minimal", "smallest", "maximal", "optimal")

    def effect(self) -> tuple[Names, Names]:
        """The treatments and the outcomes."""
        return self.need("x"), self.need("y")

    def pair(self) -> tuple[str, str]:
        x, y = self.effect()
        return one(x), one(y)

    def pair_or_the_obvious(self) -> tuple[str, str]:
        """Where "the ATE" names no variables, the ends of the only edge, or those called X and Y."""
        graph = self.graph
        if self.take("x") is None and self.take("y") is None:
            if len(graph.edges) == 1 and len(graph.nodes) == 2:
                return graph.edges[0]
            if "X" in graph and "Y" in graph.descendants("X"):
                self.phrases.notes.append("X was taken as the treatment, and Y as the outcome.")
                return "X", "Y"
        return self.pair()

    def for_part(self, part: Ask) -> Query:
        """The query of one part of the question, such as an option, which has details of its own."""
        own = Setting(part.details, (Detail(*entry) for entry in self._background.items()), self.phrases)
        own.graph, own.has_numbers = self.graph, self.has_numbers
        query = part.build(own)
        own.check_all_taken()
        return query

    def check_all_taken(self) -> None:
        for aspect, value in self._stated.items():
            if aspect not in self._taken and value:
                raise Unreadable(f"It gives {ASPECTS[aspect]}, which this kind of question does not use.")


def one(names: Names) -> str:
    if len(names) != 1:
        raise Unreadable(f"It needs one variable where it has {len(names)}.")
    return names[0]


def two(names: Names) -> tuple[str, str]:
    if len(names) != 2:
        raise Unreadable(f"It needs two variables where it has {len(names)}.")
    return names[0], names[1]


def effect_of(x: Names, y: Names) -> list[Detail]:
    return [Detail("x", x), Detail("y", y)]
