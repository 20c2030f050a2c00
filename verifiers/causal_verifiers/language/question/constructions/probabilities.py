"""Probabilities, stated and asked for, in words and in P(...) notation."""

from fractions import Fraction
from typing import Any, NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.events import Count, counted
from causal_verifiers.language.question.constructions.questions import asking
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask, StatedChance, Statements
from causal_verifiers.language.question.values.phrases import (
    Event,
    Events,
    Phrase,
    assignment,
    contrast,
    together,
)
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.quantities import Chance, Compare, Difference


class Circumstances(NamedTuple):
    """What is seen, and what is made so."""

    given: Events = ()
    do: Events = ()

    def plus(self, other: "Circumstances | None") -> "Circumstances":
        return Circumstances(self.given + other.given, self.do + other.do) if other else self


class ChanceOf(NamedTuple):
    event: Events
    circumstances: Circumstances = Circumstances()

    def stated(self, value: Fraction, *more: Circumstances | None) -> StatedChance:
        given, do = self.under(*more)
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
        named = tuple(map(setting.phrases.positive, setting.given()))  # "given a positive test"
        given = self.circumstances.given + setting.take("subgroup", ()) + named
        do = self.circumstances.do + setting.take("do", ())
        return Chance(assignment(self.event), assignment(given), assignment(do))


@grammar.rule(
    "circumstance",
    "(for/among/in/of) {given:members}",
    "(given [that] | if/when | with | conditional/conditioned on | (if/when/after) <we> observe/see/know"
    " [that] | when observing) {given:events}",
    "if <we> look [only] at {given:members}",
)
def seen(given: Events) -> Circumstances:
    return Circumstances(given)


@grammar.rule("circumstance", "(without | in the absence of | not given) {event}")
def seen_without(event: Event) -> Circumstances:
    return Circumstances((event.negated(),))


grammar.same("intervention", "do '(' {events} ')'")


@grammar.rule("intervention", "[intervene and/to] set/force/fix {bare_variable} to/at/= {value}")
def setting_to(bare_variable: Any, value: str) -> Events:
    return (bare_variable.with_value(value),)


@grammar.rule(
    "circumstance",
    "if (everyone/everybody | all <population>) (were/was/is/are given/assigned [to]"
    " | got/received/had/took) {event:exact_event}",
    cost=-3,
)
def given_to_everyone(event: Event) -> Circumstances:
    return Circumstances(do=(event,))


@grammar.rule("circumstance", "(under/given/after | if/when <we>) {intervention}", cost=-3)
def made_so(intervention: Events) -> Circumstances:
    return Circumstances(do=intervention)


@grammar.rule("circumstances", "{parts:circumstance} ([,] [and/but] {parts:circumstance})*")
def circumstances(parts: list[Circumstances]) -> Circumstances:
    return Circumstances(sum((part.given for part in parts), ()), sum((part.do for part in parts), ()))


grammar.phrase(
    "chance_noun",
    "[overall/marginal/prior/conditional/baseline/base/total/average]*"
    " probability/chance/chances/risk/likelihood/rate/prevalence/proportion/share",
)


@grammar.rule(
    "chance",
    "[the/a] <chance_noun> of/that {events} [{circumstances}]",
    "the {events} rate [{circumstances}]",
)
def chance_in_words(events: Events, circumstances: Circumstances | None = None) -> ChanceOf:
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
    " | {amount} [of (<population> | them)] [get/develop] {events})"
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


# Asking.


@grammar.rule("detail", "{circumstance}", cost=4)
def under_circumstance(circumstance: Circumstances) -> Details:
    return fixed("subgroup", circumstance.given) if circumstance.given else fixed("do", circumstance.do)


@grammar.rule("quantity", "{chance}")
def quantity(chance: ChanceOf) -> Ask:
    chance.under()
    return asking(chance.query)


@grammar.rule(
    "quantity",
    "{left:chance} -/minus {right:chance}",
    "the difference between {left:chance} and {right:chance}",
)
def difference(left: ChanceOf, right: ChanceOf) -> Ask:
    return asking(lambda setting: Difference(left.query(setting), right.query(setting)))


grammar.same(
    "open_question",
    "(what is | what would be | <give> | calculate/compute/estimate/evaluate | how large/big is) {quantity}",
    "{quantity} =",
)


grammar.same("fragment", "{quantity}")


