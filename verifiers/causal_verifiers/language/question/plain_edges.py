"""Shortcuts for the commonest premises: those that state edges and nothing else.

The grammar works out the meaning of such a shape once, over stand-ins for its names. Any sentence
of that shape, or any such item in a long list, then only has to put its own names in.
"""

from __future__ import annotations

from copy import copy
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple, cast

from causal_verifiers.errors import Refusal
from causal_verifiers.language.question.sentence import Context, Parses, Sentence, Span
from causal_verifiers.language.question.statements import Link, Statements
from causal_verifiers.language.question.variables import Variables

Place = tuple[int, int]  # a name's first token, and the one after its last

LONG_LIST = 5  # items
_LONGEST_ITEM = 12  # tokens


class _StandIns(Variables):
    def require(self, sentence: Sentence, start: int, end: int) -> str:
        return f"{start} {end}"


@lru_cache(maxsize=4096)
def _with_stand_ins(parses: Parses) -> Statements:
    unused = cast(Any, None)
    try:
        return list(parses.meanings[0](Context(unused, _StandIns(), unused)))
    except Refusal:
        return []


@lru_cache(maxsize=4096)
def edge_places(parses: Parses) -> list[tuple[Place, Place]] | None:
    """Where the cause and the effect of each edge stand, or None if the shape says anything more."""
    places = {f"{start} {end}": (start, end) for _, start, end in parses.names}
    edges: list[tuple[Place, Place]] = []
    for link in _with_stand_ins(parses) if parses.only_names else ():
        plain = isinstance(link, Link) and link.present and link.arrow == "->"
        if not isinstance(link, Link) or not plain or not places.keys() >= {*link.causes, *link.effects}:
            return None
        edges += ((places[cause], places[effect]) for cause in link.causes for effect in link.effects)
    return edges or None


class _Item(NamedTuple):
    start: int
    edge: tuple[Place, Place] | None  # within the item


def parse_long_list(sentence: Sentence) -> Parses | None:
    """Parses "..., A -> B, C -> D, E -> F, ..." without its middle items, then puts their edges back."""
    run = _longest_run(sentence) if sentence.words.count(",") > LONG_LIST else []
    if len(run) < LONG_LIST:
        return None
    anchor, middle, cut = run[1], run[2:-1], run[-1].start - run[2].start
    short = sentence.without(middle[0].start, run[-1].start)
    inner = short.parse("premises")
    if not inner.only_names:
        return None
    # The list has to mean what its items do: not a correction, say, or a list of another kind of edge.
    cause, effect = (f"{start} {end}" for start, end in _places(anchor))
    statements = _with_stand_ins(inner)
    if Link((cause,), (effect,)) not in statements:
        return None
    after = statements.index(Link((cause,), (effect,))) + 1

    def meaning(context: Context) -> Statements:
        name = context.variables.require
        edges = [Link((name(sentence, *a),), (name(sentence, *b),)) for a, b in map(_places, middle)]
        around = inner.meanings[0](Context(short, context.variables, context.phrases))
        return [*around[:after], *edges, *around[after:]]

    whole = copy(inner)
    whole.meanings, whole.only_names = [meaning], False
    whole.names = [
        *(span for span in inner.names if span.start < middle[0].start),
        *(Span("name", *place) for item in middle for place in sorted(_places(item))),
        *(Span("name", start + cut, end + cut) for _, start, end in inner.names if start >= middle[0].start),
    ]
    return whole


def _places(item: _Item) -> list[Place]:
    return [(item.start + start, item.start + end) for start, end in item.edge or ()]


def _longest_run(sentence: Sentence) -> list[_Item]:
    """The most items in a row that stand between commas and state one edge each."""
    items = []
    for before, end in pairwise(index for index, word in enumerate(sentence.words) if word == ","):
        parses = (
            sentence.parse_part("clause", before + 1, end) if 0 < end - before - 1 <= _LONGEST_ITEM else None
        )
        edges = edge_places(parses) if parses and parses.only_names else None
        items.append(_Item(before + 1, edges[0] if edges and len(edges) == 1 else None))
    runs = (list(run) for plain, run in groupby(items, lambda item: bool(item.edge)) if plain)
    return max(runs, key=len, default=[])
