"""A sentence's tokens and shape, and its parses, which are shared between sentences of one shape."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from causal_verifiers.language.parsing.chart import parse
from causal_verifiers.language.parsing.grammar import Grammar, Shape
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.tokens import QUOTED, is_number, tokenize

if TYPE_CHECKING:
    from causal_verifiers.language.question.values.phrases import Phrases
    from causal_verifiers.language.question.variables import Variables

grammar = Grammar()

# Placeholders for words outside the vocabulary.
WORD, PLURAL, GERUND, ADVERB = "<word>", "<plural>", "<gerund>", "<adverb>"
SYMBOL, NUMBER, QUOTATION, MARK = "<symbol>", "<number>", "<quotation>", "<mark>"

_LONGEST_SHARED_SHAPE = 80


class Span(NamedTuple):
    category: str
    start: int
    end: int


class Parse(NamedTuple):
    meaning: Callable[[Context], Any]
    spans: tuple[Span, ...]


class Parses(NamedTuple):
    """The cheapest parses of a sentence; none if it was not understood."""

    cost: int
    tied: tuple[Parse, ...]


class Sentence:
    __slots__ = ("text", "tokens", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokens = tokenize(text)
        words = list(map(_shape_word, tokens))
        if "A" in tokens:
            for index, token in enumerate(tokens):
                if token == "A" and not self.may_be_capitalised(index):
                    words[index] = SYMBOL
        self.words = tuple(words)

    def may_be_capitalised(self, index: int) -> bool:
        """Whether a capital here might only be starting a sentence."""
        return index == 0 or self.tokens[index - 1] in (":", ".", "?")

    def parse(self, category: str, known: tuple[tuple[int, int], ...] = ()) -> Parses:
        parser = _shared_parses if len(self.words) <= _LONGEST_SHARED_SHAPE else _parses
        return parser(category, self.words, known)


@dataclass(slots=True)
class Context:
    """What the meaning of a name, a number or a phrase depends on."""

    sentence: Sentence
    variables: Variables
    phrases: Phrases
    in_option: bool = False  # an option may name a variable that the graph lacks, and is then wrong


def _parses(category: str, words: tuple[str, ...], known: tuple[tuple[int, int], ...]) -> Parses:
    cost, trees = parse(grammar, category, Shape(words, known))
    tied = (
        Parse(tree.compile(), tuple(Span(leaf.rule.category, leaf.start, leaf.end) for leaf in tree.leaves()))
        for tree in trees
    )
    return Parses(cost, tuple(tied))


_shared_parses = lru_cache(maxsize=4096)(_parses)


@cache
def _vocabulary() -> frozenset[str]:
    classes = (value for value in vars(lexicon).values() if isinstance(value, frozenset))
    return frozenset(grammar.vocabulary()).union(*classes)


@lru_cache(maxsize=1 << 16)
def _shape_word(token: str) -> str:
    word = token.lower()
    if token[0] == QUOTED:
        return QUOTATION
    if is_number(token):
        return NUMBER
    if word in _vocabulary():
        return word
    if not token[0].isalnum() and token[0] != "_":
        return MARK
    if len(token) <= 2 or token.isupper() or any(map(str.isdigit, token)):
        return SYMBOL
    if len(word) > 4 and word.endswith("ly") and word.isalpha():
        return ADVERB
    if word.endswith("ing"):
        return GERUND
    return PLURAL if looks_plural(word) else WORD


def looks_plural(word: str) -> bool:
    return word == PLURAL or (len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")))


def is_adverb(word: str) -> bool:
    return word == ADVERB or (word.endswith("ly") and word not in lexicon.NOT_ADVERBS)
