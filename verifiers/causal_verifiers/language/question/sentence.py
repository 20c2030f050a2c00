"""A sentence's tokens and shape, and its parses, which are shared between sentences of one shape."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress, count
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any, NamedTuple

from causal_verifiers.language.parsing.chart import Tree, parse
from causal_verifiers.language.parsing.grammar import Grammar, Shape
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.spelling import looks_plural
from causal_verifiers.language.question.tokens import QUOTED, is_number, is_one_token, tokenize

if TYPE_CHECKING:
    from causal_verifiers.language.question.values.phrases import Phrases
    from causal_verifiers.language.question.variables import Variables

grammar = Grammar()

# Placeholders for words outside the vocabulary.
WORD, PLURAL, GERUND, ADVERB = "<word>", "<plural>", "<gerund>", "<adverb>"
PARTICIPLE = "<participle>"
SYMBOL, NUMBER, QUOTATION, MARK = "<symbol>", "<number>", "<quotation>", "<mark>"

_LONGEST_SHARED_SHAPE = 80
_LONGEST_KEPT_SHAPE = 400
_LONGEST_KEPT_TEXT = 400  # characters
_LETTERS = frozenset(ascii_lowercase)
_LETTERS_IN_THE_GRAMMAR = frozenset("ADEFHPQ")
_BETWEEN_ITEMS = frozenset([",", "and", "->", "<-", "<->", "causes"])
_BEFORE_AN_ITEM = _BETWEEN_ITEMS | {"{", ":", "node", "nodes", "edges", "path", "between"}
_AFTER_AN_ITEM = _BETWEEN_ITEMS | {"}", "?"}


# The scanned categories that introduce a variable, and those that give one another name.
INTRODUCING = frozenset(["name", "any_word_as_name", "letter_as_name", "switch"])
ALIASING = frozenset(["alias", "letter_alias"])


class Span(NamedTuple):
    category: str
    start: int
    end: int


class Parses:
    """The cheapest parses of a shape; none if it was not understood."""

    def __init__(self, cost: int, trees: list[Tree]) -> None:
        self.cost = cost
        self.meanings: list[Callable[[Context], Any]] = [tree.compile() for tree in trees]
        naming = INTRODUCING | ALIASING
        spans = [
            [
                Span(leaf.rule.category, leaf.start, leaf.end)
                for leaf in tree.leaves()
                if leaf.rule.category in naming
            ]
            for tree in trees
        ]
        self.names = spans[0] if spans else []
        self.names_agree = len({frozenset(span[1:] for span in each) for each in spans}) <= 1
        self.is_clear = bool(trees) and self.names_agree and cost <= 0
        shared = self.is_clear and len(trees) == 1 and trees[0].end <= _LONGEST_SHARED_SHAPE
        self.only_names = shared and all(leaf.rule.category == "name" for leaf in trees[0].leaves())


class Sentence:
    __slots__ = ("text", "tokens", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        tokens = [] if "," in text else [*text[:-1].split(), "?"] if text.endswith("?") else text.split()
        words = tuple(map(_shape_of_piece, tokens))
        if not words or "" in words:
            tokens, words = _remembered_tokens(text) if len(text) <= _LONGEST_KEPT_TEXT else _tokens(text)
        self.tokens = tokens
        if not _LETTERS.isdisjoint(words):
            shapes = list(words)
            for index in compress(count(), map(_LETTERS.__contains__, words)):
                if self._is_only_a_name(index):
                    shapes[index] = SYMBOL
            words = tuple(shapes)
        self.words = words

    def _is_only_a_name(self, index: int) -> bool:
        """Inside a sentence a capital A is no article, and without a bracket P is no probability.

        No letter is anything else as a whole item of a list, so such lists share their shape.
        """
        token, following = self.tokens[index], self.tokens[index + 1 : index + 2]
        if token == "A":
            return not self.may_be_capitalised(index)
        if index and self.tokens[index - 1] in _BEFORE_AN_ITEM and _AFTER_AN_ITEM.issuperset(following):
            return True
        return token in _LETTERS_IN_THE_GRAMMAR and following in ([], [","], ["->"], ["causes"], ["and"])

    def may_be_capitalised(self, index: int) -> bool:
        """Whether a capital here might only be starting a sentence."""
        return index == 0 or self.tokens[index - 1] in (":", ".", "?")

    def parse(self, category: str, known: tuple[tuple[int, int], ...] = ()) -> Parses:
        if len(self.words) <= _LONGEST_SHARED_SHAPE:
            return _shared_parses(category, self.words, known)
        parser = _long_parses if len(self.words) <= _LONGEST_KEPT_SHAPE else _parses
        return parser(category, self.words, known)

    def parse_part(self, category: str, start: int, end: int) -> Parses:
        return _shared_parses(category, self.words[start:end], ())

    def without(self, start: int, end: int) -> Sentence:
        shorter = copy(self)
        shorter.tokens, shorter.words = (
            self.tokens[:start] + self.tokens[end:],
            self.words[:start] + self.words[end:],
        )
        return shorter


@dataclass(slots=True)
class Context:
    """What the meaning of a name, a number or a phrase depends on."""

    sentence: Sentence
    variables: Variables
    phrases: Phrases
    in_option: bool = False  # an option may name a variable that the graph lacks, and is then wrong


def _tokens(text: str) -> tuple[list[str], tuple[str, ...]]:
    tokens = tokenize(text)
    return tokens, tuple(map(shape_word, tokens))


_remembered_tokens = lru_cache(maxsize=4096)(_tokens)  # instructions and stories recur from text to text


def _parses(category: str, words: tuple[str, ...], known: tuple[tuple[int, int], ...]) -> Parses:
    return Parses(*parse(grammar, category, Shape(words, known)))


_shared_parses = lru_cache(maxsize=4096)(_parses)
_long_parses = lru_cache(maxsize=64)(_parses)  # few, for their size


@cache
def _vocabulary() -> frozenset[str]:
    classes = (value for value in vars(lexicon).values() if isinstance(value, frozenset))
    return frozenset(grammar.vocabulary()).union(*classes)


@lru_cache(maxsize=1 << 16)
def _shape_of_piece(piece: str) -> str:
    """The shape of what stands between spaces if that is one token, as it usually is; otherwise nothing."""
    return shape_word(piece) if is_one_token(piece) else ""


@lru_cache(maxsize=1 << 16)
def shape_word(token: str) -> str:
    word = token.lower()
    if token[0] == QUOTED:
        return QUOTATION
    if is_number(token):
        return NUMBER
    if word in _vocabulary() and token not in ("IT", "US", "WHO"):
        return word
    if not token[0].isalnum() and token[0] != "_":
        return MARK
    if len(token) <= 2 or token.isupper() or any(map(str.isdigit, token)):
        return SYMBOL
    if len(word) > 4 and word.endswith("ly") and word.isalpha():
        return ADVERB
    if word.endswith("ed") and len(word) > 5:
        return PARTICIPLE
    if word.endswith("ing"):
        return GERUND
    return PLURAL if looks_plural(word) else WORD


def is_plural(word: str) -> bool:
    return word == PLURAL or looks_plural(word)


def is_adverb(word: str) -> bool:
    return word == ADVERB or (word.endswith("ly") and word not in lexicon.NOT_ADVERBS)


def is_symbol(word: str) -> bool:
    return word == SYMBOL or (len(word) == 1 and word.isalpha())
