"""One probability at particular values, and its simplest equivalent in a graph."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from causal_verifiers.axioms.separation import connected_to, separated
from causal_verifiers.graph.causal_graph import CausalGraph

Setting = frozenset[tuple[str, str]]  # variables with their values
Variables = frozenset[str]
NOTHING: Setting = frozenset()


class Term(NamedTuple):
    """P(event | do(...), given). No variable appears twice."""

    event: Setting
    given: Setting = NOTHING
    do: Setting = NOTHING

    def __str__(self) -> str:
        conditions = [f"do({write_setting(self.do)})"] if self.do else []
        conditions += [write_setting(self.given)] if self.given else []
        return f"P({' | '.join(filter(None, [write_setting(self.event), ', '.join(conditions)]))})"

    @property
    def variables(self) -> Variables:
        return names_in(self.event | self.given | self.do)

    def of(self, event: Setting) -> Term:
        """The probability of another event under the same conditions."""
        return Term(event, self.given, self.do)

    def also_given(self, more: Setting) -> Term:
        return Term(self.event, self.given | more, self.do)


def setting(assignment: Mapping[str, str]) -> Setting:
    return frozenset(assignment.items())


def one(name: str, value: str) -> Setting:
    return frozenset(((name, value),))


@lru_cache(maxsize=4096)
def names_in(values: Setting) -> Variables:
    return frozenset(name for name, _ in values)


def clash(first: Setting, second: Setting) -> bool:
    """Whether the two give some variable different values."""
    both = first | second
    return len(names_in(both)) < len(both)


def write_setting(values: Setting) -> str:
    return ", ".join(f"{name}={value}" for name, value in sorted(values))


def simplify(graph: CausalGraph, term: Term) -> Term:
    """The term without idle conditions and actions, and with actions as observations where it can be."""
    if not term.given and not term.do:
        return term
    shape = names_in(term.given), names_in(term.do)
    given, do = simplest = _simplest_shape(graph, names_in(term.event), *shape)
    if simplest == shape:
        return term
    conditions = term.given | term.do
    return Term(
        term.event,
        frozenset([pair for pair in conditions if pair[0] in given]),
        frozenset([pair for pair in conditions if pair[0] in do]),
    )


@lru_cache(maxsize=4096)
def _simplest_shape(
    graph: CausalGraph, event: Variables, given: Variables, do: Variables
) -> tuple[Variables, Variables]:
    """Applies the three rules of do-calculus until none shortens the term."""
    while True:
        before = given, do
        if given:
            given &= connected_to(graph.cut(into=do) if do else graph, event, given | do)
        if not do:
            return given, do
        upstream = graph.ancestors(event | given, avoiding=do)
        do = frozenset(name for name in do if not upstream.isdisjoint(graph.children[name]))
        for name in sorted(do):
            others = do - {name}
            if separated(graph.cut(into=others, out_of=[name]), event, [name], given | others):
                given, do = given | {name}, others
        if (given, do) == before:
            return before
