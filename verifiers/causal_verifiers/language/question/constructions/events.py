"""Phrases that give a variable a value: "X = 1", "no rain", "price being high", "people who smoke"."""

from collections.abc import Iterator
from fractions import Fraction

from causal_verifiers.answers import WrittenNumber
from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.parsing.grammar import Scanned
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.names import is_word, one_word
from causal_verifiers.language.question.sentence import NUMBER, Context, grammar, is_plural
from causal_verifiers.language.question.tokens import spell
from causal_verifiers.language.question.values.phrases import Event, Events, Phrase, together
from causal_verifiers.language.question.values.word_senses import akin, sense_of

LOOSE_COST = 14
_LONGEST_PHRASE = 12
_LONGEST_VALUE = 5
# These words belong to the sentence around a phrase, never to the phrase.
_FRAME_WORDS = lexicon.word_set("""
    and but if unless when whenever given than instead because while whereas among for likely overall
    probability chance likelihood cause causes together would will only except nor either neither after
    before until between what which how whether rather also we every each all most exactly observing
    everyone fewer suppose assume independent dependent d-separated valid enough unbiased adjust adjusting
    adjusted
""")
_PLAIN_GRAMMAR = lexicon.word_set("""
    is are was were be been do does did have has had can could not no never without or by like any i my our
    their his her its there who that those fail fails failed
""")
_QUALIFYING = ("in", "at", "during", "within", "under", "per")
_OPEN_ENDED = ("higher", "lower", "more", "less", "above", "below", "older", "younger")
_SINGLING_OUT = ("only", "more", "less", "most", "mostly", "mainly", "especially")
_OF_A_GROUP = frozenset(["in", "among", "for", "with", "without", "when", "if"])
grammar.keep_words([*_FRAME_WORDS, *_OPEN_ENDED, *_SINGLING_OUT])
_DANGLING = (
    lexicon.LINKS - {"on"}
    | lexicon.DETERMINERS
    | {"is", "are", "was", "were", "be", "been", "being", "who", "that", "or", "by", "no", "not", "without"}
)


