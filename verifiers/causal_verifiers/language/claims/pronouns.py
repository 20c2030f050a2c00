"""Follows what "it" may stand for, from clause to clause."""

from __future__ import annotations

from collections.abc import Sequence

from causal_verifiers.language.claims.clauses import JOINTS, Clause
from causal_verifiers.language.claims.wording import VARIABLE, Words, word_set
from causal_verifiers.queries.base import Names

_A_KIND = ((VARIABLE, "is", "a"), (VARIABLE, "is", "an"))
_BRINGS_IN_A_THING = word_set("a an the some something this that its -> <- <->")


class Pronouns:
    """Call `referents` on each clause of a sentence in turn, and then `end_sentence`."""

    def __init__(self) -> None:
        self._last_clause: Names = ()  # the variables of the claim just before
        self._last_subject: Names = ()  # those of the previous sentence, if it opened with one
        self._it: Names = ()  # what "it" may have been in the claim just before

    def referents(self, clause: Clause, sentence: Words, unread: Sequence[str]) -> Names:
        nearby = self._nearby(clause, sentence, unread)
        referents = tuple(dict.fromkeys(self._it + nearby)) if nearby else ()
        self._it = () if {"it", "its"}.isdisjoint(clause.words.words) else referents
        self._last_clause = tuple(clause.words.variables()) or self._last_clause
        return referents

    def end_sentence(self, sentence: Words, unread: Sequence[str]) -> None:
        if not unread or unread[-1]:
            self._last_clause = ()
        self._last_subject = _named_after_subject(sentence, unread)
        if "there" in sentence.words or ("has" in sentence.words and len(sentence.variables()) < 2):
            self._last_clause = self._last_subject = ()  # "it" may be the thing that was said to exist

    def _nearby(self, clause: Clause, sentence: Words, unread: Sequence[str]) -> Names:
        """An end of the claim just before, the subject, or the variable that "which" follows."""
        earlier, joint = sentence.part(0, clause.start), sentence.words[clause.start - 1]
        before = [index for index, word in enumerate(earlier.words) if word not in JOINTS]
        if sentence.words[:3] in _A_KIND and joint in ("that", "which"):
            between = earlier.words[3:]  # "M is a baseline variable that causes X"
            if len(between) <= 4 and VARIABLE not in between:
                return sentence.tokens[:1]
        if before and unread[before[-1]]:
            if joint in ("which", "that"):
                return (
                    tuple(earlier.variables()) if (joint, unread[before[-1]]) == ("which", VARIABLE) else ()
                )
            return _named_after_subject(earlier, unread)
        ends = self._last_clause[:1] + self._last_clause[-1:]
        if before:
            return (*ends, *earlier.variables()[:1]) if ends else ()
        return ends + self._last_subject[:1] if ends else self._last_subject


def _named_after_subject(part: Words, unread: Sequence[str]) -> Names:
    """The variables of words that open with one, unless they bring in some other thing to be called "it"."""
    rest = unread[3 if part.words[:3] in _A_KIND else 1 : len(part.words)]
    is_plain = part.words[:1] == (VARIABLE,) and _BRINGS_IN_A_THING.isdisjoint(rest)
    return tuple(part.variables()) if is_plain else ()
