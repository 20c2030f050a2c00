"""The claims of articles, ready to be stored. This is the slow part of building, and touches no file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from causal_agent.knowledge.articles import Article
from causal_agent.knowledge.extraction import Extractor, Method, Relation, load_extractor, sentence_spans
from causal_agent.knowledge.topics.change import Change
from causal_agent.knowledge.topics.events import KIND_OF
from causal_agent.knowledge.topics.grammar import is_clause, main_verb
from causal_agent.knowledge.topics.keywords import reports_an_event
from causal_agent.knowledge.topics.masking import Masker
from causal_agent.knowledge.topics.phrase import Phrase, phrase_of

# A false edge misleads more than a missing one, so the graph asks for more than `extract` does.
LEAST_CONFIDENCE = 0.8
# The tagger's unconfirmed guesses, and the hedged claims of long sentences, are misread far more often.
LEAST_WHERE_DOUBTFUL, LONGEST_PLAIN_SENTENCE = 0.95, 120
LONGEST_SPAN = 28  # words; a longer one has nearly always run over into another clause
LONGEST_SENTENCE = 2000  # characters; anything longer is a table or a list
# A question claims nothing, and what is said of "I" and "you" means nothing away from its speaker.
_NOT_A_REPORT = re.compile(r"\?\W{0,3}$|(?<!War )\bI\b(?![-.])|\b(?:me|[Mm]y|[Yy]our?)\b")
_POINTS_ELSEWHERE = re.compile(r"(?:\S+ )?(?:it|they|(?:this|that)(?= (?:is|was)\b|['’]))(?![\w-])")
_RAISES = re.compile(
    r"\b(?:(?:increas|rais|boost)(?:e?s|e|ed|ing)?|(?:push|driv|drove)\w* up)$", re.IGNORECASE
)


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
            if (
                cause
                and effect
                and _is_sure(relation, sentence)
                and _is_readable(relation, sentence, [cause, effect])
            ):
                rises = relation.signal and _RAISES.search(sentence[slice(*relation.signal)])
                if rises and effect.change is Change.NONE:  # "boosted sales" ends where "higher sales" starts
                    effect = effect._replace(change=Change.RISE)
                yield Claim(number, relation, cause, effect)


def _is_sure(relation: Relation, sentence: str) -> bool:
    is_doubtful = relation.found_by == Method.TAGGER or (
        relation.found_by == "both" and relation.possible and len(sentence) > LONGEST_PLAIN_SENTENCE
    )
    longest = max(len(sentence[slice(*span)].split()) for span in (relation.cause, relation.effect))
    return longest <= LONGEST_SPAN and not (is_doubtful and relation.confidence < LEAST_WHERE_DOUBTFUL)


def _is_readable(relation: Relation, sentence: str, ends: Sequence[Phrase]) -> bool:
    """An end must report an event or a change. Given a connective, a thing or a plain sentence will do."""
    is_eventful = any(end.change in (Change.RISE, Change.FALL) or reports_an_event(end) for end in ends)
    is_plain = len(sentence) <= LONGEST_PLAIN_SENTENCE or not all(is_clause(end.plain) for end in ends)
    return (is_eventful or (is_plain and relation.found_by != Method.TAGGER)) and not any(
        map(_is_adrift, ends)
    )


def _is_adrift(end: Phrase) -> bool:
    """As "we left", or "it depends on the angle", which has no event or change to make up for its pronoun."""
    words = end.plain.split()
    verb = main_verb(words)
    is_anchored = end.change in (Change.RISE, Change.FALL) or (verb is not None and words[verb] in KIND_OF)
    is_of_the_speaker = "we" in re.split(r"[ '’]", end.masked)
    return is_of_the_speaker or (not is_anchored and _POINTS_ELSEWHERE.match(end.masked) is not None)
