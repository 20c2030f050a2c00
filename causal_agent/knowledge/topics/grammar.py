"""A rough parse of a phrase from its small words and its endings: enough to tell what it is mainly about."""

import re
from enum import Enum, auto
from itertools import pairwise

from causal_agent.knowledge.topics.words import PREPOSITIONS, is_content, tokens_in
from causal_verifiers.language.question.lexicon import word_set

OPENS_A_CLAUSE = word_set("that which who whose where when while after before because as if but , ; : ( — –")
_AUXILIARIES = word_set("""
    is are was were am be been being has have had having do does did will would could can cannot may might
    must should to get gets got
""")
SUBJECTS = word_set("he she it we they")
_OPENS_AN_ASIDE = word_set("a an who which whose")
_CONTRACTED = re.compile(r"n['’]t$|['’](?:re|ve|ll)$|^(?:it|he|she|that|there)['’]s$")
_DETERMINERS = word_set("a an the its his her their our my your this these those 's")
# At the start of a phrase, these describe the next word.
_PARTICIPLES = word_set("""
    used armed skilled unskilled processed packed crowded polluted contaminated infected damaged failed
    delayed suspected alleged reported proposed increased reduced rising falling growing soaring surging
    declining mounting dwindling shrinking melting warming shipping housing manufacturing mining fishing
    farming heating drinking waiting living
""")
# What follows these and "to" has not happened.
_INTENTS = word_set(
    "plot plan plans attempt attempts effort efforts threat threats call calls bid right desire"
)
_MADE = word_set("caused produced created triggered sparked made led issued posed imposed proposed")
_PAST = re.compile(
    r"[a-z]+[^e]ed|agreed|won|lost|took|made|gave|came|went|said|told|fled|left|held|sent|found|fell|hit|caught|"
    r"began|became|ran|met|paid|sold|bought|brought|built|broke|struck|shot|withdrew|wrote|spoke|chose|drew|threw|felt|saw|knew|kept|put|set"
)


class Role(Enum):
    HEAD = auto()  # of a phrase with no verb: "the *closure* of the port"
    COMPLEMENT = auto()  # "the closure of the *port*"
    SUBJECT = auto()
    VERB = auto()  # the main one, or the adjective after "was"
    OBJECT = auto()
    OTHER = auto()


def main_verb(words: list[str]) -> int | None:
    """Its place, if the words are a clause."""
    start = next((n for n, word in enumerate(words) if word not in OPENS_A_CLAUSE), len(words))
    verb = None  # until an auxiliary shows it to be none: "the *suspected* users were arrested"
    for n in _outside_asides(words, start):
        word, before, after = words[n], words[n - 1] if n else "", "".join(words[n + 1 : n + 2])
        if word in OPENS_A_CLAUSE and word != "," and any(map(is_content, words[:n])):
            return verb
        if word == "to" and before in _INTENTS:
            return verb
        if verb is not None and word in (",", "and", "to", *SUBJECTS):
            return verb
        if word in _AUXILIARIES or _CONTRACTED.search(word):
            following = (
                m for m in range(n + 1, len(words)) if is_content(words[m]) or words[m] in _DETERMINERS
            )
            place = next(following, n)
            return n if words[place] in _DETERMINERS else place
        describes = (after == "by" and word in _MADE) or (
            n == start and word in _PARTICIPLES and is_content(after)
        )
        if verb is not None or describes:
            continue
        is_attribute = before in _DETERMINERS or before in PREPOSITIONS or before.endswith(("'s", "’s"))
        takes_an_object = n == start and word.endswith("ing") and after not in ("", "of")
        if (is_past(word) and not is_attribute) or (
            is_content(word) and (before in SUBJECTS or takes_an_object)
        ):
            verb = n
    return verb


def _outside_asides(words: list[str], start: int) -> list[int]:
    """The places, but for those in ", a former minister," and its like."""
    commas = [n for n, word in enumerate(words) if word == ","]
    asides = (range(a, b + 1) for a, b in pairwise(commas) if words[a + 1] in _OPENS_AN_ASIDE)
    aside = next(asides, range(0))
    return [n for n in range(start, len(words)) if n not in aside]


def is_past(word: str) -> bool:
    return _PAST.fullmatch(word) is not None


def is_clause(text: str) -> bool:
    return main_verb(tokens_in(text.lower())) is not None


def roles_of(words: list[str]) -> list[Role]:
    roles, verb = [Role.OTHER] * len(words), main_verb(words)
    if verb is None:
        _mark(words, 0, len(words), Role.HEAD, roles)
    else:
        _mark(words, 0, verb, Role.SUBJECT, roles)
        _mark(words, verb + 1, len(words), Role.OBJECT, roles)
        roles[verb] = Role.VERB
    return roles


def _mark(words: list[str], start: int, stop: int, role: Role, roles: list[Role]) -> None:
    """Marks the last word of the first run of content words, and of a run after "of"."""
    head = None
    for n in range(start, stop + 1):
        word = words[n] if n < stop else ","
        if is_content(word) and word not in _MADE:
            head = n
        elif head is not None:
            roles[head], head = role, None
            if word == "of" and role is not Role.SUBJECT:
                role = Role.COMPLEMENT
            elif word != "and":
                return
        elif role is Role.OBJECT and (word in PREPOSITIONS or word in OPENS_A_CLAUSE):
            return
