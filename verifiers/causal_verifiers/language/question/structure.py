"""Adds up the statements about edges and hidden variables, with their corrections, into a graph."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice
from typing import Literal

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.graph.causal_graph import CausalGraph
from causal_verifiers.language.question.choices import Choices
from causal_verifiers.language.question.pronouns import PRONOUNS, referent
from causal_verifiers.language.question.statements import (
    ANONYMOUS,
    IT,
    LAST_SUBJECT,
    Amendment,
    Link,
    OthersVisibility,
    Route,
    Visibility,
)
from causal_verifiers.premises import Doubt
from causal_verifiers.queries.base import Names

MAX_EDGES = 500_000
MAX_ROUTES = 200


Edge = tuple[str, str, Literal["->", "<->"]]  # source, target, arrow


def _written(edge: Edge) -> str:
    return f"{edge[0]} {edge[2]} {edge[1]}"


def _reversed(edge: Edge) -> Edge:
    return edge[1], edge[0], edge[2]


class Structure:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self.edges: dict[Edge, bool | None] = {}  # stated, denied or in doubt
        self.hidden: dict[str, bool] = {}
        self.denied_causes: list[Edge] = []  # "A does not cause B", as opposed to "not directly"
        self.others: list[OthersVisibility] = []
        self._routes: list[Route] = []
        self._stated_in: dict[Edge, int] = {}  # the sentence that last stated each edge
        self._last_change = -1  # the last sentence that changed anything here
        self._last_mentioned: tuple[Names, Names] = ((), ())  # subjects and objects
        self._opening_subject: Names = ()  # of that sentence
        self._anonymous = count(1)
        self.sentence = 0

    def state(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Edges that come before anything else is said."""
        self.edges.update({(cause, effect, "->"): True for cause, effect in islice(pairs, MAX_EDGES + 1)})
        self._check_size(0)

    def _check_size(self, more: int) -> None:
        if len(self.edges) + more > MAX_EDGES:
            raise Invalid(f"The text states more than {MAX_EDGES:,} edges, the limit.")

    def link(self, link: Link, correcting: bool) -> bool:
        """Records the edges, and says whether they replaced any."""
        if link.causes[0][0] == "\0" or link.effects[0][0] == "\0":
            link = self._resolved(link)
        self._last_mentioned = (link.effects, link.causes) if link.passive else (link.causes, link.effects)
        if self._last_change < self.sentence:
            self._opening_subject = self._last_mentioned[0]
        self._last_change, replaced = self.sentence, False
        self._check_size(len(link.causes) * len(link.effects))
        for cause in link.causes:
            for effect in link.effects:
                ends = (effect, cause) if link.arrow == "<->" and effect < cause else (cause, effect)
                edge = (*ends, link.arrow)
                if edge in self.edges or correcting:
                    replaced |= self._reconcile(edge, link.present, correcting)
                else:
                    self.edges[edge] = link.present
                self._stated_in[edge] = self.sentence
                if link.present is False and not link.direct:
                    self.denied_causes.append(edge)
        return replaced

    def _reconcile(self, edge: Edge, present: bool | None, correcting: bool) -> bool:
        held = self.edges.get(edge, present)
        if not correcting and held != present:
            if None not in (held, present):
                raise Invalid(f"The text both states and denies {_written(edge)}.")
            raise Unreadable(f"It is not clear whether {_written(edge)} is in doubt.")
        self.edges[edge] = present
        opposite = _reversed(edge)
        if (
            correcting
            and present
            and self.edges.get(opposite)
            and self._stated_in.get(opposite, -1) < self.sentence
        ):
            del self.edges[opposite]
            return True
        return held != present

    def _resolved(self, link: Link) -> Link:
        causes, effects = self.resolve(link.causes), self.resolve(link.effects)
        if causes == (ANONYMOUS,) and len(effects) == 2 and ANONYMOUS not in effects:
            return replace(link, causes=effects[:1], effects=effects[1:], arrow="<->")
        if ANONYMOUS in causes + effects:
            if causes != (ANONYMOUS,) or len(effects) < 3 or not link.present:
                raise Unreadable("It is not clear what the hidden variable affects. Give it a name.")
            causes = (f"hidden cause {next(self._anonymous)}",)
            self.hidden[causes[0]] = True
        return replace(link, causes=causes, effects=effects)

    def resolve(self, names: Names) -> Names:
        if names[0] not in PRONOUNS:
            return names
        subjects, objects = self._last_mentioned if self._last_change >= self.sentence - 1 else ((), ())
        found = referent(names[0], subjects, objects, self._choices)
        opening = self._opening_subject
        if names[0] in (IT, LAST_SUBJECT) and len(opening) == 1 and opening not in (subjects, objects):
            return self._choices.pick((opening, found), f'"it" may be {opening[0]} or {found[0]}', "doubt")
        return found

    def route(self, route: Route) -> None:
        cause, effect = self.resolve((route.cause,)), self.resolve((route.effect,))
        if len(cause + effect) != 2 or ANONYMOUS in cause + effect:
            raise Unreadable("It is not clear which variables the path joins.")
        if len(self._routes) == MAX_ROUTES:
            raise Invalid(
                f"The text describes more than {MAX_ROUTES} indirect routes, the limit. List the edges."
            )
        self._routes.append(replace(route, cause=cause[0], effect=effect[0]))
        self._last_mentioned = (), ()

    def visibility(self, statement: Visibility, correcting: bool) -> bool:
        replaced = False
        names = self.resolve(statement.names)
        if self._last_change < self.sentence:
            self._opening_subject, self._last_mentioned, self._last_change = names, (names, ()), self.sentence
        for name in names:
            if name != ANONYMOUS and self.hidden.setdefault(name, statement.hidden) != statement.hidden:
                if not correcting:
                    raise Invalid(f"The text says both that {name} is measured and that it is not.")
                self.hidden[name], replaced = statement.hidden, True
        return replaced

    def last_edges(self) -> list[Edge]:
        """The edges that the sentence before this one stated."""
        return [
            edge for edge, at in self._stated_in.items() if at == self.sentence - 1 and self.edges.get(edge)
        ]

    def amend(self, amendment: Amendment) -> None:
        edges = self.last_edges()
        if amendment.index is not None:
            stated = [edge for edge, present in self.edges.items() if present]
            edges = stated[amendment.index :][:1]
        if not edges or (amendment.action == "reverse" and len(edges) > 1):
            raise Unreadable("It is not clear which edge is corrected. State the edge again.")
        for edge in edges:
            del self.edges[edge]
            if amendment.action == "reverse":
                self.edges[_reversed(edge)] = True
                self._stated_in[_reversed(edge)] = self.sentence

    def graph(self, names: list[str]) -> tuple[CausalGraph, tuple[Doubt, ...]]:
        for others in sorted(self.others, key=lambda others: others.names is None):
            excepted = self.hidden if others.names is None else others.names
            rest = tuple(name for name in names if name not in excepted)
            if rest:
                self.visibility(Visibility(rest, others.hidden), correcting=False)
        for route in sorted(self._routes, key=lambda route: route.otherwise != "add"):
            self._lay(route, names)
        doubts = tuple(Doubt(*edge) for edge, present in self.edges.items() if present is None)
        return self._graph(names), doubts

    def _lay(self, route: Route, names: list[str]) -> None:
        edge: Edge = (route.cause, route.effect, "->")
        if route.otherwise == "explain":
            reason = f"{route.cause} may affect {route.effect} only through the mediator"
            if self.edges.get(edge) and self._choices.suspect(reason):
                del self.edges[edge]
            return
        if route.effect in self._graph(names).descendants(route.cause):
            return
        if route.otherwise == "refuse":
            raise Unreadable(
                f"{route.cause} affects {route.effect} indirectly, but the text does not say through what."
            )
        if route.otherwise == "add":
            self._reconcile(edge, True, correcting=False)
        else:
            self.edges.setdefault(edge, None)

    def _graph(self, names: list[str]) -> CausalGraph:
        present = [edge for edge, there in self.edges.items() if there]
        return CausalGraph(
            [edge[:2] for edge in present if edge[2] == "->"],
            nodes=names,
            bidirected=[edge[:2] for edge in present if edge[2] == "<->"],
            latent=[name for name, hidden in self.hidden.items() if hidden],
        )
