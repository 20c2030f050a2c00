"""Slips of the keyboard. Taken as a new variable, a misspelt name would quietly cut the graph in two."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.spelling import fold, root_of, without_degree

MOST_TYPED_NAMES = 1000  # a text with more was written by a program
_WORD = re.compile(r"(?<!\w)[^\W\d_]{3,}(?!\w)")
_DOUBLED = re.compile(r"(?<=\w\w)([a-z])\1")
_LONG_WORD = 6  # letters: shorter words are often one letter apart, as are "rain" and "train"


def similar_keys(keys: Collection[str], is_one_off: Callable[[str], bool]) -> list[tuple[str, str]]:
    """Pairs that are forms of one word ("smoking", "smokers") or a slip apart."""
    if max(map(len, keys), default=0) <= 3:
        return []
    traces = {key: _traces(key) for key in keys if len(key) > 2}
    seen, shared = set[str](), set[str]()
    for own in traces.values():
        shared |= seen.intersection(own)
        seen.update(own)
    pairs = []
    with_trace: dict[str, list[str]] = {}
    for key, own in traces.items() if shared else ():
        for trace in filter(shared.__contains__, own):
            others = with_trace.setdefault(trace, [])
            pairs += [(key, it) for it in others[:3] if trace[0] == "~" or _is_slip(key, it, is_one_off)]
            others.append(key)
    return pairs


@lru_cache(maxsize=1 << 14)
def _traces(key: str) -> tuple[str, ...]:
    """What similar keys have in common: their roots, or what is left without one letter."""
    roots = "~" + " ".join(map(root_of, without_degree(key).split()))
    undoubled = "~~" + _DOUBLED.sub(r"\1", key).removesuffix("s")
    places = (place for word in _WORD.finditer(key) for place in range(*word.span()))
    return tuple(
        dict.fromkeys([roots, undoubled, key, *(key[:place] + key[place + 1 :] for place in places)])
    )


def _is_slip(key: str, other: str, is_one_off: Callable[[str], bool]) -> bool:
    first, second = next(pair for pair in zip(key.split(), other.split(), strict=True) if pair[0] != pair[1])
    long = max(len(first), len(second)) >= _LONG_WORD
    if long and first[:3] == second[:3]:
        return True
    lost_or_swapped = first in misspellings(second) or second in misspellings(first)
    likely = lost_or_swapped or (long and first[0] == second[0])  # but "maternal" is not "paternal"
    swapped = len(key) == len(other) == 4
    return likely and (swapped or max(len(key), len(other)) > 4) and (is_one_off(key) or is_one_off(other))


@lru_cache(maxsize=1024)
def misspellings(word: str) -> frozenset[str]:
    """The word with a letter lost, or two swapped."""
    cuts = [(word[:place], word[place:]) for place in range(len(word))]
    typed = (start + middle + end[2:] for start, end in cuts for middle in (end[1:2], end[1::-1]))
    return frozenset(typed) - {word}


_SWAPPED = (typed for word in ("this", "that", "also", "they", "both") for typed in misspellings(word))
MISSPELT_PRONOUNS = misspellings("which") | {typed for typed in _SWAPPED if len(typed) == 4} - {"laos"}
_MISSPELT_AND = misspellings("and")


def run_together(key: str, keys: Collection[str]) -> bool:
    """Whether this is two names, with a slash between them or the word there lost or misspelt."""
    words = key.split(" ")
    for place, word in enumerate(words):
        parts = word.split("/") if "/" in word else ()
        if any(fold(" ".join([*words[:place], part, *words[place + 1 :]])) in keys for part in parts):
            return True
    if words[0] in ("adn", "nd") and " ".join(words[1:]) in keys:
        return True
    for cut in range(1, len(words)):
        word, before = words[cut], " ".join(words[:cut]) in keys
        if before and " ".join(words[cut:]) in keys:
            return True
        if cut + 1 < len(words):
            after = " ".join(words[cut + 1 :]) in keys
            if word in _MISSPELT_AND and (before or after or word not in ("ad", "nad")):
                return True
            if before and after and word not in lexicon.LINKS:
                return True
    return False