def _loose(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    words, known, cost = sentence.words, sentence.known_ends, LOOSE_COST
    for index in range(start, min(len(words), start + _LONGEST_PHRASE)):
        word = words[index]
        if (
            word in _SINGLING_OUT
            and index > start
            and not _OF_A_GROUP.isdisjoint(words[index + 1 : index + 2])
        ):
            return  # "only in the old" also says something of the young
        if word in ("only", "all") and index > start:
            continue
        after_a_name = word in _QUALIFYING and any(index in known.get(at, ()) for at in range(start, index))
        if after_a_name and index + 1 not in known:
            return  # "recovery in large hospitals" is about a subgroup, not a value of recovery
        if word in _FRAME_WORDS or word == NUMBER or not (is_word(word) or word == "'s"):
            return
        if (word in lexicon.FUNCTION_WORDS and word not in _PLAIN_GRAMMAR) or (
            index == start and word == "of"
        ):
            return  # words such as "former", "nobody" and "yet" change the value in ways that are not read
        if word == "or" and (index + 1 == len(words) or words[index + 1] not in _OPEN_ENDED):
            return
        if word in ("with", "without") and index > start + 1:
            cost += LOOSE_COST + 1
        if word not in _DANGLING and not (index == start and word in lexicon.PRONOUNS | lexicon.POPULATIONS):
            yield index + 1, cost + index - start


def _value(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    words = sentence.words
    for index in range(start, min(len(words), start + _LONGEST_VALUE)):
        word = words[index]
        if word in _FRAME_WORDS or not is_word(word) or word in ("is", "or", "being", "with", "changed"):
            return
        if word == NUMBER and index > start:
            return
        yield index + 1, index - start


def _known(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    return ((end, start - end) for end in sentence.known_ends.get(start, ()))


@grammar.scanned("loose_event", _loose, is_word)
def loose_event(context: Context, start: int, end: int) -> Event:
    return context.phrases.event(None, spell(context.sentence.tokens[start:end]))


@grammar.scanned("known_variable", _known, lambda word: False)
def known_variable(context: Context, start: int, end: int) -> Phrase:
    return context.phrases.event(context.variables.require(context.sentence, start, end), "").phrase


@grammar.scanned("value", _value, is_word)
def value(context: Context, start: int, end: int) -> str:
    return spell(context.sentence.tokens[start:end])


grammar.phrase(
    "one_of_them",
    "(the/an/a/this) (individual/person/patient/unit/user/subject) | someone/they/we/i/you/he/she",
)
grammar.phrase("population", "[all] [the] (" + "/".join(sorted(lexicon.POPULATIONS)) + ")")
grammar.phrase("copula", "is/are/was/were/be/being | had/has/have been | been")
grammar.same("bare_variable", "[my/our/their/its/his/her] [<article> [<article>]] {known_variable}")


@grammar.rule(
    "exact_event",
    "{bare_variable} [occur/occurs/occurred/occurring/happen/happens/happened/hold/holds"
    " | <have> occurred/happened]",
)
@grammar.rule(
    "exact_event",
    "(there <copula> | <one_of_them> (<copula> | <have> [had]) | <copula> | <have> | having"
    " | get/gets/got/develop/develops/developed/suffer/suffered/experience/experienced/receive/received)"
    " {bare_variable}",
    cost=1,
)
def present(bare_variable: Phrase) -> Event:
    return Event(bare_variable)


@grammar.rule(
    "exact_event",
    "(not/no/! | absence/lack of) {bare_variable}",
    "{bare_variable} <copula> prevented/removed/blocked/stopped",
    "{bare_variable} (<do> not occur/happen/hold | <have> not occurred/happened"
    " | not occur/occurring/happen)",
)
@grammar.rule(
    "exact_event",
    "(there <copula> no | [<one_of_them>] (<copula> not | had not been | <have> no | <do> not have)"
    " | not having) {bare_variable}",
    cost=1,
)
@grammar.rule(
    "exact_event", "{bare_variable} did not", cost=lambda shape, start, end: None if shape.words[end:] else 0
)
def absent(bare_variable: Phrase) -> Event:
    return Event(bare_variable).negated()


@grammar.rule("exact_event", "{bare_variable} (= | equals | <copula> [equal to]) {value}", cost=2)
@grammar.rule(
    "exact_event",
    "{bare_variable} (<copula> changed/set to [be] | changing/changes to [be] | becomes) {value}",
)
def has_value(bare_variable: Phrase, value: str) -> Event:
    return bare_variable.with_value(value)


grammar.same("event", "{exact_event}", "{loose_event}")


@grammar.rule("events", "{parts:event} ((, | [,] and) {parts:event})*")
@grammar.rule("exact_events", "{parts:exact_event} ((, | [,] and/but) {parts:exact_event})*")
def events(parts: list[Event]) -> Events:
    return together(*parts)


grammar.same("members", "[<population> (with/who/that/where/when/whose | in/for which/whom)] {events}")


@grammar.scanned("crowd", *one_word(lambda word: is_plural(word) and word not in lexicon.VERBS))
def crowd(context: Context, start: int, end: int) -> None:
    """In "bikes with padlocks", any plural noun is only who is counted, unless it names a variable."""
    noun = sense_of(context.sentence.tokens[start])
    for name in context.variables.names():
        if any(
            noun.points_to(part) or any(akin(word, part) for word in noun.stems)
            for part in sense_of(name.split("'s ")[-1]).stems
        ):
            raise Unreadable(f'"{context.sentence.tokens[start]}" may be a value of {name}.')


grammar.phrase("having", "with/given/on/receiving/taking/using | [who were] assigned [to]")


@grammar.rule("members", "<population> <having> {events:exact_events}")
@grammar.rule("members", "{crowd} [born/living/working] in <population> with {events}")
@grammar.rule("members", "[the] {crowd} <having> {events:exact_events}", cost=3)
def members_with(events: Events, crowd: None = None) -> Events:
    return events


@grammar.rule("members", "<population> (without {event} | not <having> {event:exact_event})")
@grammar.rule("members", "[the] {crowd} (without | not <having>) {event:exact_event}", cost=3)
def members_without(event: Event, crowd: None = None) -> Events:
    return (event.negated(),)


# Numbers.


grammar.same("amount", "{numeral}")


@grammar.rule("percentage", "{numeral} %")
@grammar.rule("amount", "{numeral} (% | per cent | percentage points)")
def percentage(numeral: Fraction) -> Fraction:
    return numeral / 100


class Count(Fraction):
    """A share that was given as so many out of so many."""

    cases: int


@grammar.rule("amount", "{part:count} in {whole:numeral}")
def share(part: Fraction, whole: Fraction) -> Fraction:
    if not whole:
        raise Invalid("A share of 0 cases is not a probability.")
    return part / whole


@grammar.rule("amount", "{part:count} (out of | of) [the] {whole:numeral}")
def counted(part: Fraction, whole: Fraction) -> Fraction:
    count = Count(share(part, whole))
    count.cases = int(whole)
    return count


grammar.table(
    "amount",
    {
        Fraction(0): "zero",
        Fraction(1, 2): "[a/one] half | one-half",
        Fraction(1, 3): "a/one third | one-third",
        Fraction(2, 3): "two thirds | two-thirds",
        Fraction(1, 4): "a/one quarter | one-quarter",
        Fraction(3, 4): "three quarters | three-quarters",
        Fraction(1, 5): "a/one fifth | one-fifth",
        Fraction(1, 10): "a/one tenth | one-tenth",
    },
)
grammar.same("signed_amount", "['+'] {amount}")


@grammar.rule("signed_amount", "- {amount}")
def negative(amount: Fraction) -> Fraction:
    return -amount


@grammar.rule("written_number", "{signed_amount}")
def written_number(signed_amount: Fraction) -> WrittenNumber:
    places = next((count for count in range(10) if (signed_amount * 10**count).denominator == 1), None)
    return WrittenNumber(signed_amount, places)
