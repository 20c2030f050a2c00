"""Decides which mentions in a text are the same variable."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import chain, compress, count

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.refusals import quoting
from causal_verifiers.language.question.sentence import Sentence
from causal_verifiers.language.question.slips import (
    MISSPELT_PRONOUNS,
    MOST_TYPED_NAMES,
    run_together,
    similar_keys,
)
from causal_verifiers.language.question.spelling import (
    cores_of,
    fold,
    head_of,
    look_arbitrary,
    looks_plural,
    prefixes_of,
    root_of,
    without_degree,
)
from causal_verifiers.language.question.tokens import spell

_LETTER = re.compile(r"[^\W\d]_?\d*")
_NO_DEGREES = ("higher education", "lower back", "lower limb", "lower class", "lower house")
_PRONOUNS = lexicon.PRONOUNS - {"i"} | MISSPELT_PRONOUNS | {"null"}
_NO_PLAIN_NAMES = _PRONOUNS | lexicon.ROLE_NAMES


def keep_their_spelling(spellings: Collection[str], inner: Container[str]) -> bool:
    """Whether these letters or short names are plainly one variable each, so that `settle` has no work.

    `inner` holds those that were seen other than at the start of a sentence.
    """
    keys = set(map(str.lower, spellings))
    return (
        len(keys) == len(spellings)
        and keys.isdisjoint(_NO_PLAIN_NAMES)
        and not any(it[1:2].islower() and it[0].isupper() and it not in inner for it in spellings)
    )


class Variables:
    """Collects the mentions that introduce variables; after `settle`, gives each mention its name."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}  # each spelling, and the name of its variable
        self._spellings: dict[str, list[str]] = {}  # by key
        self._starters: set[str] = set()  # spellings that began a sentence
        self._inner: set[str] = set()  # spellings seen anywhere else
        self._exact: set[str] = set()  # spellings from quotation marks or a graph file
        self._side_by_side: list[Sequence[str]] = []  # the spellings of each sentence
        self._questions: list[list[str]] = []  # their tokens
        self._aliases: dict[str, str] = {}
        self._abbreviations: dict[str, str] = {}
        self._prefixes: set[str] = set()  # the first words of keys of several words
        self._openings: set[str] = set()  # those, and the keys
        self.notes: list[str] = []
        self._case_variants: list[tuple[str, str]] = []
        self.degree_dropped = ""  # a mention such as "lower price" that was taken for the variable
        self.sudden: list[str] = []
        self.called_hidden: set[str] = set()  # in passing, as in "adjust for the unobserved U"
        self.merged: dict[str, str] = {}  # set for a reading that takes two names as one

    def __len__(self) -> int:
        return len(self._spellings)

    @property
    def has_long_names(self) -> bool:
        return bool(self._prefixes)

    def introduce(self, spellings: Sequence[str], *, first: bool = False, exact: Sequence[str] = ()) -> None:
        """The names of one sentence. `first` says that the sentence began with one of them."""
        self._side_by_side.append(spellings)
        if first:
            self._starters.add(spellings[0])
        self._inner.update(spellings[1:] if first else spellings)
        if exact:
            self._exact.update(exact)
        for spelling in spellings:
            if spelling not in self._names:
                self._names[spelling] = spelling
                key = fold(spelling)
                self._spellings.setdefault(key, []).append(spelling)
                self._openings.add(key)
                if " " in key:
                    self._prefixes.update(prefixes := prefixes_of(key))
                    self._openings.update(prefixes)

    def note_references(self, tokens: list[str]) -> None:
        """A capital that the question keeps in the middle of a sentence belongs to the name."""
        self._inner.update(self._names.keys() & tokens[1:])
        self._questions.append(tokens)

    def note_definite(self, spelling: str) -> None:
        """A sentence opens with "the" and this name. If it is new, it may be another word for an old one."""
        if self._names and fold(spelling) not in self._spellings:
            self.sudden.append(spelling)

    def alias(self, spelling: str, of: str) -> None:
        """Makes `spelling` another way to mention the variable `of`."""
        self.introduce([spelling])
        if self._abbreviations.setdefault(fold(of), spelling) != spelling:
            raise Unreadable(f'"{of}" is called both "{self._abbreviations[fold(of)]}" and "{spelling}".')
        if self._aliases.setdefault(spelling, of) != of:
            raise Unreadable(f'"{spelling}" stands for both "{self._aliases[spelling]}" and "{of}".')

    def known_spans(self, tokens: list[str]) -> tuple[tuple[int, int], ...]:
        """Every run of tokens that spells a name introduced so far."""
        spans, keys = [], list(map(fold, tokens))
        for start in compress(count(), map(self._openings.__contains__, keys)):
            key, end = keys[start], start + 1
            if key in self._spellings:
                spans.append((start, end))
            while key in self._prefixes:
                while end < len(tokens) - 1 and tokens[end] in ("'s", "a", "an", "the"):
                    end += 1
                if end == len(tokens):
                    break
                key, end = f"{key} {keys[end]}", end + 1
                if key in self._spellings:
                    spans.append((start, end))
        return tuple(spans)

    def settle(self) -> None:
        """Gives every spelling its variable's name."""
        if not look_arbitrary(self._names):
            lower_case = 2 * sum(spelling[0].islower() for spelling in self._inner) > len(self._inner)
            for key, spellings in self._spellings.items():
                if key == "n/a":
                    raise Unreadable('"N/A" is no variable. Leave out a line that has no edge.')
                if key in _PRONOUNS:
                    self._refuse_pronoun(spellings)
                if key in lexicon.ROLE_NAMES and self._is_one_off(key):
                    raise Unreadable(f'It is not clear which variable "{key}" is. Put it in quotation marks.')
                if len(spellings) == 1 and spellings[0] in self._inner:
                    continue
                if _LETTER.fullmatch(key) or self._differ_in_case_on_purpose(key):
                    self._settle_letter(spellings)
                    self._case_variants += (
                        [(spellings[1], spellings[0])] if key.isalpha() and len(key) > 1 else []
                    )
                else:
                    self._settle_words(spellings, lower_case)
        if self._prefixes or "/" in "".join(self._spellings):
            self._refuse_swallowed_clauses()
            self._refuse_names_run_together()
            self._merge_degrees()
        for alias, spelling in self._aliases.items():
            self._rename(self._names[alias], self._names[spelling])

    def _refuse_pronoun(self, spellings: list[str]) -> None:
        """A pronoun is a name only in quotation marks, or with a capital inside a sentence."""
        if not any(word in self._exact or (word in self._inner and not word.islower()) for word in spellings):
            raise Unreadable(f'It is not clear what "{spellings[0]}" stands for. Name the variable.')

    def _differ_in_case_on_purpose(self, key: str) -> bool:
        """Short names such as "Ab" and "ab", both seen inside sentences, may be two."""
        return len(key) <= 3 and len(self._inner.intersection(self._spellings[key])) > 1

    def _settle_letter(self, spellings: list[str]) -> None:
        """k and K are two variables, unless K only ever starts a sentence and k never does."""
        for spelling in spellings:
            lower = spelling.lower()
            only_first = spelling not in self._inner and spelling not in self._exact
            if (
                only_first
                and lower in spellings
                and lower not in self._starters
                and not self._in_one_sentence(spelling, lower)
            ):
                self._names[spelling] = lower

    def _in_one_sentence(self, spelling: str, other: str) -> bool:
        return any(spelling in spellings and other in spellings for spellings in self._side_by_side)

    def _settle_words(self, spellings: list[str], lower_case: bool) -> None:
        name = min(spellings, key=lambda spelling: (spelling not in self._exact, spelling not in self._inner))
        if lower_case and name not in self._inner and name not in self._exact and name[1:2].islower():
            name = name[0].lower() + name[1:]
        for spelling in spellings:
            if spelling not in self._exact:
                self._names[spelling] = name

    def _refuse_swallowed_clauses(self) -> None:
        """Beside a variable "sleep", "noise jars sleep" is no name: it is a clause with an unknown verb."""
        for key, (spelling, *_) in self._spellings.items():
            words = spelling.split(" ") if key.count(" ") > 1 and spelling not in self._exact else []
            for index, word in enumerate(words[1:-1], 1):
                sides = words[:index], words[index + 1 :]
                linked = words[index - 1] in lexicon.LINKS or words[index + 1] in lexicon.LINKS
                verb_like = (looks_plural(word) or word.endswith("ed")) and word.isalpha() and not linked
                if verb_like and any(fold(" ".join(side)) in self._spellings for side in sides):
                    reason = f'"{word}" is not a verb that is known to state a cause. Try "affects".'
                    raise quoting(spelling, reason)

    def _refuse_names_run_together(self) -> None:
        for key, (spelling, *_) in self._spellings.items():
            if not key.isalnum() and run_together(key, self._spellings) and self._is_one_off(key):
                raise quoting(spelling, "It looks like two names. If it is one, put it in quotation marks.")

    def _is_one_off(self, key: str) -> bool:
        """Whether a name is typed only once in the whole text, as a slip would be."""
        return self._mentions[key] == 1 and self._exact.isdisjoint(self._spellings[key])

    @cached_property
    def _mentions(self) -> Counter[str]:
        asked = (spell(tokens[a:b]) for tokens in self._questions for a, b in self.known_spans(tokens))
        return Counter(map(fold, chain(asked, *self._side_by_side)))

    def _merge_degrees(self) -> None:
        """Takes "higher prices" for "prices", unless one sentence sets them side by side."""
        groups: dict[str, list[str]] = {}
        for key in self._spellings:
            groups.setdefault(without_degree(key), []).append(key)
        for keys in groups.values():
            base, *others = sorted(keys, key=len)
            for key in others:
                old, new = self._name_of_key(key), self._name_of_key(base)
                # As a cause, the risk of a flood is not the flood.
                is_risk = key.startswith(
                    ("risk", "chance", "prob", "like")
                ) and not self._starters.isdisjoint(self._spellings[key])
                if not is_risk and not key.startswith(_NO_DEGREES) and not self._told_apart(key, base):
                    self._rename(old, new)
                    self.notes.append(f'"{old}" was read as the variable "{new}".')

    def _told_apart(self, key: str, other: str) -> bool:
        if all(not self._exact.isdisjoint(self._spellings[each]) for each in (key, other)):
            return True
        if min(len(key), len(other)) == 1:
            return False  # "Y" and "outcome Y"
        return not self._sentences_of[key].isdisjoint(self._sentences_of[other])

    @cached_property
    def _sentences_of(self) -> dict[str, set[int]]:
        places: dict[str, set[int]] = {}
        for place, spellings in enumerate(self._side_by_side):
            for spelling in spellings:
                places.setdefault(fold(spelling), set()).add(place)
        return places

    def _rename(self, old: str, new: str) -> None:
        for spelling in self._spellings[fold(old)]:
            if self._names[spelling] == old:
                self._names[spelling] = new

    def _name_of_key(self, key: str) -> str:
        return self._names[self._spellings[key][0]]

    def names(self) -> list[str]:
        return [name for name in dict.fromkeys(self._names.values()) if name not in self.merged]

    def find(self, spelling: str) -> str | None:
        """The variable that a mention names, if any."""
        name = self._names.get(spelling)
        if name is None:
            key = fold(spelling)
            if key not in self._spellings:
                base = without_degree(key)
                keys = [other for other in self._spellings if without_degree(other) == base]
                if len(keys) != 1:
                    return None
                key, self.degree_dropped = keys[0], spelling
            name = self._name_of_key(key)
        return self.merged.get(name, name)

    def require(self, sentence: Sentence, start: int, end: int) -> str:
        """The variable that these tokens name. A near miss is an unknown variable."""
        if end == start + 1 and not self.merged and (name := self._names.get(sentence.tokens[start])):
            return name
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
        """Pairs of names that may be one variable, and that no sentence sets side by side."""
        similar = self._similar_keys() if len(self) <= MOST_TYPED_NAMES else []
        slips = {pair for pair in similar if self._may_be_slip_in_one_sentence(*pair)}
        for key, other in dict.fromkeys(chain(self._with_words_added(), similar)):
            first, second = self._name_of_key(key), self._name_of_key(other)
            if first != second and ((key, other) in slips or not self._told_apart(key, other)):
                yield first, second
        yield from self._case_variants

    def _similar_keys(self) -> list[tuple[str, str]]:
        """A slip in a plural can change what counts as its singular, so the spellings are compared too."""
        pairs = similar_keys(self._spellings, self._is_one_off)
        if any(spellings[0].endswith(("s", "S")) for spellings in self._spellings.values()):
            written = {" ".join(first.lower().split()): key for key, (first, *_) in self._spellings.items()}
            alike = similar_keys(written, lambda spelling: self._is_one_off(written[spelling]))
            pairs += ((written[first], written[second]) for first, second in alike)
        return pairs

    def _may_be_slip_in_one_sentence(self, key: str, other: str) -> bool:
        """A sentence of several clauses can hold both a name and its misspelling."""
        shared = self._sentences_of[key] & self._sentences_of[other]
        long = all(len(self._side_by_side[place]) > 3 for place in shared)
        return long and (self._is_one_off(key) or self._is_one_off(other))

    def _with_words_added(self) -> Iterator[tuple[str, str]]:
        if not self._prefixes:
            return
        roots = {root_of(key): key for key in self._spellings if " " not in key and len(key) > 3}
        same_core: dict[object, str] = {}
        same_head: dict[object, tuple[str, str]] = {}
        for key in self._spellings:
            words = key.split(" ")
            runs = (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))
            for part in dict.fromkeys(map(" ".join, runs)):
                if part != key and part in self._spellings:
                    yield key, part
            yield from ((key, roots[root]) for root in map(root_of, words) if roots.get(root, key) != key)
            for core in cores_of(key):
                if same_core.setdefault(core, key) != key:
                    yield key, same_core[core]
            head, link = head_of(key)
            if link and same_head.setdefault(head, (key, link))[1] != link:
                yield key, same_head[head][0]
            initials = "".join(word[:1] for word in without_degree(key).split(" "))
            if len(words) > 1 and self._spellings.get(initials, [""])[0].isupper():
                yield key, initials
