"""Questions about the size or the sign of an effect."""

from fractions import Fraction
from typing import Any

from causal_verifiers.errors import Invalid, Unreadable
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.counterfactuals import change_of_value
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.questions import asking, negation, qualified
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting, effect_of
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.language.question.values.phrases import Event, Events, Phrase, assignment, together
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.quantities import Compare, Effect, ProbabilityOfCausation
from causal_verifiers.queries.structure import Causes

CAUSATION_MEASURES = ("necessity", "sufficiency", "both")
_REVERSED: dict[str, Any] = {">": "<", "<": ">"}


def effect(treatment: Event, outcome: Event, setting: Setting, group: Events) -> Query:
    """The effect of `treatment`, against its opposite, on the chance of `outcome` within `group`."""
    x, y = treatment.variable, outcome.variable
    setting.add(effect_of((x,), (y,)))
    setting.effect()
    measure = setting.take("measure", "ate")
    if measure in CAUSATION_MEASURES:
        if group:
            raise Unreadable("It asks for a probability of causation within a group.")
        monotonic = setting.take("monotonic", False)
        return ProbabilityOfCausation(
            x, y, measure, treatment.value, outcome.value, setting.take("bound"), monotonic
        )
    held = setting.take("held", ())
    if measure == "direct":
        measure = "cde" if held else "nde"
    if measure == "cde" and not held:
        held, group = group, ()
    return Effect(
        x,
        y,
        "cde" if held and measure == "ate" else measure,
        treatment.value,
        treatment.other,
        outcome.value,
        setting.take("mediators", ()) or (setting.take("by", ()) if measure == "nie" else ()),
        assignment(held),
        assignment(group),
    )


@grammar.rule("quantity", "{the_effect}")
def size_of(the_effect: Details) -> Ask:
    def build(setting: Setting) -> Query:
        treatment, outcome = map(setting.phrases.positive, setting.pair_or_the_obvious())
        return effect(treatment, outcome, setting, setting.take("subgroup", ()))

    return asking(build, the_effect)


@grammar.rule(
    "quantity", "the {measure_noun} of {treatment:event} on [the <chance_noun> of] {outcome:event}", cost=3
)
def size_for_values(measure_noun: Details, treatment: Event, outcome: Event) -> Ask:
    together(treatment, outcome)
    return asking(
        lambda setting: effect(treatment, outcome, setting, setting.take("subgroup", ())), measure_noun
    )


@grammar.rule(
    "open_question",
    "[by] how much <auxiliary> {treatment:event} (change/raise/increase/affect) the <chance_noun> of"
    " {outcome:event}",
)
def how_much(treatment: Event, outcome: Event) -> Ask:
    return size_for_values([], treatment, outcome)


grammar.table(
    "bound",
    {
        "lower": "lower bound | minimum/smallest [possible] value",
        "upper": "upper bound | maximum/largest [possible] value",
    },
)


@grammar.rule("quantity", "the/a/an [tight/sharp] {bound} of/on/for {quantity}")
def bound_on(bound: str, quantity: Ask) -> Ask:
    return qualified(quantity, fixed("bound", bound))


def signed(treatment: Event, outcome: Event, relation: Any, setting: Setting) -> Query:
    group: Events = setting.take("subgroup", ())
    actual = [event for event in group if event.variable == treatment.variable]
    if actual:
        # "For those who took it, would it be likelier had they not?" compares with what they did.
        if actual[0].value == treatment.value:
            raise Invalid("The counterfactual is the same as what happened.")
        setting.add(fixed("measure", "ett"))
        group = tuple(event for event in group if event not in actual)
        treatment, relation = actual[0], _REVERSED[relation]
    if not setting.has_numbers:
        hint = 'Verbs such as "raises" state only an edge. Ask whether one variable affects the other.'
        setting.choices.unless_solved = hint
    quantity = effect(treatment, outcome, setting, group)
    if not setting.has("margin"):
        return Compare(quantity, relation)
    inclusive, margin = setting.take("margin")
    return Compare(quantity, relation + "=" * inclusive, margin if relation == ">" else -margin)


grammar.table("inclusive", {False: "more than | over", True: "at least"})


@grammar.rule(
    "detail", "by {inclusive} {points:numeral} [percentage] point/points", "by {inclusive} {share:numeral}"
)
def by_a_margin(inclusive: bool, points: Fraction | None = None, share: Fraction = Fraction(0)) -> Details:
    """A margin in percent could be absolute or relative, so only points and plain numbers are read."""
    return fixed("margin", (inclusive, float(share if points is None else points / 100)))


grammar.table("raise_or_lower", {">": lexicon.finite(lexicon.RAISING), "<": lexicon.finite(lexicon.LOWERING)})
grammar.table("positively", {">": "positively", "<": "negatively"})
grammar.rule(
    "set_value",
    "setting/forcing {variable:bare_variable} to/= {value} [(rather than | instead of) {actual:value}]",
)(change_of_value)
grammar.phrase("auxiliary", "<do> | will/would")


@grammar.rule(
    "polar",
    "<auxiliary> {treatment:event} [causally] {relation:raise_or_lower} [the/their <chance_noun> of/that]"
    " {outcome:event}",
    "<auxiliary> {treatment:set_value} {relation:raise_or_lower} the <chance_noun> of/that {outcome:event}",
    "<auxiliary> ({treatment:event} | {treatment:set_value}) make {outcome:event} {relation:more_or_less}"
    " likely/probable",
    cost=1,
)
def raises(treatment: Event, relation: str, outcome: Event) -> Ask:
    together(treatment, outcome)
    return asking(lambda setting: signed(treatment, outcome, relation, setting))


