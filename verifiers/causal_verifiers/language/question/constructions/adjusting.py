"""Questions about a set under a criterion: adjustment, back door, front door, instrument."""

from typing import Any, NamedTuple

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.question.constructions.details import Details, fixed
from causal_verifiers.language.question.constructions.open_questions import find_one
from causal_verifiers.language.question.constructions.questions import (
    Property,
    all_of,
    asking,
    has_property,
    negation,
    there_is,
)
from causal_verifiers.language.question.sentence import grammar
from causal_verifiers.language.question.setting import Setting, effect_of, one
from causal_verifiers.language.question.statements import Ask
from causal_verifiers.queries.adjustment import BetterAdjustment, FindAdjustment, ValidAdjustment
from causal_verifiers.queries.avoiding import MustAdjust
from causal_verifiers.queries.base import Names, Query
from causal_verifiers.queries.composite import Exists, IsAnswer, Not
from causal_verifiers.queries.front_door import FindFrontDoor, FrontDoor
from causal_verifiers.queries.instruments import FindInstruments, Instrument
from causal_verifiers.queries.paths import Paths


def _meets_criterion(subject: Names, setting: Setting) -> Query:
    criterion = setting.take("criterion", "adjustment")
    if criterion != "instrument" and set(setting.peek("given") or ()) == set(subject):
        setting.given()  # "We control for Z. Is Z enough?" names one set twice
    if criterion == "instrument":
        return all_of(
            [Instrument(name, *setting.pair(), setting.given()) for name in subject or (one(subject),)]
        )
    if criterion != "front_door" and setting.peek("want") in (None, "minimal"):
        return ValidAdjustment(*setting.effect(), subject, criterion, minimal=bool(setting.take("want")))
    if setting.has("want"):
        return IsAnswer(_find(setting, False), sorted(subject))
    return FrontDoor(*setting.effect(), subject)


def _find(setting: Setting, every: bool) -> Query:
    criterion = setting.take("criterion", "adjustment")
    if criterion == "instrument":
        return FindInstruments(*setting.pair(), setting.given(), "all" if every else "any")
    if criterion == "front_door":
        return FindFrontDoor(*setting.effect(), setting.wanted_sets(every))
    return FindAdjustment(*setting.effect(), criterion, setting.wanted_sets(every))


VALID = Property(_meets_criterion, _find)

grammar.phrase(
    "valid",
    "valid/sufficient/admissible/good/proper/correct/suitable/legitimate/appropriate/adequate/acceptable",
)
grammar.table(
    "criterion_noun",
    {
        "backdoor": "(back-door | back door) [adjustment/admissible] set/sets",
        "front_door": "(front-door | front door) [adjustment/admissible] set/sets/mediator/variable",
        "instrument": "[conditional] (instrument/instruments/iv/ivs | instrumental <thing> ['(' iv ')'])",
    },
)
grammar.phrase(
    "meet", "satisfy/satisfies/meet/meets/fulfil/fulfill/fulfils/fulfills/pass/passes/obey/obeys/satisfying"
)
grammar.phrase("met", "satisfied/met/fulfilled/passed")


grammar.phrase(
    "admissible",
    "(back-door | back door) admissible/valid | backdoor-admissible/back-door-admissible",
    means="backdoor",
)


@grammar.rule("noun", "<valid>* {criterion:criterion_noun}")
@grammar.rule("bare_adjective", "{criterion:admissible}")
@grammar.rule("bare_verb", "[jointly/together/both] (<meet> | qualify/qualifies under/for) {criterion}")
@grammar.rule("bare_adjective", "<meet> {criterion}")
def meeting(criterion: str) -> Property:
    return VALID.qualified(fixed("criterion", criterion))


@grammar.rule("bare_verb", "violate/violates/fail/fails {criterion}")
def violating(criterion: str) -> Property:
    return meeting(criterion).negated()


