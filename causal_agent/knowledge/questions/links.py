"""Groups claims into links, and cites the sentences that are nearest to the question."""

from dataclasses import dataclass

import numpy as np

from causal_agent.knowledge.questions.answers import Citation, Link
from causal_agent.knowledge.tables import CAUSE, EFFECT, PREVENTS, RELATIONS, Mask, Numbers, Tables
from causal_agent.knowledge.topics.embedding import Vectors

_HEDGE_PENALTY = 0.15
_CONFIDENCE_WEIGHT = 0.2


@dataclass(frozen=True)
class Grouping:
    """Claims in groups, of which the best supported come first. Within a group, the most relevant do."""

    claims: Numbers
    starts: Numbers
    stops: Numbers
    weights: Numbers

    def group(self, number: int | np.integer) -> Numbers:
        return self.claims[self.starts[number] : self.stops[number]]


def edge_keys(tables: Tables) -> Numbers:
    """A number for each claim, which the claims of one edge share."""
    return key_of(tables.topic[:, CAUSE], tables.relation, tables.topic[:, EFFECT])


def link_keys(tables: Tables) -> Numbers:
    """The same for the links of an answer, which take a broad topic apart."""
    return key_of(tables.label[:, CAUSE], tables.relation, tables.label[:, EFFECT])


def key_of(*columns: Numbers) -> Numbers:
    """One number for each combination of the columns' values, which are -1 or more."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        key = key * (column.max(initial=0) + 2) + column + 1
    return key


def grouped(tables: Tables, chosen: Mask, keys: Numbers, relevance: Vectors | float = 0.0) -> Grouping:
    """A group's weight is the number of its sentences that are not denials."""
    rank = relevance + _CONFIDENCE_WEIGHT * tables.confidence - _HEDGE_PENALTY * tables.possible
    claims = np.flatnonzero(chosen)
    claims = claims[np.lexsort((-rank[claims], tables.negated[claims], keys[claims]))]
    _, starts, group, sizes = np.unique(
        keys[claims], return_index=True, return_inverse=True, return_counts=True
    )
    stated = ~tables.negated[claims]
    pairs = np.sort(group[stated] * len(tables.sentences) + tables.sentence[claims[stated]])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]  # several times as fast as `np.unique`
    weights = np.bincount(pairs // max(len(tables.sentences), 1), minlength=len(starts))
    order = np.lexsort((-rank[claims[starts]], -weights))
    return Grouping(claims, starts[order], (starts + sizes)[order], weights[order])


def link_of(tables: Tables, claims: Numbers, citations: int | None, *, as_edge: bool = False) -> Link:
    """The link that these claims state or deny. The first of them names its ends, by its topics `as_edge`."""
    stated, denied = claims[~tables.negated[claims]], claims[tables.negated[claims]]
    first = claims[0]
    weight = sentence_count(tables, stated)
    cause, effect = (
        tables.topics[tables.topic[first, end]].name if as_edge else tables.labels[tables.label[first, end]]
        for end in (CAUSE, EFFECT)
    )
    return Link(
        cause=cause,
        relation=RELATIONS[tables.relation[first]],
        effect=effect,
        sign=-1 if tables.relation[first] == PREVENTS else 1,
        weight=weight,
        possible=weight - sentence_count(tables, stated[~tables.possible[stated]]),
        denials=sentence_count(tables, denied),
        evidence=_cited(tables, stated, citations),
        denied_by=_cited(tables, denied, citations),
    )


def sentence_count(tables: Tables, claims: Numbers | Mask) -> int:
    return len(set(tables.sentence[claims].tolist()))


def _cited(tables: Tables, claims: Numbers, most: int | None) -> list[Citation]:
    cited: dict[int, Citation] = {}
    for claim in claims:
        if len(cited) == most:
            break
        if (number := int(tables.sentence[claim])) not in cited:
            text, title, source, date = tables.sentences[number]
            cause, effect = (text[start:stop] for start, stop in tables.span[claim])
            cited[number] = Citation(
                sentence=text,
                cause=cause,
                effect=effect,
                title=title,
                source=source,
                date=date,
                possible=bool(tables.possible[claim]),
                negated=bool(tables.negated[claim]),
            )
    return list(cited.values())
