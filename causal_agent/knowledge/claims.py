"""The claims of articles, ready to be stored. This is the slow part of building, and touches no file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from causal_agent.knowledge.articles import Article
from causal_agent.knowledge.extraction import Extractor, Relation, sentence_spans
from causal_agent.knowledge.topics.masking import Masker
from causal_agent.knowledge.topics.phrase import Phrase, phrase_of

LEAST_CONFIDENCE = 0.0


class Claim(NamedTuple):
    sentence: int  # its place in the article
    relation: Relation
    cause: Phrase
    effect: Phrase


class SplitArticle(NamedTuple):
    article: Article
    sentences: list[str]


def split(article: Article) -> SplitArticle:
    return SplitArticle(
        article, [" ".join(article.text[a:b].split()) for a, b in sentence_spans(article.text)]
    )


def claims_in(articles: Sequence[SplitArticle], extractor: Extractor) -> list[list[Claim]]:
    """For each article. A claim is left out if it is doubtful, or one of its ends names nothing."""
    found = iter(extractor.extract([sentence for article in articles for sentence in article.sentences]))
    return [list(_claims(it.sentences, [next(found) for _ in it.sentences])) for it in articles]


def _claims(sentences: list[str], relations: list[list[Relation]]) -> Iterator[Claim]:
    masker = Masker(sentences)
    for number, sentence in enumerate(sentences):
        for relation in relations[number]:
            cause, effect = (
                phrase_of(masker.masked(sentence, it)) for it in (relation.cause, relation.effect)
            )
            if cause and effect and relation.confidence >= LEAST_CONFIDENCE:
                yield Claim(number, relation, cause, effect)