grammar.phrase(
    "noun",
    "<valid>* (adjustment/control/covariate/deconfounding | covariate adjustment) set/sets",
    "<valid>+ (adjustment/control/controls [strategy/variable/variables/choice] | <a_set>)"
    " [for (confounding adjustment/control | adjustment | confounding)]",
    "<valid>* <some_variables> [[that] <we> [can/should/must | need/have]] [to]"
    " (adjust/control for | condition on)",
    means=VALID,
)
grammar.phrase(
    "bare_adjective",
    "(<valid> | enough/ok/okay/fine) [to (adjust/control for | condition on) | for adjustment"
    " | as an adjustment set]",
    "(<valid> | enough) to <remove_confounding>",
    means=VALID,
)
grammar.phrase(
    "bare_verb",
    "suffice/suffices/work/works/qualify/qualifies [to <remove_confounding>] | <remove_confounding>",
    means=VALID,
)
grammar.phrase(
    "remove_confounding",
    "(remove/removes/eliminate/eliminates/handle/handles | control/account/adjust for | deal with"
    " | take care of)"
    " [all] [the] (confounding [bias] | bias)",
)


@grammar.rule("bare_verb", "[(let/lets/allow/allows/enable/enables) me/us/you [to]] <to_estimate> {estimand}")
@grammar.rule("bare_verb", "deconfound/deconfounds {estimand:ends}")
def identifies(estimand: Details) -> Property:
    return VALID.qualified(estimand)


@grammar.rule("bare_adjective", "(enough/sufficient) to {verb}", cost=1)
@grammar.rule("bare_verb", "suffice/suffices to {verb}", cost=1)
def enough_to(verb: Property) -> Property:
    return verb


@grammar.rule(
    "bare_verb",
    "(introduce/introduces/create/creates/induce/induces/cause/causes) [any] bias",
    "bias/biases {estimand}",
    cost=-1,
)
def biases(estimand: Details | None = None) -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        biased = Not(_meets_criterion(subject, setting))
        if setting.choices.suspect("the estimate is biased even without that adjustment"):
            return all_of([_meets_criterion((), setting), biased])
        return biased

    return Property(test).qualified(estimand)


grammar.phrase(
    "back_doors",
    "(all [[of] the] | every/the/each) [open] (back-door | back door) path/paths",
    "the back door/doors",
)


def _blocks_back_doors(subject: Names, setting: Setting) -> Query:
    blocked = Not(Exists(Paths(*setting.pair(), "open_backdoor", subject)))
    if setting.choices.suspect("blocking the back-door paths may stand for the whole back-door criterion"):
        return ValidAdjustment(*setting.effect(), subject, "backdoor")
    return blocked


BLOCKS_BACK_DOORS = Property(
    _blocks_back_doors,
    lambda setting, every: FindAdjustment(*setting.effect(), "backdoor", setting.wanted_sets(every)),
)
grammar.phrase("bare_verb", "block/blocks/close/closes <back_doors>", means=BLOCKS_BACK_DOORS)


def _of_the_conditioning_set(property: Property, *details: Details | None) -> Ask:
    """The set is named by a detail: "..., if we adjust for Z", "... by Z"."""

    def build(setting: Setting) -> Query:
        if not setting.has("given") and not setting.has("by"):
            raise Unreadable("It does not say which variables are adjusted for.")
        return property.test(setting.means(), setting)

    return asking(build, property.details, *details)


@grammar.rule("polar", "<be> {criterion} [{details}] <met>", "<do> {criterion} [{details}] hold/apply")
@grammar.rule("polar", "<do> <we> <meet> {criterion}", "{criterion} [check] [, please] :/- is it <met>")
@grammar.rule("claim", "{criterion} [{details}] (<be> <met> | holds)")
def criterion_met(criterion: str, details: Details | None = None) -> Ask:
    return _of_the_conditioning_set(meeting(criterion), details)


@grammar.rule(
    "polar", "<do> {criterion} hold/apply for {variables}", "<be> {criterion} <met> for {variables}", cost=2
)
def criterion_met_for(criterion: str, variables: Names) -> Ask:
    return has_property(variables, meeting(criterion))


@grammar.rule(
    "polar",
    "<do> <we> (need/have to (<adjust_for> anything [at all] | adjust [at all])"
    " | need any adjustment/covariates/controls)",
    "is [any] adjustment needed/necessary/required",
)
def adjustment_needed() -> Ask:
    return negation(has_property((), VALID))


