"""What a graph holds."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from causal_agent.knowledge.graph import KnowledgeGraph
from causal_agent.knowledge.questions.links import edge_keys

MAIN_TOPICS = 15


@dataclass(frozen=True)
class Overview:
    articles: int
    undated: int
    first_date: str | None
    last_date: str | None
    sentences: int
    claims: int
    denials: int
    topics: int
    edges: int
    edges_in_largest_component: int
    main_topics: dict[str, int]  # with the number of claims on each

    def text(self) -> str:
        dates = f", from {self.first_date} to {self.last_date}" if self.first_date else ""
        return (
            f"Articles: {self.articles:,} ({self.undated:,} undated){dates}\n"
            f"Sentences: {self.sentences:,}\n"
            f"Claims: {self.claims:,} ({self.denials:,} denied)\n"
            f"Topics: {self.topics:,}\n"
            f"Edges: {self.edges:,} ({self.edges_in_largest_component:,} in the largest component)\n"
            f"Main topics: {', '.join(f'{name} ({count:,})' for name, count in self.main_topics.items())}"
        )


def overview(graph: KnowledgeGraph) -> Overview:
    tables = graph.tables
    stated = tables.links_topics & ~tables.negated
    causes, effects = tables.topic[stated][np.unique(edge_keys(tables)[stated], return_index=True)[1]].T
    matrix = coo_array((np.ones(len(causes)), (causes, effects)), (len(tables.topics) + 1,) * 2)
    components = connected_components(matrix, directed=False)[1]
    mentions = np.bincount(tables.topic[stated].ravel())
    days = np.sort(tables.article_days[~np.isnat(tables.article_days)])
    return Overview(
        articles=len(tables.article_days),
        undated=len(tables.article_days) - len(days),
        first_date=str(days[0]) if len(days) else None,
        last_date=str(days[-1]) if len(days) else None,
        sentences=int(tables.article_sentences.sum()),
        claims=len(stated),
        denials=int(tables.negated.sum()),
        topics=int(np.count_nonzero(mentions)),
        edges=len(causes),
        edges_in_largest_component=int(np.bincount(components[causes]).max(initial=0)),
        main_topics={
            tables.topics[n].name: int(mentions[n])
            for n in np.argsort(-mentions, kind="stable")[:MAIN_TOPICS]
            if mentions[n]
        },
    )
