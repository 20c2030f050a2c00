"""Finds the clauses of a sentence that the grammar reads whole, and the arrow chains in it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, cast

from causal_verifiers.graph.path import Arrow, Path
from causal_verifiers.language.claims import constructions  # noqa: F401  (adds the grammar's rules)
from causal_verifiers.language.claims.effort import Cost, Effort
from causal_verifiers.language.claims.grammar import Meaning, meanings, vocabulary
from causal_verifiers.language.claims.wording import ARROWS, VARIABLE, Words, word_set
from causal_verifiers.language.question import lexicon

MAX_JOINTS_IN_A_CLAUSE = 12

# A clause begins after one of these, and ends before one.
JOINTS = word_set("""
    , ; : ( ) - . and but so because since as while whereas which meaning making yet although though i.e.
""")
_OPENERS = JOINTS | word_set(
    "that means know see note notice recall told first second next finally here plus shows remember"
)
_TAKES_A_SUBJECT = word_set("and but which that so")
_PREDICATE_STARTS = lexicon.VERBS | word_set(
    "is are has does directly indirectly blocks opens remains stays lies can"
)


class Clause(NamedTuple):
    """`words` has "it" in front where the subject was left out."""

    start: int
    end: int
    words: Words
    meanings: tuple[Meaning, ...]


class Chain(NamedTuple):
    start: int
    end: int
    path: Path


def clauses(sentence: Words, effort: Effort, tried: set[tuple[str, ...]]) -> list[Clause]:
    """The clauses that between them cover the most words. Adds to `tried` what it had to parse."""
    words, known = sentence.words, vocabulary()
    best: dict[int, tuple[int, list[Clause]]] = {len(words): (0, [])}
    for start in reversed(range(len(words))):
        best[start] = best[start + 1]
        if start and words[start - 1] not in _OPENERS:
            continue
        for end in _ends(words, start, known):
            is_new = words[start:end] not in tried
            tried.add(words[start:end])
            if not effort.spend(Cost.LOOKUP + is_new * Cost.NEW_WORD * (end - start)):
                return []
            if (clause := _clause(sentence, start, end)) and end - start + best[end][0] >= best[start][0]:
                best[start] = end - start + best[end][0], [clause, *best[end][1]]
    return best[0][1]


def _ends(words: tuple[str, ...], start: int, known: frozenset[str]) -> Iterator[int]:
    joints = 0
    for index in range(start, len(words)):
        if words[index] in JOINTS and index > start:
            yield index
            joints += 1
        if words[index] not in known or joints > MAX_JOINTS_IN_A_CLAUSE:
            return
    yield len(words)


def _clause(sentence: Words, start: int, end: int) -> Clause | None:
    part = sentence.part(start, end)
    joint = sentence.words[start - 1] if start else ""
    if joint in _TAKES_A_SUBJECT and part.words[0] in _PREDICATE_STARTS:
        part = Words(("it", *part.tokens), ("it", *part.words))
    elif joint in (",", "but", "and") and part.words[:2] in (("not", "a"), ("not", "an")):
        part = Words(("it", "is", *part.tokens), ("it", "is", *part.words))
    parses = meanings(part.words) if len(part.words) > 1 else ()
    return Clause(start, end, part, parses) if parses else None


def chains(sentence: Words) -> Iterator[Chain]:
    """Each run of variables joined by arrows."""
    words, start = sentence.words, 0
    while start < len(words):
        end = start + 1
        while words[start] == VARIABLE and words[end + 1 : end + 2] == (VARIABLE,) and words[end] in ARROWS:
            end += 2
        if end - start > 1:
            arrows = cast(tuple[Arrow, ...], words[start + 1 : end : 2])
            yield Chain(start, end, Path(sentence.tokens[start:end:2], arrows))
        start = end