@grammar.rule(
    "polar",
    "is the unadjusted/crude/raw/naive/simple (association/comparison/estimate/difference)"
    " [between/of/for {ends}]"
    " (unbiased/unconfounded | {estimand})",
)
def crude_is_unbiased(ends: Details | None = None, estimand: Details | None = None) -> Ask:
    return has_property((), VALID, (ends or []) + (estimand or []))


grammar.rule("noun", "{want} [valid/sufficient] set/sets of covariates/controls")(
    lambda want: VALID.qualified(fixed("want", want))
)


@grammar.rule("polar", "can/could/may <we> instrument {x:mentions} with/by/using {instrument:mentions}")
def instrument_with(x: Names, instrument: Names) -> Ask:
    return has_property(instrument, meeting("instrument"), fixed("x", x))


@grammar.rule("polar", "<be> <back_doors> [{details}] [all] blocked/closed")
def back_doors_blocked(details: Details | None = None) -> Ask:
    return _of_the_conditioning_set(BLOCKS_BACK_DOORS, details)


@grammar.rule(
    "polar",
    "(<do> | will/would) <we> [then/still] <to_estimate> {estimand}",
    "(is (the/my/our estimate/coefficient [of {estimand}] | {estimand})"
    " | will/would (the/my/our estimate/coefficient [of {estimand}] | {estimand}) be)"
    " [still/then] unbiased/unconfounded/valid",
)
def estimate_is_unbiased(estimand: Details | None = None) -> Ask:
    return _of_the_conditioning_set(VALID, estimand)


@grammar.rule(
    "polar",
    "(is (the/my/our estimate/coefficient [of {estimand}] | {estimand})"
    " | will/would (the/my/our estimate/coefficient [of {estimand}] | {estimand}) be) biased",
)
def estimate_is_biased(estimand: Details | None = None) -> Ask:
    return negation(estimate_is_unbiased(estimand))


@grammar.rule(
    "polar",
    "(is it | would it be) (<valid> | enough/ok/okay/fine/safe/right) [[,] {details} [,]] (to | if <we>)"
    " <adjust_for> {variables}",
    "can/could <we> <adjust_for> {variables} and [still] <to_estimate> {details:estimand}",
    "(does/would/will it suffice | can/may/could <we> [safely/simply]) [to] <adjust_for> {variables}",
)
@grammar.rule("claim", "it (is (<valid> | enough) | suffices) to <adjust_for> {variables}")
def enough_to_adjust(variables: Names, details: Details | None = None) -> Ask:
    return has_property(variables, VALID, details)


@grammar.rule("polar", "(is it | would it be) (a mistake | an error | wrong) to <adjust_for> {variables}")
def wrong_to_adjust(variables: Names) -> Ask:
    return has_property(variables, biases())


@grammar.rule(
    "polar",
    "(<do> <we> [really/also/still] need/have to | must <we>"
    " | is it [really] necessary/essential/required to)"
    " <adjust_for> {variables:mentions}",
    "<do> {variables:mentions} need/have to be (adjusted/controlled for | conditioned on)",
    "is (<adjusting_for> {variables:mentions}) necessary/needed/required",
)
def must_adjust(variables: Names) -> Ask:
    return asking(lambda setting: all_of([MustAdjust(*setting.effect(), name) for name in variables]))


def _in_some_valid_set(variable: str, setting: Setting) -> Query:
    """If any valid set holds the variable, so does the set of all permissible ancestors."""
    (x, y), graph = setting.effect(), setting.graph
    above = graph.ancestors([*x, *y, variable]) - graph.descendants(x) - graph.latent - {*x, *y}
    return ValidAdjustment(x, y, tuple(sorted(above | {variable})))


@grammar.rule(
    "polar",
    "should <we> [also] (<adjust_for> {variable:mention} | put/include {variable:mention} in the/my/our"
    " adjustment set)",
)
def should_adjust(variable: str) -> Ask:
    """Yes if it is needed and no if it does harm. In between, the two meanings disagree."""

    def build(setting: Setting) -> Query:
        if setting.choices.suspect(f'"should" may ask whether {variable} is needed, or whether it is safe'):
            return _in_some_valid_set(variable, setting)
        return MustAdjust(*setting.effect(), variable)

    return asking(build)


