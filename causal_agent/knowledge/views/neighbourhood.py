"""The part of a graph around some topics."""

from collections.abc import Iterable, Sequence
from itertools import permutations, zip_longest
from typing import NamedTuple

import numpy as np

from causal_agent.knowledge.defaults import DEPTH, SIZE
from causal_agent.knowledge.errors import KnowledgeError
from causal_agent.knowledge.graph import KnowledgeGraph
from causal_agent.knowledge.questions.links import grouped, link_keys
from causal_agent.knowledge.tables import CAUSE, EFFECT, Mask
from causal_agent.knowledge.topics.embedding import Vectors

MOST_TOPICS_ASKED = 6


class Neighbourhood(NamedTuple):
    about: list[str]
    focus: list[str]  # the names of the topics that were asked for
    claims: Mask  # all those between its topics
    relevance: Vectors  # of each claim to what was asked
    notes: list[str]


def neighbourhood(
    graph: KnowledgeGraph, about: Sequence[str], depth: int = DEPTH, size: int = SIZE
) -> Neighbourhood:
    """Up to `size` topics within `depth` edges, taking chains between those named and heavy edges first.

    Its topics are those of answers, so a broad one holds only the spans that it fits well.
    """
    if not 0 < len(about) <= MOST_TOPICS_ASKED:
        raise KnowledgeError(f"Name 1 to {MOST_TOPICS_ASKED} topics.")
    tables, matches = graph.tables, list(map(graph.search, about))
    usable, keys = graph.claims & tables.links_topics, link_keys(tables)
    relevance = np.max([match.score for match in matches], axis=0)
    chosen: set[int] = set()
    left_out: set[int] = set()

    def edges(claims: Mask) -> list[list[int]]:
        found = grouped(tables, usable & claims, keys, relevance.max(1))
        ends: list[list[int]] = tables.label[found.claims[found.starts[found.weights > 0]]].tolist()
        return ends

    def take(groups: Iterable[Iterable[int]]) -> None:
        for topics in map(set, groups):
            (chosen if len(chosen | topics) <= size else left_out).update(topics)

    nearest = [edges(graph.about(match)) for match in matches]
    if missing := [f'"{match.text}"' for match, its in zip(matches, nearest, strict=True) if not its]:
        raise KnowledgeError(f"The graph has no edge on {' or '.join(missing)}.")
    number_of = {label: number for number, label in enumerate(tables.labels)}
    for start, end in permutations(about, 2):
        chains = graph.chains(start, end, limit=3, citations=0).chains
        take([number_of[name] for step in it.steps for name in (step.cause, step.effect)] for it in chains)
    take(edge for round in zip_longest(*nearest) for edge in round if edge)
    # Causes of the causes, and effects of the effects. A broad topic's other subjects do not lead on.
    upstream, downstream = (usable & (relevance[:, end] > 0) for end in (EFFECT, CAUSE))
    for _ in range(depth - 1):
        inside = np.isin(tables.label, list(chosen)).all(1)
        upstream = np.isin(tables.subject[:, EFFECT], tables.subject[upstream & inside, CAUSE])
        downstream = np.isin(tables.subject[:, CAUSE], tables.subject[downstream & inside, EFFECT])
        take(edges(upstream | downstream))

    claims = usable & np.isin(tables.label, list(chosen)).all(1)
    focus = dict.fromkeys(tables.label[claims][relevance[claims] > 0].tolist())
    notes = [match.note for match in matches if match.note]
    if count := len(left_out - chosen):
        notes.append(f"To keep to {size} topics, {count:,} more with lighter or farther edges are left out.")
    names = [tables.labels[number] for number in focus]
    return Neighbourhood([match.text for match in matches], names, claims, relevance.max(1), notes)
