"""What different spellings of one name have in common."""

import re
from collections.abc import Collection
from functools import lru_cache

from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.tokens import QUOTED

_SEPARATORS = re.compile(r"[\s_-]+")
_ENDING = re.compile(
    r"(?<=\w{3})(?:ety|ous|ure|ation|ated|ance|ence|ment|ness|ing|ity|ion|ant|ent|ate|ed|er|al|e|y)$"
)
_ORDINARY_SPELLING = re.compile(r"[A-Z]?[a-z]*\d*|[A-Z]+\d*")
_LIGHT = lexicon.LIGHT_NAME_WORDS | lexicon.LINKS
_NO_PLURALS = ("AIDS", "SIDS", "SARS", "MERS")
_ROMAN = {"ii": "2", "iii": "3", "iv": "4"}
_DEGREE = re.compile(f"(?:(?:{'|'.join(lexicon.DEGREES)}) )+")


@lru_cache(maxsize=1 << 16)
def fold(spelling: str) -> str:
    """A name's key: case, plurals, articles, hyphens and underscores do not count."""
    if spelling.isalnum():
        return spelling.lower() if spelling in _NO_PLURALS else _singular(spelling.lower())
    words = _SEPARATORS.split(spelling.removeprefix(QUOTED).replace("'s", " ").replace("'", " ").strip())
    kept = [word for word in words[:-1] if word not in ("a", "an", "the", "The")] + words[-1:]
    return " ".join(map(_singular, map(str.lower, kept)))


def _singular(word: str) -> str:
    """The same for a singular and its plural, though not always a word: "caus" for "cause" and "causes"."""
    if len(word) <= 3:
        return word
    if not looks_plural(word):
        return word[:-1] if word.endswith(("che", "sse", "use")) else word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return (
        word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "uses")) and len(word) > 4 else word[:-1]
    )


def looks_plural(word: str) -> bool:
    return len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))


def without_degree(key: str) -> str:
    """The key of "price", given that of "higher prices" or "a rise in price"."""
    degree = _DEGREE.match(key)
    return key[degree.end() :] if degree else key


@lru_cache(maxsize=1 << 14)
def prefixes_of(key: str) -> tuple[str, ...]:
    """The first word of a key, its first two, and so on up to all but the last."""
    return tuple(key[:space] for space, letter in enumerate(key) if letter == " ")


@lru_cache(maxsize=1 << 14)
def root_of(word: str) -> str:
    return _ENDING.sub("", word)


def look_arbitrary(spellings: Collection[str]) -> bool:
    """Whether these names are random strings, in which every capital counts and "it" is no pronoun."""
    return max(map(len, spellings), default=0) <= 3 and not all(map(_ORDINARY_SPELLING.fullmatch, spellings))


@lru_cache(maxsize=1 << 14)
def cores_of(key: str) -> tuple[object, ...]:
    """What is left of a name without its light words and their order, and without its spaces."""
    words = [_ROMAN.get(word, word) for word in key.split(" ")]
    weighty = frozenset(root_of(word) for word in words if word not in _LIGHT)
    return ("".join(words).removesuffix("s"), weighty) if weighty else ()


@lru_cache(maxsize=1 << 14)
def head_of(key: str) -> tuple[object, str]:
    """The core of "tar in the lungs" before its preposition, and that preposition."""
    words = key.split(" ")
    cut = next((at for at, word in enumerate(words) if at and word in lexicon.LINKS - {"of"}), len(words))
    weighty = frozenset(word for word in words[:cut] if word not in _LIGHT and not word.endswith("ly"))
    return weighty, (words[cut : cut + 1] or ["none"])[0] if weighty else ""
