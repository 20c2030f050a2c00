"""The words that could stand for a whole phrase."""

from collections.abc import Sequence
from typing import NamedTuple

from causal_agent.knowledge.topics.embedding import Embedder, Vectors
from causal_agent.knowledge.topics.phrase import Phrase
from causal_agent.knowledge.topics.words import is_content, term_of

MOST_KEYWORDS = 3


class Keyword(NamedTuple):
    term: str
    word: str
    fit: float  # how much of the phrase's meaning the word keeps


def keywords_of(phrases: Sequence[Phrase], vectors: Vectors, embedder: Embedder) -> list[list[Keyword]]:
    """Each phrase's best, given the vectors of their cores."""
    words = [list(filter(is_content, phrase.core.split())) for phrase in phrases]
    distinct = list(dict.fromkeys(word for some in words for word in some))
    vector_of = dict(zip(distinct, embedder.embed(distinct), strict=True))
    found = []
    for some, vector in zip(words, vectors, strict=True):
        keywords = [Keyword(term_of(word), word, round(float(vector_of[word] @ vector), 3)) for word in some]
        found.append(sorted(keywords, key=lambda it: -it.fit)[:MOST_KEYWORDS])
    return found