@grammar.rule("open_question", "how likely (is/are | is it that) {events}")
def how_likely(events: Events) -> Ask:
    return quantity(ChanceOf(events))


grammar.table(
    "relation",
    {
        ">": "> | above/over | (greater/higher/larger/bigger/more) than",
        "<": "< | below/under | (less/lower/smaller) than",
        ">=": ">= | at least",
        "<=": "<= | at most",
        "=": "= | equal to | the same as",
        "!=": "!= | different from",
    },
)
grammar.table("sign", {">": "positive", "<": "negative", "=": "zero/null", "!=": "nonzero/non-zero"})


@grammar.rule(
    "polar",
    "is {quantity} [{details}] ({relation} {threshold:signed_amount} | {relation:sign})",
    "would {quantity} be {relation} {threshold:signed_amount}",
    "does {quantity} {relation:exceed} {threshold:signed_amount}",
)
@grammar.rule("claim", "{quantity} (is {relation:sign} | [is] {relation} {threshold:signed_amount})")
def against_number(
    quantity: Ask, relation: Any, threshold: Fraction = Fraction(0), details: Details | None = None
) -> Ask:
    return asking(
        lambda setting: Compare(quantity.build(setting), relation, float(threshold)),
        quantity.details,
        details,
    )


grammar.phrase("exceed", "exceed", means=">")


@grammar.rule(
    "polar",
    "is {left:chance} {relation} {right:chance}",
    "does {left:chance} {relation:exceed} {right:chance}",
)
def against_chance(left: ChanceOf, relation: str, right: ChanceOf) -> Ask:
    for chance in (left, right):
        chance.under()
    return against_number(difference(left, right), relation)


grammar.table("more_or_less", {">": "more", "<": "less"})
grammar.table("direction", {">": "larger/higher/greater/bigger", "<": "smaller/lower"})
grammar.table("movement", {">": "increase/rise | go up", "<": "decrease/fall/drop | go down"})


@grammar.rule(
    "polar", "<be> {first:event} {relation:more_or_less} likely/probable/common than {second:event}"
)
def more_likely_than(first: Event, relation: str, second: Event) -> Ask:
    contrast(first, second, certain=False)
    return against_chance(ChanceOf((first,)), relation, ChanceOf((second,)))


@grammar.rule(
    "polar",
    "<be> {outcome:event} {relation:more_or_less} likely/common {first:circumstances} than"
    " {second:circumstances}",
    "is the <chance_noun> of {outcome:event} {relation:direction} {first:circumstances} than"
    " {second:circumstances}",
    cost=-20,
)
def likelier_here_than_there(
    outcome: Event, relation: str, first: Circumstances, second: Circumstances
) -> Ask:
    return against_chance(ChanceOf((outcome,), first), relation, ChanceOf((outcome,), second))


@grammar.rule("polar", "<be> {first:event} {relation:more_or_less} likely than not")
def more_likely_than_not(first: Event, relation: str) -> Ask:
    return more_likely_than(first, relation, first.negated())


grammar.phrase(
    "on_seeing",
    "(when/after/upon observing/seeing | (when/if/once) [<we> observe/see/learn/know [that]] | given"
    " | among [<population> with])",
)


@grammar.rule(
    "polar",
    "is the <chance_noun> of {outcome:event} {relation:direction} <on_seeing> {sign:event}",
    "does the <chance_noun> of {outcome:event} {relation:movement} <on_seeing> {sign:event}",
    "<be> {outcome:event} {relation:more_or_less} likely/common <on_seeing> {sign:event}",
    "does observing/seeing/learning/knowing [that] {sign:event} make {outcome:event}"
    " {relation:more_or_less} likely",
    "does observing/seeing/learning/knowing [that] {sign:event} {relation:raise_or_lower} the"
    " <chance_noun> of {outcome:event}",
    cost=-20,  # "the chance of ..." is no variable's name
)
@grammar.rule(
    "polar",
    "<be> {outcome:event} {relation:more_or_less} likely/common with {sign:event} than without [it]",
    "is the <chance_noun> of {outcome:event} {relation:direction} with {sign:event} than without [it]",
    cost=-20,
)
def likelier_on_seeing(outcome: Event, relation: str, sign: Event) -> Ask:
    together(outcome, sign)
    with_it, without = (ChanceOf((outcome,), Circumstances((event,))) for event in (sign, sign.negated()))
    return against_chance(with_it, relation, without)
