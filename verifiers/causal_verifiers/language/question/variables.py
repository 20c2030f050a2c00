"""Decides which mentions in a text are the same variable."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.sentence import Sentence, looks_plural
from causal_verifiers.language.question.tokens import QUOTED, spell

_SEPARATORS = re.compile(r"[\s_-]+")
_LETTER = re.compile(r"[^\W\d]_?\d*")
_ORDINARY_SPELLING = re.compile(r"[A-Z]?[a-z]*\d*|[A-Z]+\d*")
_DEGREE = re.compile(f"(?:(?:{'|'.join(lexicon.DEGREES)}) )+")


@lru_cache(maxsize=1 << 16)
def fold(spelling: str) -> str:
    """What spellings of one name share: case, plurals, articles, hyphens and underscores do not count."""
    words = _SEPARATORS.split(spelling.removeprefix(QUOTED).replace("'s", " ").replace("'", " ").strip())
    kept = [word for word in words[:-1] if word not in ("a", "an", "the", "The")] + words[-1:]
    return " ".join(map(_singular, map(str.lower, kept)))


def _singular(word: str) -> str:
    if not looks_plural(word):
        return word.removesuffix("e") if word.endswith(("che", "sse", "use")) else word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "uses")) else word[:-1]


def _without_degree(key: str) -> str:
    degree = _DEGREE.match(key)
    return key[degree.end() :] if degree else key


class Variables:
    """Collects the mentions that introduce variables; after `settle`, gives each mention its name."""

    def __init__(self) -> None:
        self._spellings: dict[str, dict[str, bool]] = {}  # key: spelling: seen only at a sentence's start
        self._starters: set[str] = set()  # spellings that began a sentence
        self._sentences: dict[str, set[int]] = {}  # key: where it was mentioned
        self._exact: set[str] = set()  # spellings from quotation marks or a graph file
        self._aliases: dict[str, str] = {}
        self._prefixes: set[str] = set()
        self._names: dict[str, str] = {}
        self.notes: list[str] = []
        self.merged: dict[str, str] = {}  # set for a reading that takes two names as one

    def __len__(self) -> int:
        return len(self._spellings)

    def introduce(self, spelling: str, place: int = -1, *, first: bool = False, exact: bool = False) -> None:
        """`place` tells sentences apart; `first` says that the mention began one."""
        key = fold(spelling)
        spellings = self._spellings.get(key)
        if spellings is None:
            spellings = self._spellings[key] = {}
            self._sentences[key] = set()
            if " " in key:
                words = key.split(" ")
                self._prefixes.update(" ".join(words[:count]) for count in range(1, len(words)))
        spellings[spelling] = first and spellings.get(spelling, True)
        self._sentences[key].add(place)
        if first:
            self._starters.add(spelling)
        if exact:
            self._exact.add(spelling)

    def alias(self, spelling: str, of: str) -> None:
        """Makes `spelling` another way to mention the variable `of`."""
        self.introduce(spelling)
        if self._aliases.setdefault(spelling, of) != of:
            raise Unreadable(f'"{spelling}" stands for both "{self._aliases[spelling]}" and "{of}".')

    def known_spans(self, tokens: list[str]) -> tuple[tuple[int, int], ...]:
        """Every run of tokens that spells a name introduced so far."""
        spans = []
        for start, token in enumerate(tokens):
            key, end = fold(token), start + 1
            while True:
                if key in self._spellings:
                    spans.append((start, end))
                if key not in self._prefixes:
                    break
                while end < len(tokens) and tokens[end] in ("'s", "a", "an", "the"):
                    end += 1
                if end == len(tokens):
                    break
                key, end = f"{key} {fold(tokens[end])}", end + 1
        return tuple(spans)

    def settle(self) -> None:
        """Gives every spelling its variable's name."""
        arbitrary = self._look_arbitrary()
        lower_case = not arbitrary and self._mostly_lower_case()
        for key, spellings in self._spellings.items():
            if not arbitrary and key in lexicon.PRONOUNS and key != "i" and all(spellings.values()):
                self._refuse_pronoun(spellings)
            if arbitrary:
                self._names.update((spelling, spelling) for spelling in spellings)
            elif _LETTER.fullmatch(key):
                self._settle_letter(spellings)
            else:
                self._settle_words(spellings, lower_case)
        self._merge_degrees()
        for alias, spelling in self._aliases.items():
            self._rename(self._names[alias], self._names[spelling])

    def _look_arbitrary(self) -> bool:
        """Whether the names are random strings, in which every capital counts."""
        spellings = [spelling for group in self._spellings.values() for spelling in group]
        return max(map(len, spellings), default=0) <= 3 and not all(
            map(_ORDINARY_SPELLING.fullmatch, spellings)
        )

    def _mostly_lower_case(self) -> bool:
        inner = [s for group in self._spellings.values() for s, first in group.items() if not first]
        return 2 * sum(spelling[0].islower() for spelling in inner) > len(inner)

    def _refuse_pronoun(self, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            if spelling not in self._exact:
                raise Unreadable(f'It is not clear what "{spelling}" stands for. Name the variable.')

    def _settle_letter(self, spellings: dict[str, bool]) -> None:
        """k and K are two variables, unless K only ever starts a sentence and k never does."""
        for spelling, only_first in spellings.items():
            lower = spelling.lower()
            same = only_first and lower in spellings and lower not in self._starters
            self._names[spelling] = lower if same and spelling not in self._exact else spelling

    def _settle_words(self, spellings: dict[str, bool], lower_case: bool) -> None:
        name = min(spellings, key=lambda spelling: (spelling not in self._exact, spellings[spelling]))
        if spellings[name] and lower_case and name not in self._exact and name[1:2].islower():
            name = name[0].lower() + name[1:]
        for spelling in spellings:
            self._names[spelling] = spelling if spelling in self._exact else name

    def _merge_degrees(self) -> None:
        """Takes "higher prices" for "prices", unless one sentence sets them side by side."""
        groups: dict[str, list[str]] = {}
        for key in self._spellings:
            groups.setdefault(_without_degree(key) if " " in key else key, []).append(key)
        for keys in groups.values():
            if len(keys) == 1:
                continue
            base, *others = sorted(keys, key=len)
            for key in others:
                old, new = self._name_of_key(key), self._name_of_key(base)
                if not self._told_apart(key, base):
                    self._rename(old, new)
                    self.notes.append(f'"{old}" was read as the variable "{new}".')

    def _told_apart(self, key: str, other: str) -> bool:
        both_exact = all(not self._exact.isdisjoint(self._spellings[k]) for k in (key, other))
        return both_exact or not self._sentences[key].isdisjoint(self._sentences[other])

    def _rename(self, old: str, new: str) -> None:
        for spelling in self._spellings[fold(old)]:
            if self._names[spelling] == old:
                self._names[spelling] = new

    def _name_of_key(self, key: str) -> str:
        return self._names[next(iter(self._spellings[key]))]

    def names(self) -> list[str]:
        return list(dict.fromkeys(self.merged.get(name, name) for name in self._names.values()))

    def find(self, spelling: str) -> str | None:
        """The variable that a mention names, if any."""
        name = self._names.get(spelling)
        if name is None:
            key = fold(spelling)
            if key not in self._spellings:
                base = _without_degree(key)
                keys = [other for other in self._spellings if _without_degree(other) == base]
                if len(keys) != 1:
                    return None
                key = keys[0]
            name = self._name_of_key(key)
        return self.merged.get(name, name)

    def require(self, sentence: Sentence, start: int, end: int) -> str:
        """The variable that these tokens name. A near miss is an unknown variable."""
        spelling = spell(sentence.tokens[start:end])
        name = self.find(spelling)
        if name is not None:
            return name
        if not self._names:
            raise Invalid(f'No premise names "{spelling}". State the causes first: "A causes B."')
        close = get_close_matches(spelling, self.names()[:1000], n=1)
        hint = f' Did you mean "{close[0]}"?' if close else f" They name {', '.join(self.names()[:12])}."
        if end - start > 1 and self.known_spans(sentence.tokens[start:end]):
            raise Unreadable(f'No premise names "{spelling}".{hint}')
        raise Invalid(f'No premise names "{spelling}".{hint}')

    def near_misses(self) -> Iterator[tuple[str, str]]:
        """Pairs of names, the longer first, where one is the other with words added."""
        longer = [key for key in self._spellings if " " in key]
        if not longer:
            return
        for key in longer:
            words = key.split(" ")
            runs = (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))
            for part in dict.fromkeys(map(" ".join, runs)):
                if part != key and part in self._spellings and not self._told_apart(key, part):
                    long, short = self._name_of_key(key), self._name_of_key(part)
                    if long != short:
                        yield long, short
