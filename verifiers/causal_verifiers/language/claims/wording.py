"""A sentence of reasoning as the grammar sees it: each variable one word, and no fillers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.sentence import NUMBER, QUOTATION
from causal_verifiers.language.question.spelling import fold
from causal_verifiers.language.question.tokens import QUOTED, is_number, spell, tokenize
from causal_verifiers.language.question.variables import Variables

VARIABLE = "<variable>"
THE_SET = "the_set"  # "the conditioning set", where its members do not follow
ARROWS = ("->", "<-", "<->")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_QUOTED = re.compile(r'"([^"]{1,400})"')
_CITED_PREMISE = re.compile(
    r"\b[Tt]he (?:problem|premises?|text) (?:\w+ )?(?:says?|states?|tells? us)(?: that|:)?"
    r' "([^"?]{1,400})"(?=\.?$)'
)
_FILLERS = re.compile(
    r"(?:, )?\b(?:in turn|however|of course|in fact|after all|as well(?! as)|by definition)\b,?"
    r"|\b(?:also|indeed|clearly|obviously|actually|really|still|again|already|certainly|definitely|too"
    r"|itself|now|simply|explicitly|evidently|likewise|plainly|additionally|at all"
    r"|crucially|notably|importantly|surely|even(?! (?:if|when|though|after|so)\b)"
    r"|(?<=is )(?:just|merely|precisely)(?= an? )"
    r"|(?<=[Aa] )(?:classic|textbook|genuine|distant|proper)(?= [a-z])|happens? to(?= be\b))\b"
    r"|\bthe (?:problem|question|premises?|graph|text) (?:says?|said|states?|tells? us)\b"
    r"|\b(?:in the question|in this case|I think|in the first place|to speak of)\b"
    r"|(?:, )?\b(?:in contrast|on the other hand|by the way|for its part|meanwhile|incidentally)\b,?"
    r"|, though,|^besides,|^as a (?:sanity )?check,|\bfor the same reason\b"
    r"|\b(?:naturally|automatically|completely|fully|wide|left)(?= (?:open|blocked|closed)\b)"
    r"|\b(?:anyway|whatsoever|of any (?:kind|sort)|instead(?! of)"
    r"|in any (?:case|event)|it turns out|this tells us(?= that))\b"
    r"|\beither(?=[.,;])|, the variables (?:with|joined to it by) [^:.]{1,80}(?=:)",
    re.IGNORECASE,
)
_THE_SET = re.compile(
    r"\b(?:[Tt]he|[Oo]ur|[Tt]his) (?:(?:proposed|given|conditioning|adjustment) ){0,2}set\b(?= [a-z]|[.,;]|$)"
    r"(?! (?:of|containing|consisting)\b)"
)
_INFERRING = frozenset(["therefore", "thus", "hence", "then", "consequently", "thereby"])
_BEFORE_INFERRING = frozenset(["is", "are", "does", "do", "has", "have"])
_ABBREVIATION = re.compile(r"[A-Z]{1,3}\d?")
_DEFINING = frozenset(["(", "=", ":", "be", "denote"])
_AFTER_A_NAME = lexicon.FUNCTION_WORDS | lexicon.LINKS


class Words(NamedTuple):
    """`tokens` holds each variable's name where `words` has a placeholder."""

    tokens: tuple[str, ...]
    words: tuple[str, ...]

    def part(self, start: int, end: int) -> Words:
        return Words(self.tokens[start:end], self.words[start:end])

    def variables(self) -> list[str]:
        return [token for token, word in zip(self.tokens, self.words, strict=True) if word == VARIABLE]


