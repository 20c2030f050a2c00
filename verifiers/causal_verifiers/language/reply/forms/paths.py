"""Answers written with arrows: a path, several paths, or the edges of a graph."""

from __future__ import annotations

import re
from itertools import pairwise

from causal_verifiers.answers import Answer
from causal_verifiers.graph.causal_graph import CausalGraph, Edge
from causal_verifiers.graph.formats.graph_file import plain_arrow
from causal_verifiers.graph.path import Arrow, Path
from causal_verifiers.language.reply import cues
from causal_verifiers.language.reply.clauses import Clause
from causal_verifiers.language.reply.forms.listing import ListingReader
from causal_verifiers.language.reply.names import ANY_VARIABLE, VARIABLE
from causal_verifiers.language.reply.reader import HEDGE

_LINK = rf" ?(<-{{1,3}}>|-{{1,3}}>|<-{{1,3}}|-{{2,3}}|—|(?<={VARIABLE})-|(?<={VARIABLE} )-(?= {VARIABLE})) ?"
_LINKS = re.compile(_LINK)
_NODE = rf"(?:{VARIABLE}|\b\w{{1,40}}+)"
_CHAIN = rf"{_NODE}(?:{_LINK}(?:{VARIABLE}|(?<=[>-])\w{{1,40}}+|(?<=[>-] )\w{{1,40}}+))++"
_QUOTED = rf"['\"]?{VARIABLE}['\"]?"
_SEQUENCE = rf"[\[(] ?{_QUOTED}(?:, ?{_QUOTED})++ ?[\])]"
_CALLED_BEFORE = re.compile(r"([\w-]{1,12})(?: paths?(?: from \S+ to \S+)?)?(?: is| are|:){1,2} ?$")
_CALLED_AFTER = re.compile(r" (?:is|are) (?:(?:the|an?|only) )*+([\w-]+)")
_OPPOSITE_KINDS = {
    "backdoor": ("directed", "causal", "frontdoor"),
    "directed": ("backdoor", "noncausal"),
    "open": ("blocked", "closed"),
    "blocked": ("open", "active"),
}


class PathReader(ListingReader):
    ITEM = re.compile(rf"{_CHAIN}|{_SEQUENCE}")
    shows_working = True  # replies list the edges and other paths on their way

    def answer(self, items: list[str]) -> Answer | None:
        paths = self._paths(items)
        return paths[0] if len(paths) == 1 else HEDGE

    def _lists_something_else(self, before: str, after: str, clause: Clause) -> bool:
        asked = getattr(self.asked.query, "which", "").split("_")
        opposites = [kind for which in asked for kind in _OPPOSITE_KINDS.get(which, ())]
        called = filter(None, (_CALLED_BEFORE.search(before), _CALLED_AFTER.match(after)))
        return any(kind[1].lower().replace("-", "") in opposites for kind in called)

    def _paths(self, items: list[str]) -> list[Path]:
        paths = []
        for item in items:
            nodes, links = self._steps(item)
            arrows = (
                link or self._arrow_between(*pair) for link, pair in zip(links, pairwise(nodes), strict=True)
            )
            paths.append(Path(tuple(nodes), tuple(arrows)))
        return list(dict.fromkeys(paths))

    def _steps(self, item: str) -> tuple[list[str], list[Arrow | None]]:
        """An item's variables and the arrows between them; None where it gives no direction."""
        if item[0] in "[(":
            nodes = [self.asked.names.resolve(name) for name in ANY_VARIABLE.findall(item)]
            return nodes, [None] * (len(nodes) - 1)
        pieces = _LINKS.split(item)
        return [self.asked.names.resolve(name) for name in pieces[::2]], [
            _arrow(link) for link in pieces[1::2]
        ]

    def _arrow_between(self, a: str, b: str) -> Arrow:
        """The graph's own arrow, for a path that was written without any."""
        graph = self.asked.problem.graph if self.asked.problem else CausalGraph()
        if a not in graph or b in graph.children[a]:
            return "->"
        return "<->" if b in graph.siblings[a] and b not in graph.parents[a] else "<-"


class PathsReader(PathReader):
    lists = True

    def answer(self, items: list[str]) -> Answer | None:
        return self._paths(items)


class GraphReader(PathReader):
    """An edge without a direction is given both ways, as in an equivalence class."""

    lists = True

    def answer(self, items: list[str]) -> Answer | None:
        edges: list[Edge] = []
        bidirected: list[Edge] = []
        for item in items:
            nodes, links = self._steps(item)
            for link, (a, b) in zip(links, pairwise(nodes), strict=True):
                if link == "<->" and a != b:
                    bidirected.append((a, b))
                elif link is None and item[0] not in "[(":
                    edges += [(a, b), (b, a)]
                else:
                    edges.append((b, a) if link == "<-" else (a, b))
        nodes = list(self.asked.variables)
        return CausalGraph(edges, nodes=nodes, bidirected=bidirected)

    def _offered(self, run: list[re.Match[str]], text: str) -> Answer | None:
        either = cues.OR.search(text, run[0].end(), run[-1].start())
        return HEDGE if either else super()._offered(run, text)


def _arrow(link: str) -> Arrow | None:
    return plain_arrow(link) if link.strip("-—") else None