_GOOD_OUTCOMES = lexicon.word_set("""
    recovery survival health success cure graduation employment retention conversion purchase sales yield
    performance passing pass admission
""")


@grammar.rule("polar", "<auxiliary> {treatment:event} help/improve [with] {outcome:event}", cost=-1)
def helps(treatment: Event, outcome: Event) -> Ask:
    """To improve recovery is to raise it, and to improve pain is to lower it."""
    if _GOOD_OUTCOMES.isdisjoint(str(outcome.phrase).lower().split()[-1:]):
        raise Unreadable(f'It is not clear whether more "{outcome.phrase}" is better. Ask if it increases.')
    return raises(treatment, ">", outcome)


@grammar.rule("polar", "<auxiliary> {treatment:exact_event} help against {outcome:exact_event}", cost=-5)
@grammar.rule("polar", "<be> {treatment:exact_event} protective against {outcome:exact_event}")
def protective(treatment: Event, outcome: Event) -> Ask:
    return raises(treatment, "<", outcome)


@grammar.rule(
    "polar",
    "<auxiliary> {x:mention} ({relation:positively} affect/influence"
    " | have a {relation:sign} [causal/total/average] effect on) {y:mention}",
)
def affects_with_sign(x: str, relation: str, y: str) -> Ask:
    def build(setting: Setting) -> Query:
        return signed(setting.phrases.upward(x), setting.phrases.upward(y), relation, setting)

    return asking(build)


@grammar.rule(
    "polar",
    "<auxiliary> {x:mention} {relation:positively} affect/influence {y:mention} [indirectly] through/via"
    " {mediators:mentions}",
    cost=-1,
)
def affects_through(x: str, relation: str, y: str, mediators: Names) -> Ask:
    return qualified(
        affects_with_sign(x, relation, y), fixed("measure", "nie") + fixed("mediators", mediators)
    )


@grammar.rule(
    "detail",
    "(if <we> disregard/ignore/exclude/block | disregarding/ignoring/excluding | apart from | leaving aside)"
    " the (mediation/mediated/indirect effect | path/pathway) through/via {mentions}",
    cost=-2,
)
def leaving_aside(mentions: Names) -> Details:
    return fixed("measure", "nde") + fixed("mediators", mentions)


@grammar.rule(
    "detail",
    "(holding/keeping/fixing | with | when/if) {variable:bare_variable} [is] [held] [fixed/constant/set]"
    " at/to {value}",
    "at {variable:bare_variable} = {value}",
)
def holding(variable: Phrase, value: str) -> Details:
    return fixed("held", (variable.with_value(value),))


@grammar.rule("detail", "(if/had) {events:counterfactual_events}", cost=-1)
def if_changed(events: Events) -> Details:
    return fixed("do", events)


@grammar.rule("counterfactual_events", "{bare_variable} (<copula> changed/set to [be] | had been) {value}")
def changed_to(bare_variable: Phrase, value: str) -> Events:
    return (bare_variable.with_value(value),)


grammar.phrase("suppose", "suppose/supposing/if/assuming [that]")
grammar.phrase("the_mediator", "the mediator/mediators")


@grammar.rule(
    "detail",
    "<suppose> <the_mediator> (keeps/stays/remains/keep/stay/remain | <be> held/kept) constant/fixed when"
    " {event}",
    cost=-9,
)
def mediator_constant(event: Event) -> Details:
    return fixed("measure", "nde") + fixed("do", (event,))


@grammar.rule(
    "detail",
    "<suppose> {mention} is held/kept constant/fixed and <the_mediator> change/changes to"
    " (whatever | the) value"
    " it/they would have attained/taken under {event}",
    cost=-9,
)
def treatment_constant(mention: str, event: Event) -> Details:
    return fixed("x", (mention,)) + fixed("measure", "nie") + fixed("do", (event,))


def _likelier(outcome: Event, relation: str, change: Event | None = None) -> Ask:
    def build(setting: Setting) -> Query:
        changes: Events = (change,) if change else setting.take("do", ())
        if len(changes) != 1:
            raise Unreadable("It needs one change to compare with.")
        return signed(changes[0], outcome, relation, setting)

    if change:
        together(outcome, change)
    return asking(build)


@grammar.rule(
    "polar", "will/would {bare_variable} (be | have been) {relation:more_or_less} likely to be {value}"
)
def likelier_value(bare_variable: Phrase, relation: str, value: str) -> Ask:
    return _likelier(bare_variable.with_value(value), relation)


grammar.rule(
    "polar",
    "would it (be | have been) {relation:more_or_less} likely to see/observe {outcome:event} if"
    " {change:event}",
    "will/would {outcome:event} (be | have been) {relation:more_or_less} likely [if/had {change:event}]",
    "will/would the <chance_noun> of {outcome:event} (be | have been) {relation:direction}"
    " [if/had {change:event}]",
)(_likelier)


grammar.table("affects_or_not", {True: "<affect>", False: "<do> not <affect>"})


@grammar.rule(
    "polar",
    "if <we> look [only] at <loose_event> , does this/that/it mean/imply/show [that] {x:event}"
    " {affects_or_not} {y:event}",
    cost=-20,
)
def affects_in_a_group(x: Event, affects_or_not: bool, y: Event) -> Ask:
    """What is seen in a selected group has no bearing on what causes what."""
    together(x, y)
    ask = asking(lambda setting: Causes(x.variable, y.variable))
    return ask if affects_or_not else negation(ask)
