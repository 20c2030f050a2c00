"""Probabilities as premises, in words and in P(...) notation."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Shape
from causal_verifiers.language.question.constructions.details import Given
from causal_verifiers.language.question.constructions.events import Count, counted
from causal_verifiers.language.question.sentence import NUMBER, grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import StatedChance, Statements
from causal_verifiers.language.question.values.phrases import (
    Event,
    Events,
    Phrase,
    assignment,
    together,
)
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.quantities import Chance


class Circumstances(NamedTuple):
    """What is seen, and what is made so."""

    given: Events = ()
    do: Events = ()
    without: Events = ()  # those of `given` that follow the word "without"

    def plus(self, other: "Circumstances | None") -> "Circumstances":
        if not other:
            return self
        return Circumstances(self.given + other.given, self.do + other.do, self.without + other.without)


class ChanceOf(NamedTuple):
    event: Events
    circumstances: Circumstances = Circumstances()

    def stated(self, value: Fraction, *more: Circumstances | None) -> StatedChance:
        given, do, _ = self.under(*more)
        return StatedChance(
            self.event, float(value), given, do, value.cases if isinstance(value, Count) else 0
        )

    def under(self, *more: Circumstances | None) -> Circumstances:
        circumstances = self.circumstances
        for other in more:
            circumstances = circumstances.plus(other)
        together(*self.event, *circumstances.given, *circumstances.do)
        return circumstances

    def query(self, setting: Setting) -> Query:
        seen = setting.given() if isinstance(setting.peek("given"), Given) else ()  # but not "adjusted for"
        named = tuple(map(setting.phrases.positive, seen))
        given = self.circumstances.given + setting.take("subgroup", ()) + named
        do = self.circumstances.do + setting.take("do", ())
        return Chance(assignment(self.event), assignment(given), assignment(do))


_INTERVENING = frozenset(["forced", "forcing", "randomized", "randomised", "randomly"])
grammar.keep_words(_INTERVENING)


def _unless_made_so(shape: Shape, start: int, end: int) -> int | None:
    """With "X is set to 1", what follows is not what is seen when X is 1."""
    named = {index for first, last in shape.known for index in range(first, last)}
    words = [shape.words[index] for index in range(start, end) if index not in named]
    return None if ("set", "to") in pairwise(words) or not _INTERVENING.isdisjoint(words) else 0


@grammar.rule(
    "circumstance",
    "for/among/in {given:members}",
    "(given [that] | if/when | with | conditional/conditioned on | (if/when/after) <we> observe/see/know"
    " [that] | when observing) {given:events}",
    "if <we> look [only] at {given:members}",
    cost=_unless_made_so,
)
@grammar.rule("circumstance", "of {given:members}", cost=lambda shape, start, end: None if start else 0)
def seen(given: Events) -> Circumstances:
    return Circumstances(given)


@grammar.rule("circumstance", "(without | in the absence of | not given) {event}")
def seen_without(event: Event) -> Circumstances:
    return Circumstances((event.negated(),), without=(event,))


grammar.same("intervention", "do '(' {events} ')'")


@grammar.rule("made", "{bare_variable} is/are/was/were set/forced to {value}")
@grammar.rule("intervention", "[intervene and/to] set/force/fix {bare_variable} to/at/= {value}")
def setting_to(bare_variable: Any, value: str) -> Events:
    return (bare_variable.with_value(value),)


@grammar.rule(
    "circumstance",
    "if (everyone/everybody | all <population>) (were/was/is/are given/assigned [to]"
    " | get/gets/got/receive/receives/received/had/takes/took) {event:exact_event}",
    cost=-3,
)
def given_to_everyone(event: Event) -> Circumstances:
    return Circumstances(do=(event,))


@grammar.rule(
    "circumstance", "(under/given/after | if/when <we>) {intervention}", "when {intervention:made}", cost=-3
)
def made_so(intervention: Events) -> Circumstances:
    return Circumstances(do=intervention)


@grammar.rule("circumstances", "{parts:circumstance} ([,] [and/but] {parts:circumstance})*")
def circumstances(parts: list[Circumstances]) -> Circumstances:
    return reduce(Circumstances.plus, parts)


def _unless_with_follows(shape: Shape, start: int, end: int) -> int | None:
    """In "the chance that someone is a smoker with cancer", "with" may be part of the event."""
    return None if shape.words[end : end + 1] in (("with",), ("without",)) else 1


grammar.same("whole_events", "{events}", cost=_unless_with_follows)
grammar.phrase(
    "chance_noun",
    "[overall/marginal/prior/conditional/baseline/base/total/average]*"
    " probability/chance/chances/risk/likelihood/rate/prevalence/proportion/share",
)


@grammar.rule(
    "chance",
    "[the/a] <chance_noun> of {events} [{circumstances}]",
    "[the/a] <chance_noun> that {events:exact_events} [{circumstances}]",
    "[the/a] <chance_noun> that {events:whole_events} [{circumstances}]",
    "the {events} rate [{circumstances}]",
)
def chance_in_words(events: Events, circumstances: Circumstances | None = None) -> ChanceOf:
    for lacking in circumstances.without if circumstances else ():
        lacking.phrase.phrases.said_without += ((event.phrase, lacking.phrase) for event in events)
    return ChanceOf(events, circumstances or Circumstances())


@grammar.rule(
    "chance",
    "<p> '(' {events} [('|' | given) ({given:event} | {do:intervention})"
    " (,/and ({given:event} | {do:intervention}))*] ')'",
)
def chance_in_symbols(events: Events, given: list[Event], do: list[Events]) -> ChanceOf:
    return ChanceOf(events, Circumstances(tuple(given), sum(do, ())))


grammar.same("chance", "e '[' {chance:expected} ']'", "e '(' {chance:expected} ')'")


@grammar.rule(
    "expected",
    "{variable:bare_variable} ['|' ({given:event} | {do:intervention})"
    " (, ({given:event} | {do:intervention}))*]",
)
def expected(variable: Phrase, given: list[Event], do: list[Events]) -> ChanceOf:
    """The mean of a variable that is 0 or 1."""
    return chance_in_symbols((Event(variable),), given, do)


grammar.phrase("it_again", "it | the probability/chance/risk/rate/figure", means=ChanceOf(()))
grammar.phrase("equals", "= | : | (<be> | equals | would be) [about/exactly/only/just]")


grammar.phrase("did_too", "<do> [so] | <have> it", means=())


def _unless_a_name(shape: Shape, start: int, end: int) -> int | None:
    """A bare number before other words, as in "5 lifts X", may be the name of a variable."""
    bare = shape.words[start:end] == (NUMBER,)
    return None if bare and shape.words[end : end + 1] not in (("of",), ("get",), ("develop",)) else 0


grammar.same("part_of_all", "{amount}", cost=_unless_a_name)


class Figure(NamedTuple):
    value: Fraction
    circumstances: Circumstances | None  # None for "without": the opposite of the figure before


@grammar.rule(
    "further_figure",
    "(, | [,] and/but/versus/vs [.] | [,] compared with/to) [in] {amount} [[of] <population>]"
    " ({circumstances} | without [it/one/them] | otherwise | if not)",
)
@grammar.rule(
    "further_share",
    "(, | [,] and/but/versus | [,] compared with/to) {amount} [[of] <population>]"
    " ({circumstances} | without [it]) [<did_too>]",
)
def further_figure(amount: Fraction, circumstances: Circumstances | None = None) -> Figure:
    return Figure(amount, circumstances)


@grammar.rule(
    "evidence",
    "[{before:circumstances} [, | :]] ({chance} | {chance:it_again}) <equals> {amount}"
    " [{circumstances} {more:further_figure}*]",
)
def stated_chance(
    chance: ChanceOf,
    amount: Fraction,
    more: list[Figure],
    before: Circumstances | None = None,
    circumstances: Circumstances | None = None,
) -> Statements:
    stated: Statements = [chance.stated(amount, before, circumstances)]
    for figure in more:
        if not circumstances or (not figure.circumstances and len(circumstances.given) != 1):
            raise Unreadable('It is not clear what "without" refers to.')
        opposite = Circumstances(tuple(event.negated() for event in circumstances.given))
        stated.append(chance.stated(figure.value, before, figure.circumstances or opposite))
    return stated


@grammar.rule(
    "evidence",
    "[{before:circumstances} [, | :]] (there is a {amount} <chance_noun> of {events}"
    " | {amount:part_of_all} [of (<population> | them)] [get/develop] {events})"
    " [{circumstances} {more:further_figure}*]",
    "[{before:circumstances} [,]] ({events} | it) (<have> | occur/occurs/happen/happens with) [a]"
    " (probability [of] {amount} | {amount} probability/chance) [{circumstances} {more:further_figure}*]",
    "[{before:circumstances} [,]] ({events} | it) occur/occurs/occurred/happen/happens/happened"
    " (in/on {amount} [[of] <population>] | {amount} of the time) [{circumstances} {more:further_figure}*]",
    "[{before:circumstances} [,]] {events:exact_events} [rate] is/was {amount:percentage} {circumstances}"
    " {more:further_figure}+",
    "[{before:circumstances} [,]] {amount} [[of] <population>] {circumstances} {events:exact_events}"
    " {more:further_share}*",
)
def stated_share(events: Events = (), **rest: Any) -> Statements:
    return stated_chance(ChanceOf(events), **rest)


@grammar.rule(
    "evidence",
    "{amount} of {members} (have/are/get/develop) {events}",
    "{members:exact_events} : {amount} [chance/risk/probability of] {events:exact_events}",
    "{members} have a {amount} <chance_noun> of {events}",
    cost=2,
)
def share_of_members(amount: Fraction, members: Events, events: Events) -> Statements:
    return [ChanceOf(events).stated(amount, Circumstances(members))]


@grammar.rule(
    "evidence",
    "[{before:circumstances} ,] (out of | of) [the] {whole:numeral} {members} , {part:numeral} {events}",
)
def count_among(
    whole: Fraction, members: Events, part: Fraction, events: Events, before: Circumstances | None = None
) -> Statements:
    return [ChanceOf(events).stated(counted(part, whole), before, Circumstances(members))]


@grammar.rule(
    "evidence",
    "{amount:percentage} of [all] [the] {crowd} have/get/receive/develop/are {events:exact_events}",
    cost=3,
)
def share_of_all(amount: Fraction, crowd: None, events: Events) -> Statements:
    return [ChanceOf(events).stated(amount)]


@grammar.rule("evidence", "(otherwise | if not) [,] {evidence}")
def otherwise(evidence: Statements) -> Statements:
    chance = evidence[0] if len(evidence) == 1 else None
    if not isinstance(chance, StatedChance) or chance.given or chance.do:
        raise Unreadable('It is not clear what "otherwise" refers to.')
    return [replace(chance, otherwise=True)]
