"""Open vocabulary: which runs of words can be a name, and numbers.

A `name` introduces a variable; a `variable` must have been introduced. Both cost more for each
word that could be doing something else, and less where they spell a name that is already known.
"""

from collections.abc import Iterator
from fractions import Fraction

from causal_verifiers.language.parsing.grammar import Scanned, Scanner
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.sentence import (
    GERUND,
    NUMBER,
    QUOTATION,
    SYMBOL,
    Context,
    grammar,
    is_adverb,
)
from causal_verifiers.language.question.tokens import spell

MAX_NAME_WORDS = 12
UNKNOWN_VARIABLE_COST = 12
_CLAUSE_WORDS = frozenset(["is", "are", "has", "have", "or", "not", "their", "his", "her", "they", "was"])


def is_word(word: str) -> bool:
    return word[0].isalnum() or (word[0] == "<" and word[1:-1].isalpha() and word != "<mark>")


def _word_cost(word: str, first: bool) -> tuple[int | None, bool]:
    """What a word costs inside a name (None if it cannot be there), and whether it must be the last."""
    if not is_word(word) or word == QUOTATION or word in lexicon.FUNCTION_WORDS:
        return (0, True) if word == "i" else (None, False)
    if is_adverb(word):
        return 6, False
    if word in lexicon.NOUN_LIKE_VERBS:
        return (4 if first else 2), word in lexicon.SINGULAR_VERBS
    if word in lexicon.PAST_VERBS:
        return (2 if first else 5), False
    if word in lexicon.VERBS:
        return (6, True) if word in lexicon.FINAL_NOUN_VERBS and not first else (None, False)
    return (1 if word in lexicon.TERMS else 0), False


def _open_names(words: tuple[str, ...], start: int) -> Iterator[tuple[int, int]]:
    first = words[start]
    if first in (QUOTATION, "a"):
        yield start + 1, 0
    if first == "whether":
        yield from _whether_clauses(words, start)
    if first in lexicon.DETERMINERS or first in lexicon.LINKS or first in lexicon.HIDDEN_WORDS:
        return
    total, closed = 0, False
    for index in range(start, min(len(words), start + MAX_NAME_WORDS)):
        word, before = words[index], words[index - 1]
        if word in lexicon.LINKS:
            total, closed = total + (1 if word in ("of", "'s") else 3), False
        elif word in lexicon.DETERMINERS:
            if word == "a" and not closed:
                yield index + 1, total + 5  # "vitamin a"
            if before not in lexicon.LINKS and before != GERUND and not before.endswith("ing"):
                return
            total += 1
        else:
            cost, last = _word_cost(word, index == start)
            if cost is None or closed:
                return
            total, closed = total + cost, last
            if not is_adverb(word):
                yield index + 1, total


def _whether_clauses(words: tuple[str, ...], start: int) -> Iterator[tuple[int, int]]:
    """A variable named by a clause: "whether a person has insurance"."""
    for index in range(start + 1, min(len(words), start + 2 * MAX_NAME_WORDS)):
        word = words[index]
        if not is_word(word) and word != "'s":
            return
        if word in ("and", "whether", "if", "cause", "causes", "affects", "influences", "effect"):
            return
        if index > start + 1 and word not in lexicon.LINKS | lexicon.DETERMINERS | _CLAUSE_WORDS:
            yield index + 1, 6


def names_scanner(extra: int) -> Scanner:
    def scan(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
        known = sentence.known_ends.get(start, ())
        for end in known:
            # A variable called "a" or "no" should not make the grammar's own use of that word dearer.
            word = sentence.words[start]
            grammatical = end == start + 1 and (word in lexicon.FUNCTION_WORDS or word in lexicon.LINKS)
            yield end, 3 if grammatical else -(end - start)
        for end, cost in _open_names(sentence.words, start):
            if end not in known:
                yield end, cost + extra

    return scan


def _one_word(*kinds: str) -> Scanner:
    return lambda sentence, start: [(start + 1, 0)] if sentence.words[start] in kinds else []


def _any_word(sentence: Scanned, start: int) -> list[tuple[int, int]]:
    return [(start + 1, 0)] if is_word(sentence.words[start]) else []


@grammar.scanned("name", names_scanner(0))
@grammar.scanned("variable", names_scanner(UNKNOWN_VARIABLE_COST))
@grammar.scanned("alias", names_scanner(0))
@grammar.scanned("any_word_as_name", _any_word)
@grammar.scanned("letter_alias", _one_word(SYMBOL, "a", "i", "p", "e"))
def variable_named(context: Context, start: int, end: int) -> str:
    return context.variables.require(context.sentence, start, end)


# The scanned categories that introduce a variable, and those that give the one before another name.
INTRODUCING = frozenset(["name", "any_word_as_name", "switch"])
ALIASING = frozenset(["alias", "letter_alias"])


@grammar.scanned("label", _one_word(SYMBOL, NUMBER, "a", "i"))
@grammar.scanned("quotation", _one_word(QUOTATION))
def label(context: Context, start: int, end: int) -> str:
    return spell(context.sentence.tokens[start:end])


@grammar.scanned("numeral", _one_word(NUMBER))
def numeral(context: Context, start: int, end: int) -> Fraction:
    return Fraction(context.sentence.tokens[start].replace(",", ""))


_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
grammar.same("count", "{numeral}")
grammar.table("count", {Fraction(number): word for number, word in enumerate(_SMALL_NUMBERS.split())})
