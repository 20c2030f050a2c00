"""The claims of articles, ready to be stored. This is the slow part of building, and touches no file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from causal_agent.knowledge.articles import Article
from causal_agent.knowledge.extraction import Extractor, Method, Relation, load_extractor, sentence_spans
from causal_agent.knowledge.topics.events import KIND_OF
from causal_agent.knowledge.topics.grammar import SUBJECTS
from causal_agent.knowledge.topics.masking import Masker
from causal_agent.knowledge.topics.phrase import Phrase, phrase_of

# A false edge misleads more than a missing one, so the graph asks for more than `extract` does.
LEAST_CONFIDENCE = 0.8
LONGEST_SENTENCE = 2000  # characters; anything longer is a table or a list
# A question claims nothing, and what is said of "I" and "you" means nothing away from its speaker.
_NOT_A_REPORT = re.compile(r"\?\W{0,3}$|(?<!War )\bI\b(?![-.])|\b(?:me|[Mm]y|[Yy]our?)\b")


class Claim(NamedTuple):
    sentence: int  # its place in the article
    relation: Relation
    cause: Phrase
    effect: Phrase


class SplitArticle(NamedTuple):
    article: Article
    sentences: list[str]


def graph_extractor(
    method: str = Method.JOINED, model: str | None = None, base_url: str | None = None
) -> Extractor:
    if method == Method.PATTERNS:  # alone, they are never as sure as that
        return load_extractor(method, model, base_url)
    return load_extractor(method, model, base_url, min_confidence=LEAST_CONFIDENCE)


def split(article: Article) -> SplitArticle:
    return SplitArticle(
        article, [" ".join(article.text[a:b].split()) for a, b in sentence_spans(article.text)]
    )


def claims_in(articles: Sequence[SplitArticle], extractor: Extractor) -> list[list[Claim]]:
    """For each article. A claim is left out if an end names nothing, or if it is all about "it" or "them"."""
    reports = list(dict.fromkeys(it for article in articles for it in article.sentences if _is_a_report(it)))
    relations = dict(zip(reports, extractor.extract(reports), strict=True))
    return [list(_claims(article.sentences, relations)) for article in articles]


def _is_a_report(sentence: str) -> bool:
    return len(sentence) <= LONGEST_SENTENCE and not _NOT_A_REPORT.search(sentence)


def _claims(sentences: list[str], relations: Mapping[str, list[Relation]]) -> Iterator[Claim]:
    masker = Masker(sentences)
    for number, sentence in enumerate(sentences):
        for relation in relations.get(sentence, ()):
            cause, effect = (
                phrase_of(masker.masked(sentence, it)) for it in (relation.cause, relation.effect)
            )
            if cause and effect and not _is_adrift(cause, effect):
                yield Claim(number, relation, cause, effect)


def _is_adrift(cause: Phrase, effect: Phrase) -> bool:
    """As "it depends on the angle, so they vary": a pronoun for its subject, and no event or change."""
    ends = [re.split(r"[ '’]", it.masked) for it in (cause, effect)]
    is_anchored = (
        cause.change.sign or effect.change.sign or any(word in KIND_OF for it in ends for word in it)
    )
    return not is_anchored and any(SUBJECTS.intersection(it[:2]) for it in ends)
