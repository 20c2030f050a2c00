"""A shortcut for the commonest sentence: one that states edges and nothing else.

The grammar works out the meaning of such a shape once, over stand-ins for its names. Any sentence
of that shape then only has to put its own names in.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, cast

from causal_verifiers.errors import Refusal
from causal_verifiers.language.question.sentence import Context, Parses, Sentence
from causal_verifiers.language.question.statements import Link
from causal_verifiers.language.question.variables import Variables

Place = tuple[int, int]  # a name's first token, and the one after its last


class _StandIns(Variables):
    def require(self, sentence: Sentence, start: int, end: int) -> str:
        return f"{start} {end}"


@lru_cache(maxsize=4096)
def edge_places(parses: Parses) -> list[tuple[Place, Place]] | None:
    """Where the cause and the effect of each edge stand, or None if the shape says anything more."""
    if not parses.only_names:
        return None
    unused = cast(Any, None)
    try:
        statements = parses.meanings[0](Context(unused, _StandIns(), unused))
    except Refusal:
        return None
    places = {f"{start} {end}": (start, end) for _, start, end in parses.names}
    edges: list[tuple[Place, Place]] = []
    for link in statements:
        plain = isinstance(link, Link) and link.present and link.arrow == "->"
        if not plain or not places.keys() >= {*link.causes, *link.effects} or len(link.causes) > 100:
            return None
        edges += ((places[cause], places[effect]) for cause in link.causes for effect in link.effects)
    return edges or None
