"""Questions about a probability, or comparing a quantity with a number."""

from fractions import Fraction
from typing import Any

from causal_verifiers.answers import WrittenNumber
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.probabilities import ChanceOf, Circumstances
from causal_verifiers.language.question.constructions.questions import all_of, asking
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.language.question.values.phrases import (
    Event,
    Events,
    Phrase,
    contrast,
    together,
)
from causal_verifiers.queries.base import Query
from causal_verifiers.queries.quantities import Compare, Difference


@grammar.rule("detail", "{circumstance}", cost=4)
def under_circumstance(circumstance: Circumstances) -> Details:
    return fixed("subgroup", circumstance.given) if circumstance.given else fixed("do", circumstance.do)


@grammar.rule(
    "detail",
    "if/when <we> observe/see [that] {events:exact_events}",
    cost=lambda shape, start, end: -6 if {"probability", "chance"} & {*shape.words[end:]} else None,
)
def on_seeing_first(events: Events) -> Details:
    """Before a question on a probability, this is evidence, and no remark on what is measured."""
    return fixed("subgroup", events)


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
        ">=": ">= | at least | no less/lower/smaller than",
        "<=": "<= | at most | no more/greater/higher/larger than",
        "=": "= | equal to | the same as",
        "!=": "!= | different from",
    },
)
grammar.table("sign", {">": "positive", "<": "negative", "=": "zero/null", "!=": "nonzero/non-zero"})


@grammar.rule(
    "polar",
    "is {quantity} [{details}] ({relation} {threshold:signed_amount} | {relation:sign})",
    "would {quantity} be {relation} {threshold:signed_amount}",
    "does/would/will {quantity} {relation:exceed} {threshold:signed_amount}",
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


@grammar.rule("polar", "is {quantity} between {low:signed_amount} and {high:signed_amount}")
def between_numbers(quantity: Ask, low: Fraction, high: Fraction) -> Ask:
    def build(setting: Setting) -> Query:
        amount = quantity.build(setting)
        above, below = (
            (">", "<") if setting.choices.suspect('"between" may leave out the ends') else (">=", "<=")
        )
        ends: list[tuple[Any, Fraction]] = [(above, min(low, high)), (below, max(low, high))]
        return all_of([Compare(amount, relation, float(end)) for relation, end in ends])

    return asking(build, quantity.details)


@grammar.rule("polar", "is {quantity} [exactly] {number:written_number}", cost=2)
def is_number(quantity: Ask, number: WrittenNumber) -> Ask:
    def build(setting: Setting) -> Query:
        amount, slack = quantity.build(setting), Fraction(1, 2 * 10 ** max(number.decimals or 0, 2))
        if setting.choices.suspect("the figure may be exact or rounded"):
            low, high = float(number.value - slack), float(number.value + slack)
            return all_of([Compare(amount, ">=", low), Compare(amount, "<=", high)])
        return Compare(amount, "=", float(number.value))

    return asking(build, quantity.details)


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


grammar.phrase("changing", "change/alter", means="!=")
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
    "<be> {outcome:event} {relation:more_or_less} likely/common among/in/for <population> with {sign:event}"
    " than [among/in/for] <population> without [it]",
    "does observing/seeing/learning/knowing [that] {sign:event} {relation:changing} the <chance_noun> of"
    " {outcome:event}",
    "is the <chance_noun> of {outcome:event} {relation:direction} with {sign:event} than without [it]",
    cost=-20,
)
def likelier_on_seeing(outcome: Event, relation: str, sign: Event) -> Ask:
    together(outcome, sign)
    with_it, without = (ChanceOf((outcome,), Circumstances((event,))) for event in (sign, sign.negated()))
    return against_chance(with_it, relation, without)


@grammar.rule(
    "polar",
    "<be> {x:bare_variable} (and {y:bare_variable} {relation:positively} correlated/associated"
    " | {relation:positively} correlated/associated with {y:bare_variable})",
)
def correlated_with_sign(x: Phrase, y: Phrase, relation: str) -> Ask:
    x.phrases.choices.unless_solved = 'Verbs such as "raises" state only an edge, without its sign.'
    return likelier_on_seeing(Event(y), relation, Event(x))