class Mentions:
    """Finds the variables of one graph, and the letters that a reply gives them."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = frozenset(names)
        self._shared_keys = {key for key, count in Counter(map(fold, names)).items() if count > 1}
        self._variables = Variables()
        self._variables.introduce(names, exact=names)
        self._by_key = {fold(name): name for name in names}

    def words(self, plain: str, letters: dict[str, str]) -> Words:
        """Adds to `letters` any abbreviation that the sentence defines."""
        plain = _CITED_PREMISE.sub(r"\1", plain)
        plain = _FILLERS.sub(self._unless_a_name, _QUOTED.sub(self._name_or_quotation, plain))
        tokens = tokenize(_THE_SET.sub(THE_SET, plain))
        longest = dict(self._variables.known_spans(tokens))
        pairs: list[tuple[str, str]] = []
        index = 0
        while index < len(tokens):
            token, end = tokens[index], longest.get(index, index + 1)
            name = self._name(tokens, index, end) if index in longest else letters.get(token)
            if name and not _is_english(tokens, index, end):
                pairs.append((name, VARIABLE))
                index = end
                continue
            word = QUOTATION if token[0] == QUOTED else NUMBER if is_number(token) else token.lower()
            index += 1
            if word not in _INFERRING:
                pairs.append((token, word))
            elif not _inside_a_clause(pairs, tokens[index : index + 1]):
                pairs.append((token, "so"))
        pairs = _without_abbreviations(pairs, letters)
        while pairs and pairs[-1][1] in (".", "!", ","):
            pairs.pop()
        return Words(tuple(token for token, _ in pairs), tuple(word for _, word in pairs))

    def _name(self, tokens: list[str], start: int, end: int) -> str | None:
        spelling = spell(tokens[start:end])
        if spelling in self._names:
            return spelling
        key = fold(spelling)
        needs_exact = len(key) <= 2 or key in self._shared_keys or key in lexicon.FUNCTION_WORDS
        return None if needs_exact else self._by_key.get(key)

    def _unless_a_name(self, filler: re.Match[str]) -> str:
        return filler[0] if fold(filler[0]) in self._by_key else " "

    def _name_or_quotation(self, quoted: re.Match[str]) -> str:
        inside = quoted[1].rstrip(".,")
        return inside if fold(inside) in self._by_key else '"…"'


def _is_english(tokens: list[str], start: int, end: int) -> bool:
    """Whether "A" is the article, or "I" the pronoun."""
    token, after = tokens[start], tokens[end] if end < len(tokens) else "."
    if end - start > 1 or token not in ("a", "A", "I") or not after.isalpha():
        return False
    if token == "A" and start and tokens[start - 1] not in (":", "."):
        return False
    if token == "I":
        return not after.endswith("s") and after not in ("and", "or", "to", "on", "given")
    return not (after in _AFTER_A_NAME or after.endswith(("s", "ly")))


def _inside_a_clause(before: list[tuple[str, str]], after: list[str]) -> bool:
    """As "therefore" is in "The path is therefore blocked" and "A therefore causes B"."""
    if not before or not after:
        return bool(before)
    return before[-1][1] in _BEFORE_INFERRING or after[0] in _BEFORE_INFERRING | lexicon.SINGULAR_VERBS


def _without_abbreviations(pairs: list[tuple[str, str]], letters: dict[str, str]) -> list[tuple[str, str]]:
    """Learns "smoking (S)", "S (smoking)" and "S = smoking", and drops the brackets."""
    if _DEFINING.isdisjoint(word for _, word in pairs):
        return pairs
    kept: list[tuple[str, str]] = []
    index = 0
    while index < len(pairs):
        tokens, words = zip(*pairs[index : index + 4], *[("", "")] * 3, strict=True)
        if VARIABLE in (words[0], words[2]):
            name, other = (tokens[0], tokens[2]) if words[0] == VARIABLE else (tokens[2], tokens[0])
            is_new = words[0] != words[2] and _ABBREVIATION.fullmatch(other) is not None
            if words[1] == "(" and words[3] == ")" and (is_new or other == name):
                letters.setdefault(other, name)
                kept.append((name, VARIABLE))
                index += 4
                continue
            defines = words[1] in _DEFINING - {"("} and words[3] in ("", ".", ",", ";", "and")
            if is_new and defines and words[2] == VARIABLE:
                letters.setdefault(other, name)
        kept.append(pairs[index])
        index += 1
    return kept
