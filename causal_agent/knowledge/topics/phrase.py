"""A cause or an effect, taken apart."""

import re
from typing import NamedTuple

from causal_agent.knowledge.topics.change import SHORTAGE, Change, split_change
from causal_agent.knowledge.topics.grammar import OPENS_A_CLAUSE, is_clause, main_verb
from causal_agent.knowledge.topics.words import is_content, term_of, tokens_in, without_idioms
from causal_verifiers.language.question.lexicon import word_set

# What follows these says where, when or which one, and leaves the thing the same.
_PLACES = word_set("in across throughout at near during along around within since")
# After "in", these are a place or a time too. Any other bare noun says of what: "delays in shipping".
_SOMEWHERE = re.compile(
    r"(?:north|south|east|west)\w*|central|rural|urban|coastal|remote|\w*town\w*|cit(?:y|ies)|villages?|"
    r"parts?|areas?|regions?|places?|countries|spring|summer|autumn|winter|early|mid\S*"
)
# A span may open with the connective that ties it to the other, which is no part of what it names.
_CONNECTIVE = re.compile(
    r"(?:(?:as |in )?(?:an? )?(?:response|reaction|means|way|effort|attempt|bid) to|citing|because(?: of)?|"
    r"(?:due|owing|thanks) to|(?:as )?a result of|in the wake of|amid|following|after|over|against) "
)


class Phrase(NamedTuple):
    """In "A sharp rise in oil prices across the region", the subject is "oil prices across the region"."""

    change: Change
    masked: str  # without names, and with the words of the change
    plain: str  # without either
    subject: str  # nor the small words at its ends
    core: str  # "oil prices"

    @property
    def terms(self) -> tuple[str, ...]:
        """Those of the core."""
        return tuple(dict.fromkeys(term_of(word) for word in self.core.split() if is_content(word)))

    @property
    def name(self) -> str:
        """A clause keeps its own words, since "no school did open" is no name."""
        if self.change is not Change.NONE and is_clause(self.core):
            return self.masked
        if self.change is Change.LACK and SHORTAGE.search(self.masked):
            return f"shortage of {self.core}"
        return self.change.of(self.core)


def phrase_of(masked: str) -> Phrase | None:
    """None if the words name nothing, as "this" and "what he did"."""
    masked = masked[opening.end() :] if (opening := _CONNECTIVE.match(masked)) else masked
    change, subject = split_change(" ".join(tokens_in(without_idioms(masked))))
    words = _trimmed(subject.split())
    if not words:
        return None
    verb = main_verb(words) or 0  # an aside before it does not end the core
    ends = (n for n, word in enumerate(words) if word in OPENS_A_CLAUSE or word == "including")
    clause = next((n for n in ends if n > verb), len(words))
    place = next((n for n in range(clause) if _opens_a_place(words[n:clause])), clause)
    end = clause if main_verb(words[place:clause]) is not None else place
    return Phrase(change, masked, subject, " ".join(words), " ".join(_trimmed(words[:end])))


def _opens_a_place(words: list[str]) -> bool:
    if words[0] == "in" and len(words) > 1 and is_content(words[1]):
        return any(map(_SOMEWHERE.fullmatch, words[1:3]))
    return words[0] in _PLACES


def _trimmed(words: list[str]) -> list[str]:
    content = [n for n, word in enumerate(words) if is_content(word)]
    return words[content[0] : content[-1] + 1] if content else []