@grammar.rule("noun", "bad control")
def bad_control() -> Property:
    def test(subject: Names, setting: Setting) -> Query:
        if setting.choices.suspect("it may be a bad control on its own, or in every set"):
            return Not(_in_some_valid_set(one(subject), setting))
        return Not(_meets_criterion(subject, setting))

    return Property(test)


grammar.phrase("noun", "invalid (adjustment/control set | adjustment)", means=VALID.negated())


@grammar.rule(
    "open_question",
    "what/which [{want}] [<some_variables>] (should/must/can/could/do/would) (<we> | one) [need/have to]"
    " <adjust_for>",
    "what/which [{want}] [<some_variables>] (should/must/can | need/needs/has/have to) be"
    " (adjusted/controlled for"
    " | conditioned on)",
)
def what_to_adjust_for(want: str | None = None) -> Ask:
    return find_one(VALID.qualified(fixed("want", want) if want else None))


@grammar.rule(
    "open_question",
    "what/which [<some_variables>] (do/must/should) <we> minimally [need/have to] <adjust_for>",
)
def least_to_adjust_for() -> Ask:
    return what_to_adjust_for("minimal")


@grammar.rule("fragment", "{criterion} {details} [:/,/-] (<met> | ok/okay/holds)")
def criterion_met_in_brief(criterion: str, details: Details) -> Ask:
    return criterion_met(criterion, details)


grammar.table(
    "adjustment_method",
    {
        "adjustment": "[covariate] adjustment | adjusting/controlling for [observed/measured]"
        " covariates/variables",
        "backdoor": "[the] (back-door | back door) adjustment/formula",
        "front_door": "[the] (front-door | front door) adjustment/formula",
    },
)


@grammar.rule("detail", "by/using/via/through/with {adjustment_method}")
def by_method(adjustment_method: str) -> Details:
    return fixed("criterion", adjustment_method)


@grammar.rule(
    "polar",
    "can/could <we> use/apply ({method:adjustment_method} | {method:criterion})",
    "can/could ({method:adjustment_method} | {method:criterion}) be used/applied",
)
def can_use(method: str) -> Ask:
    return asking(by_criterion, by_method(method))


def by_criterion(setting: Setting) -> Query:
    """Whether the criterion applies: with the set that the question names, or else with any."""
    if setting.has("given") or setting.has("by"):
        return _meets_criterion(setting.means(), setting)
    return there_is(VALID).build(setting)


# Two analyses, compared.


class Method(NamedTuple):
    label: str
    ends: Details
    adjust: Names


grammar.phrase("correlation_of", "this/the correlation/association")


@grammar.rule(
    "evidence",
    "method/approach/analysis {label} : <we> look [directly] at"
    " (how {x:mentions} correlates/correlate with {y:mentions} | <correlation_of>)"
    " (in general | overall | case by case according to {adjust:mentions}"
    " | separately for each level/value of {adjust:mentions})",
)
def method(label: str, x: Names = (), y: Names = (), adjust: Names = ()) -> Details:
    return fixed("methods", (Method(label, effect_of(x, y) if x else [], adjust),))


@grammar.rule(
    "polar",
    "is it (more correct | better) to use [the] method/approach/analysis {first:label} than [the]"
    " method/approach/analysis {second:label}",
    "is method/approach/analysis {first:label} (more correct | better) than method/approach/analysis"
    " {second:label}",
)
def better_method(first: str, second: str) -> Ask:
    def build(setting: Setting) -> Query:
        methods: dict[str, Any] = {method.label: method for method in setting.take("methods", ())}
        if first not in methods or second not in methods:
            raise Unreadable("It names a method that the text does not describe.")
        setting.add(methods[first].ends + methods[second].ends)
        return BetterAdjustment(*setting.effect(), methods[first].adjust, methods[second].adjust)

    return asking(build)
