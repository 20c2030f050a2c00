"""Open vocabulary: which runs of words can be a name, and numbers.

A `name` introduces a variable; a `variable` must have been introduced. Both cost more for each
word that could be doing something else, and less where they spell a name that is already known.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Scanned, Scanner
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.sentence import (
    GERUND,
    NUMBER,
    QUOTATION,
    Context,
    grammar,
    is_adverb,
    is_symbol,
)
from causal_verifiers.language.question.tokens import spell

MAX_NAME_WORDS = 12
UNKNOWN_VARIABLE_COST = 12
grammar.keep_words(["yesterday"])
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
    if first and word in ("edges", "arrows", "nodes"):
        return 10, False
    return (1 if word in lexicon.TERMS else 0), False


def _open_names(words: tuple[str, ...], start: int) -> Iterator[tuple[int, int]]:
    first = words[start]
    if first in (QUOTATION, "a"):
        yield start + 1, 0
    if first == "whether":
        yield from _whether_clauses(words, start)
    if first in lexicon.DETERMINERS or first in lexicon.LINKS or first in lexicon.HIDDEN_WORDS:
        return
    if words[start + 1 : start + 2] == ("one",) and may_start_name(first):
        yield start + 2, 2  # "coin one"
    if first in lexicon.VAGUE_STARTS or (
        first in lexicon.POPULATIONS and words[start + 1 : start + 2] == ("to",)
    ):
        return
    if first in lexicon.POINTERS and not lexicon.POINTED_AT.isdisjoint(words[start + 1 : start + 2]):
        return
    if first in ("yesterday", "today") and words[start + 1 : start + 2] != ("'s",):
        return
    if first in ("last", "next") and set(words[start + 1 : start + 2]) & lexicon.PERIODS:
        return
    total, closed = 0, False
    for index in range(start, min(len(words), start + MAX_NAME_WORDS)):
        word, before = words[index], words[index - 1]
        if index > start and _letters_in_a_row(words, start, index):
            return
        if word in lexicon.LINKS:
            total, closed = total + (1 if word in ("of", "'s") else 3), False
        elif word in lexicon.DETERMINERS:
            if word == "a" and not closed:
                yield index + 1, total + 5  # "vitamin a"
            infinitive = index > start + 1 and words[index - 2] == "to"
            if before in lexicon.LINKS or before == GERUND or before.endswith("ing") or infinitive:
                total += 1
            elif "of" in words[start:index]:
                total += 8  # "amount of sleep a person gets"
            else:
                return
        elif before == "to" and index > start and word in lexicon.PLURAL_VERBS - lexicon.FUNCTION_WORDS:
            total += 5  # "decision to move"
            yield index + 1, total
        else:
            cost, last = _word_cost(word, index == start)
            if cost is None or closed:
                return
            total, closed = total + cost, last
            if not is_adverb(word) and word not in (
                lexicon.NO_NAME_ALONE if index == start else lexicon.HIDDEN_WORDS
            ):
                yield index + 1, total


def _letters_in_a_row(words: tuple[str, ...], start: int, index: int) -> bool:
    """Neither "B C" nor "X1 to X5" is one name."""
    run = words[start : index + 1]
    return is_symbol(run[0]) and is_symbol(run[-1]) and run[1:-1] in ((), ("to",)) and run[0] != "a"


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


def may_start_name(word: str) -> bool:
    return word in (QUOTATION, "a", "whether") or _word_cost(word, first=True)[0] is not None


def one_word(fits: Callable[[str], bool]) -> tuple[Scanner, Callable[[str], bool]]:
    return (lambda sentence, start: [(start + 1, 0)] if fits(sentence.words[start]) else []), fits


def _one_of(*kinds: str) -> tuple[Scanner, Callable[[str], bool]]:
    return one_word(frozenset(kinds).__contains__)


@grammar.scanned("name", names_scanner(0), may_start_name)
@grammar.scanned("variable", names_scanner(UNKNOWN_VARIABLE_COST), may_start_name)
@grammar.scanned("alias", names_scanner(0), may_start_name)
@grammar.scanned("any_word_as_name", *one_word(is_word))
@grammar.scanned("any_word_as_variable", *one_word(is_word))
@grammar.scanned("letter_as_name", *one_word(is_symbol))
@grammar.scanned("letter_alias", *one_word(is_symbol))
def variable_named(context: Context, start: int, end: int) -> str:
    if context.in_option and end == start + 1:
        spelling = spell(context.sentence.tokens[start:end])
        return context.variables.find(spelling) or spelling
    return context.variables.require(context.sentence, start, end)


@grammar.scanned("called_hidden", names_scanner(UNKNOWN_VARIABLE_COST), may_start_name)
def variable_called_hidden(context: Context, start: int, end: int) -> str:
    name = variable_named(context, start, end)
    context.variables.called_hidden.add(name)
    return name


@grammar.scanned("label", *one_word(lambda word: word == NUMBER or is_symbol(word)))
@grammar.scanned("quotation", *_one_of(QUOTATION))
def label(context: Context, start: int, end: int) -> str:
    return spell(context.sentence.tokens[start:end])


@grammar.scanned("numeral", *_one_of(NUMBER))
def numeral(context: Context, start: int, end: int) -> Fraction:
    part, _, whole = context.sentence.tokens[start].partition("/")
    if part == whole:
        raise Unreadable(f'"{part}/{whole}" may be odds. Write the probability.')
    return Fraction(context.sentence.tokens[start].replace(",", ""))


_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
grammar.same("count", "{numeral}")
grammar.table("count", {Fraction(number): word for number, word in enumerate(_SMALL_NUMBERS.split())})
