"""Finds where a text mentions a name, in any inflection."""

from __future__ import annotations

import re
from collections.abc import Sequence

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w\w)(?:ing|ed|es|e)$|(?<=\w\w[^s])s$|(?<=\w{4})(?:ier|y|er)$")
_DOUBLED = re.compile(r"(?<=([bgmnprt]))\1$")
_EMPTY = frozenset(
    "a an the of to in on at by for with and or s its their our my his her this that these those it they them"  # noqa: SIM905
    " is are be more less most not no up out us we i how".split()
)


def as_name(phrase: str) -> str:
    """The phrase without the marks that would end a quoted name."""
    return " ".join(re.sub(r'["“”`?]|\.(?!\d)', "", phrase).split())


def stems(phrase: str) -> list[str]:
    """The stems of the words that carry meaning. A lone "A" is a name, not an article."""
    words = _WORD.findall(phrase)
    return [_stem(word) for word in words if word.lower() not in _EMPTY] or [w for w in words if w.isupper()]


def _stem(word: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", word.lower()))


def _alike(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    if a == b or not (a.isalpha() and b.isalpha()):
        return a == b
    return len(short) >= 4 and (long.startswith(short[:6]) or long.endswith(short))


def shared_words(phrase: str, name: str) -> int:
    others = stems(name)
    return sum(any(_alike(stem, other) for other in others) for stem in stems(phrase))


def covers(name: str, phrase: str) -> bool:
    """Whether the name has every word of the phrase."""
    return 0 < shared_words(phrase, name) == len(stems(phrase))


def places(name: str, text: str, rivals: Sequence[str] = ()) -> list[tuple[int, int]]:
    """The spans of the words of `text` that belong to the name, and to none of its rivals."""
    taken = [stem for rival in rivals if rival != name for stem in stems(rival)]
    own = [stem for stem in stems(name) if not any(_alike(stem, other) for other in taken)] or stems(name)
    return [
        word.span()
        for word in _WORD.finditer(text)
        if word[0] in own or (word[0].lower() not in _EMPTY and any(_alike(_stem(word[0]), it) for it in own))
    ]
