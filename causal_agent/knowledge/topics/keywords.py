"""The words that could stand for a whole phrase: the kind of event that it reports, or its head noun."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from causal_agent.knowledge.topics.embedding import Embedder, Vectors
from causal_agent.knowledge.topics.events import FAMILY_OF, KIND_OF, UNDOING, VAGUE
from causal_agent.knowledge.topics.grammar import Role, is_past, roles_of
from causal_agent.knowledge.topics.phrase import Phrase
from causal_agent.knowledge.topics.words import is_content, terms_in
from causal_verifiers.language.question.lexicon import word_set

MOST_KEYWORDS = 6
FAMILY_PENALTY = 0.45
VAGUENESS_PENALTY = 0.3
MEANING_WEIGHT = 0.8
# How far a word in each role speaks for its phrase: if it reports an event, and if it does not.
_WEIGHTS = {
    Role.VERB: (0.7, 0.0),
    Role.HEAD: (0.7, 0.45),
    Role.OBJECT: (0.6, 0.0),
    Role.COMPLEMENT: (0.45, 0.1),
    Role.SUBJECT: (0.1, -0.05),
    Role.OTHER: (0.1, -0.1),
}
_LINKING_WORDS = re.compile(
    r"^(?:(?:which|that|and|thus|has|have|had) )*"
    r"(?:(?:forc|caus|mak|leav|prompt|spark|trigger)(?:e|es|ed|ing|s)?|left|made|"
    r"(?:led|leads?|leading) to|result(?:s|ed|ing)? in) "
)
_ANYONE_OR_ANYTHING = word_set("""
    people person individuals man men woman women children members officials officers leader leaders group
    groups team government company country state states number numbers amount level rate reason reasons point
    end side place area type series process fact situation move step steps effort attempt means use work
    president minister effect effects issue matter majority degree position role public action
    users user
""")


class Keyword(NamedTuple):
    name: str
    fit: float  # about 1 where the name is plainly true of the phrase


def keywords_of(phrases: Sequence[Phrase], vectors: Vectors, embedder: Embedder) -> list[list[Keyword]]:
    """Each phrase's best, given the vectors of their cores. Those catch a word used in another sense."""
    offers = [list(_offers(phrase)) for phrase in phrases]
    names = list(dict.fromkeys(name for some in offers for name, _ in some))
    vector_of = dict(zip(names, embedder.embed(names), strict=True)) if names else {}
    found = []
    for some, vector in zip(offers, vectors, strict=True):
        fits = {
            Keyword(name, round(weight + MEANING_WEIGHT * float(vector_of[name] @ vector), 3))
            for name, weight in some
        }
        best = sorted(fits, key=lambda it: (-it.fit, it.name))[:MOST_KEYWORDS]
        families = [
            Keyword(FAMILY_OF[name], round(fit - FAMILY_PENALTY, 3))
            for name, fit in best
            if name in FAMILY_OF
        ]
        found.append(best + families)
    return found


def reports_an_event(phrase: Phrase) -> bool:
    """Whether a plain kind of event is what it is mainly about."""
    return any(weight >= _WEIGHTS[Role.OBJECT][0] for _, weight in _offers(phrase))


def shared_keywords(first: Sequence[Keyword], second: Sequence[Keyword]) -> list[Keyword]:
    fits = {tuple(terms_in(name)): fit for name, fit in reversed(second)}
    return [
        Keyword(name, max(fit, fits[terms]))
        for name, fit in first
        if (terms := tuple(terms_in(name))) in fits
    ]


def _offers(phrase: Phrase) -> Iterator[tuple[str, float]]:
    words = _LINKING_WORDS.sub("", phrase.plain).split() or phrase.core.split()
    roles = roles_of(words)
    if not any(role is Role.VERB and is_content(word) for word, role in zip(words, roles, strict=True)):
        roles = [Role.COMPLEMENT if it is Role.SUBJECT else it for it in roles]  # "the protests began"
    for n, (word, role) in enumerate(zip(words, roles, strict=True)):
        is_modifier = role is Role.OTHER and not is_past(word) and any(map(is_content, words[n + 1 : n + 2]))
        if is_modifier or not (is_content(word) or word in KIND_OF):
            continue
        if word in KIND_OF:
            yield KIND_OF[word], _WEIGHTS[role][0] - VAGUENESS_PENALTY * (KIND_OF[word] in VAGUE)
        elif role is not Role.VERB and word not in _ANYONE_OR_ANYTHING:
            yield word, _WEIGHTS[role][1]
        if (
            role not in (Role.OTHER, Role.VERB)
            and n
            and is_content(words[n - 1])
            and not is_past(words[n - 1])
        ):
            yield f"{words[n - 1]} {word}", _WEIGHTS[role][word not in KIND_OF]
        if role is Role.VERB and word in UNDOING:
            return
